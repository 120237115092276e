#pragma once

#include <string>

#include "model/node.hpp"

namespace kryopp::detail {

/// What `toString()` gives for a `View::formatted` node.
std::string format_as_text(const Node& node);

}  // namespace kryopp::detail
