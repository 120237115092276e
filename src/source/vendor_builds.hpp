#pragma once

#include <string>

#include <kryopp/detail/plan/recipe.hpp>

#include "source/warnings.hpp"

namespace kryopp::detail {

/// What a vendor's build of Spark does to its Kryo. `recipe` has the table of Apache's nearest release, which
/// stays unless the build's own jars are among its classes. Either way `warn` is told which it is.
Framework vendor_framework(const std::string& version, const Recipe& recipe, const Warn& warn);

}  // namespace kryopp::detail
