#pragma once

#include "interp/models/model.hpp"

namespace kryopp::detail::interp {

/// What a call runs. A model comes before the code of its own class, and after that of a subclass.
Target link(Machine& machine, const Invocation& invocation);

/// Whether an instruction changes no object and no static field. Logging and making text count as that.
bool only_looks(const Instruction& instruction, Class& user, Classes& classes);

}  // namespace kryopp::detail::interp
