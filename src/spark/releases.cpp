#include "spark/releases.hpp"

#include <algorithm>
#include <array>

#include <kryopp/error.hpp>
#include <kryopp/spark.hpp>

#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp {
namespace detail {

// The files in tables/, which the build embeds.
extern const std::string_view scala_2_12_classes, scala_2_13_classes;
extern const std::string_view spark_3_0, spark_3_0_classes, spark_3_1, spark_3_1_classes, spark_3_2,
    spark_3_2_classes, spark_3_2_2_13, spark_3_2_2_13_classes, spark_3_3, spark_3_3_classes, spark_3_3_2_13,
    spark_3_3_2_13_classes, spark_3_4, spark_3_4_classes, spark_3_4_2_13, spark_3_4_2_13_classes, spark_3_5,
    spark_3_5_classes, spark_3_5_2_13, spark_3_5_2_13_classes, spark_4_0, spark_4_0_classes, spark_4_1,
    spark_4_1_classes, spark_4_2, spark_4_2_classes, spark_4_3, spark_4_3_classes;

namespace {

struct Release {
  std::string_view name;
  const std::string_view* registrations;
  const std::string_view* classes;
};

constexpr auto releases = std::to_array<Release>({
    {"3.0", &spark_3_0, &spark_3_0_classes},
    {"3.1", &spark_3_1, &spark_3_1_classes},
    {"3.2", &spark_3_2, &spark_3_2_classes},
    {"3.2_2.13", &spark_3_2_2_13, &spark_3_2_2_13_classes},
    {"3.3", &spark_3_3, &spark_3_3_classes},
    {"3.3_2.13", &spark_3_3_2_13, &spark_3_3_2_13_classes},
    {"3.4", &spark_3_4, &spark_3_4_classes},
    {"3.4_2.13", &spark_3_4_2_13, &spark_3_4_2_13_classes},
    {"3.5", &spark_3_5, &spark_3_5_classes},
    {"3.5_2.13", &spark_3_5_2_13, &spark_3_5_2_13_classes},
    {"4.0", &spark_4_0, &spark_4_0_classes},
    {"4.1", &spark_4_1, &spark_4_1_classes},
    {"4.2", &spark_4_2, &spark_4_2_classes},
    {"4.3", &spark_4_3, &spark_4_3_classes},
});

constexpr std::string_view decimal_digits = "0123456789";

std::string_view cell_of(const Release& release, std::string_view row) {
  std::string_view rest =
      release.registrations->substr(release.registrations->find(concat('\n', row, '\t')) + row.size() + 2);
  return take_until(rest, '\n');
}

std::string_view scala_of(const Release& release) { return cell_of(release, "scala"); }

// A version may end in its Scala, as the names of Spark's jars do.
SparkBuild with_scala_apart(SparkBuild build) {
  const std::size_t mark = build.version.rfind("_2.");
  if (mark != std::string_view::npos)
    build = {build.version.substr(0, mark), build.version.substr(mark + 1), build.databricks_runtime};
  build.scala = major_minor(
      build.scala.substr(std::min(build.scala.size(), build.scala.find_first_of(decimal_digits))));
  return build;
}

// The first of its line, unless a Scala is named.
const Release* release_of(const SparkBuild& given) {
  const SparkBuild build = with_scala_apart(given);
  const auto* found = std::ranges::find_if(releases, [&build](const Release& release) {
    return major_minor(release.name) == major_minor(build.version) &&
           (build.scala.empty() || build.scala == scala_of(release));
  });
  return found == releases.end() ? nullptr : found;
}

bool is_from_apache(const SparkBuild& given) {
  const SparkBuild build = with_scala_apart(given);
  const std::string_view patch = build.version.substr(major_minor(build.version).size());
  const bool is_number = patch.size() > 1 && patch[0] == '.' &&
                         patch.find_first_not_of(decimal_digits, 1) == std::string_view::npos;
  return (patch.empty() || is_number) && build.databricks_runtime.empty();
}

[[noreturn]] void fail_without_table(const SparkBuild& given) {
  const SparkBuild build = with_scala_apart(given);
  const bool has_line = release_of({build.version}) != nullptr;
  throw Error(ErrorKind::bad_setup,
              concat("kryopp has no table for Spark '", excerpt(build.version), "'",
                     has_line ? concat(" built for Scala ", build.scala) : ""),
              concat("The known releases are ", joined(spark_releases(), ", "),
                     ", and their patch releases, such as 4.1.2."));
}

}  // namespace

std::string_view major_minor(std::string_view version) {
  const std::size_t dot = version.find_first_not_of(decimal_digits);
  if (dot == 0 || dot == std::string_view::npos || version[dot] != '.') return {};
  const std::string_view line = version.substr(0, version.find_first_not_of(decimal_digits, dot + 1));
  return line.ends_with('.') ? std::string_view() : line;
}

std::optional<std::string_view> find_spark_table(const SparkBuild& build) {
  const Release* release = release_of(build);
  return release != nullptr && is_from_apache(build) ? std::optional(release->name) : std::nullopt;
}

std::string_view nearest_spark_table(const SparkBuild& build) {
  const Release* release = release_of(build);
  if (release == nullptr) fail_without_table(build);
  return release->name;
}

bool lacks_spark_table(const SparkBuild& build) {
  return !major_minor(build.version).empty() && release_of(build) == nullptr;
}

std::string build_name(const SparkBuild& build) {
  const Release* release = release_of(build);
  const SparkBuild apart = with_scala_apart(build);
  const std::string scala = release != nullptr
                                ? std::string(release->name.substr(major_minor(release->name).size()))
                            : apart.scala.empty() ? ""
                                                  : concat('_', apart.scala);
  return concat(apart.version, build.databricks_runtime.empty() ? "" : "-databricks", scala);
}

std::vector<std::string_view> current_spark_releases() {
  std::vector<std::string_view> names = spark_releases();
  std::erase_if(names, [](std::string_view name) { return name < "3.5" || name != major_minor(name); });
  return names;
}

bool is_unsafe_by_default(std::string_view release) {
  return cell_of(*release_of({nearest_spark_table({release})}), "unsafe") == "true";
}

std::string_view scala_class_table(std::string_view version) {
  return version == "2.12" ? scala_2_12_classes : scala_2_13_classes;
}

Framework spark_framework(std::string_view release_name) {
  const Release& release = *release_of({nearest_spark_table({release_name})});
  if (!is_from_apache({release_name})) {
    throw Error(
        ErrorKind::bad_setup,
        concat("kryopp has no table for Spark '", excerpt(release_name),
               "', as a vendor's build or a preview may give its classes other ids"),
        concat("Export the job's setup with kryopp-spark.jar, which checks every id. Or, if this build "
               "registers what Apache's does, name the release ",
               release.name, '.'));
  }
  Framework framework;
  framework.spark_release = release.name;
  framework.scala_version = scala_of(release);
  framework.knows_scala = true;
  std::vector<RegisterCall>* calls = &framework.calls_before;
  for (std::string_view table = *release.registrations; !table.empty();) {
    std::string_view cells = take_until(table, '\n');
    const std::string_view action = take_until(cells, '\t');
    const std::string_view subject = take_until(cells, '\t');
    if (action == "job") {
      calls = &framework.calls_after;
    } else if (action == "default") {
      framework.late_defaults.push_back({subject, cells});
    } else if (action == "register" || action == "force") {
      calls->push_back({.class_name = std::string(subject),
                        .serializer = {std::string(cells)},
                        .replaces = action == "force"});
    }
  }
  // A release's own table has only what differs from the one that is complete for its Scala.
  framework.class_tables = {*release.classes,
                            framework.scala_version == "2.12" ? spark_3_5_classes : spark_4_1_classes,
                            scala_class_table(framework.scala_version)};
  return framework;
}

bool has_table_of_release(const Framework& framework) {
  const Framework release = spark_framework(framework.spark_release);
  const auto is_same = [](const RegisterCall& left, const RegisterCall& right) {
    return left.class_name == right.class_name && left.serializer.name == right.serializer.name &&
           left.replaces == right.replaces;
  };
  return std::ranges::equal(framework.calls_before, release.calls_before, is_same) &&
         std::ranges::equal(framework.calls_after, release.calls_after, is_same);
}

}  // namespace detail

std::vector<std::string_view> spark_releases() {
  std::vector<std::string_view> names(detail::releases.size());
  std::ranges::transform(detail::releases, names.begin(), &detail::Release::name);
  return names;
}

}  // namespace kryopp
