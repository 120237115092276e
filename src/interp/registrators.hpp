#pragma once

#include <kryopp/configure.hpp>

#include "interp/budget.hpp"

namespace kryopp::detail::interp {

/// As `kryopp::run_registrators`, within other limits.
std::vector<std::string> run_registrators(Recipe& recipe, const SystemProperties& properties,
                                          const RunLimits& limits);

}  // namespace kryopp::detail::interp
