#pragma once

#include <string_view>

#include <kryopp/spark.hpp>

namespace kryopp::detail {

/// The Spark add-on, which stands among a job's registrators but registers nothing.
inline constexpr std::string_view insight_registrator = "kryopp.spark.Insight";

/// Changes what the settings name, and leaves the rest. Calls that the recipe has are the registrator's.
void apply_spark_settings(Recipe& recipe, const SparkSettings& settings);

}  // namespace kryopp::detail
