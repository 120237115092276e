#pragma once

#include <string>
#include <vector>

#include <kryopp/spark.hpp>

namespace kryopp::detail {

/// As `classesToRegister` does it, ahead of a registrator's calls.
void register_first(Recipe& recipe, const std::vector<std::string>& classes);

/// Changes what the settings name, and leaves the rest. Calls that the recipe has are the registrator's.
void apply_spark_settings(Recipe& recipe, const SparkSettings& settings);

}  // namespace kryopp::detail
