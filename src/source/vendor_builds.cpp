#include "source/vendor_builds.hpp"

#include <kryopp/error.hpp>

#include "interp/spark_table.hpp"
#include "spark/releases.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

Framework vendor_framework(const std::string& version, const Recipe& recipe, const Warn& warn) {
  constexpr std::size_t most_named = 12;
  Framework framework = recipe.framework;
  const std::string_view release = framework.spark_release;
  std::optional<interp::SparkTable> table;
  std::string remedy = "Add its jars to --classpath, or export";
  try {
    table = interp::find_spark_table_in_jars(recipe);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::io) throw;
    remedy = concat("The jars on the classpath do not tell, as ", error.problem(), ". Export");
  }
  if (!table) {
    warn(concat(
        "Spark ", excerpt(version), " is read with the ids of Apache's ", release,
        ", but a vendor's build or a preview may have others. ", remedy,
        " the job's setup with kryopp-spark.jar, which checks every id, and give that with --setup. Or "
        "vouch for the ids with --spark ",
        release, '.'));
    return framework;
  }
  framework.calls_before = std::move(table->calls_before);
  framework.calls_after = std::move(table->calls_after);
  // Nothing in the code says whose jars they are.
  warn(concat("Spark ", excerpt(version),
              " is read with the ids from the jars on the classpath, which must be "
              "the writer's. They ",
              has_table_of_release(framework) ? "are" : "differ from", " those of Apache's ", release, '.'));
  if (!table->absent_classes.empty()) {
    warn(concat(
        "Spark asks for ", listed(table->absent_classes, " and ", most_named),
        ", which kryopp takes as absent. If the JVM had that, add its jar to --classpath, as later ids "
        "depend on it."));
  }
  return framework;
}

}  // namespace kryopp::detail
