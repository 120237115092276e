#pragma once

#include <kryopp/spark.hpp>

namespace kryopp::detail {

/// Changes what the settings name, and leaves the rest. Calls that the recipe has are the registrator's.
void apply_spark_settings(Recipe& recipe, const SparkSettings& settings);

}  // namespace kryopp::detail
