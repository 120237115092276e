#pragma once

#include <optional>
#include <string>
#include <vector>

#include <kryopp/detail/plan/recipe.hpp>

namespace kryopp::detail::interp {

/// What a build of Spark registers around a job's classes, in the form of the rows in tables/.
struct SparkTable {
  std::vector<RegisterCall> calls_before;
  std::vector<RegisterCall> calls_after;
  /// Those that it looks for, and that neither the classpath nor Apache's release has.
  std::vector<std::string> absent_classes;
};

/// Follows `KryoSerializer.newKryo` in the recipe's classes, with chill's code and Scala's. Nothing if
/// Spark's is not among them. Throws if it cannot be followed, or does more to its Kryo than a table can say.
std::optional<SparkTable> find_spark_table_in_jars(const Recipe& recipe);

}  // namespace kryopp::detail::interp
