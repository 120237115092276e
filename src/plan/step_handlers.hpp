#pragma once

#include "plan/layout.hpp"

namespace kryopp::detail {

/// Settles, once for each step of a linked layout, all that does not depend on the bytes.
void compile_steps(Layout& layout, WireFormat format, bool references);

}  // namespace kryopp::detail
