#pragma once

#include <string_view>

#include <kryopp/detail/plan/recipe.hpp>

namespace kryopp::detail {

/// `4.1.2` gives `4.1`. Anything else, such as a preview or a vendor's build, stays as it is.
std::string_view without_patch(std::string_view release);

/// What this release of Spark does to its Kryo, from the generated tables. Throws for an unknown one.
Framework spark_framework(std::string_view release);

}  // namespace kryopp::detail
