#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/detail/plan/recipe.hpp>

// Which builds of Spark have a table of ids. Only Apache's own release X.Y or X.Y.Z has one: no patch release
// has changed what its line registers. A vendor's build, a preview or a snapshot may register other classes,
// and one more moves every later id, so that bytes read as the wrong class.
namespace kryopp::detail {

struct SparkBuild {
  std::string_view
      version;  ///< As Spark prints it, such as `4.1.2` or `3.5.1-amzn-0`. It may end in `_2.13`.
  std::string_view scala = {};  ///< `2.13`, `2.13.8` or `version 2.13.8`. Empty if it is not known.
  std::string_view databricks_runtime = {};  ///< Databricks reports Apache's version, and its own apart.
};

/// The setting that holds `SparkBuild::databricks_runtime`.
inline constexpr std::string_view databricks_runtime_key = "spark.databricks.clusterUsageTags.sparkVersion";

/// `3.5` for `3.5.1-amzn-0`. Empty if the text does not begin with two numbers.
std::string_view major_minor(std::string_view version);

/// The name of the table that has the ids of this build, such as `3.5`.
std::optional<std::string_view> find_spark_table(const SparkBuild& build);
/// The same also for a vendor's build, whose ids may differ. Throws if its line has no table.
std::string_view nearest_spark_table(const SparkBuild& build);

/// Whether it is a release, but of a line or for a Scala that has no table.
bool lacks_spark_table(const SparkBuild& build);

/// A version that says all of this build, and so can stand for it.
std::string build_name(const SparkBuild& build);

/// Those that detection tries. With each further one, more ids would be in doubt.
std::vector<std::string_view> current_spark_releases();

/// The default of `spark.kryo.unsafe`.
bool is_unsafe_by_default(std::string_view release);

/// The classes of Scala `2.12` or `2.13`.
std::string_view scala_class_table(std::string_view version);

/// What this release of Spark does to its Kryo, from the generated tables. Throws if it has none.
Framework spark_framework(std::string_view release);
/// False if its registrations are not those of the release that it names.
bool has_table_of_release(const Framework& framework);

}  // namespace kryopp::detail
