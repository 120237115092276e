#pragma once

#include <string_view>

#include <kryopp/detail/plan/recipe.hpp>

namespace kryopp::detail {

/// What this release of Spark does to its Kryo, from the generated tables. Throws for an unknown one.
Framework spark_framework(std::string_view release);

}  // namespace kryopp::detail
