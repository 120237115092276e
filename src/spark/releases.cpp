#include "spark/releases.hpp"

#include <algorithm>
#include <array>

#include <kryopp/error.hpp>
#include <kryopp/spark.hpp>

#include "wire/message.hpp"
#include "wire/split.hpp"

namespace kryopp {
namespace detail {

// The files in tables/, which the build embeds.
extern const std::string_view scala_2_12_classes, scala_2_13_classes;
extern const std::string_view spark_3_5, spark_3_5_classes, spark_4_0, spark_4_0_classes, spark_4_1,
    spark_4_1_classes, spark_4_2, spark_4_2_classes, spark_4_3, spark_4_3_classes;

namespace {

struct Release {
  std::string_view name;
  const std::string_view* registrations;
  const std::string_view* classes;
};

constexpr std::array releases{
    Release{"3.5", &spark_3_5, &spark_3_5_classes}, Release{"4.0", &spark_4_0, &spark_4_0_classes},
    Release{"4.1", &spark_4_1, &spark_4_1_classes}, Release{"4.2", &spark_4_2, &spark_4_2_classes},
    Release{"4.3", &spark_4_3, &spark_4_3_classes},
};

const Release& release_named(std::string_view name) {
  const auto* found = std::ranges::find(releases, without_patch(name), &Release::name);
  if (found != releases.end()) return *found;
  std::string known;
  for (const Release& release : releases) known += concat(known.empty() ? "" : ", ", release.name);
  throw Error(ErrorKind::bad_setup, concat("kryopp has no table for Spark '", name, "'"),
              concat("The known releases are ", known, ", and their patch releases, such as 4.1.2."));
}

}  // namespace

// No patch release has changed what its line registers.
std::string_view without_patch(std::string_view release) {
  std::string_view patch = release;
  take_until(patch, '.');
  take_until(patch, '.');
  const bool is_number = !patch.empty() && patch.find_first_not_of("0123456789") == std::string_view::npos;
  return is_number ? release.substr(0, release.size() - patch.size() - 1) : release;
}

Framework spark_framework(std::string_view release_name) {
  const Release& release = release_named(release_name);
  Framework framework;
  framework.spark_release = release.name;
  framework.knows_scala = true;
  std::vector<RegisterCall>* calls = &framework.calls_before;
  for (std::string_view table = *release.registrations; !table.empty();) {
    std::string_view cells = take_until(table, '\n');
    const std::string_view action = take_until(cells, '\t');
    const std::string_view subject = take_until(cells, '\t');
    if (action == "scala") {
      framework.scala_version = subject;
    } else if (action == "job") {
      calls = &framework.calls_after;
    } else if (action == "default") {
      framework.late_defaults.push_back({subject, cells});
    } else if (action == "register" || action == "force") {
      calls->push_back({.class_name = std::string(subject),
                        .serializer = {std::string(cells)},
                        .replaces = action == "force"});
    }
  }
  framework.class_tables = {*release.classes,
                            framework.scala_version == "2.12" ? scala_2_12_classes : scala_2_13_classes};
  return framework;
}

}  // namespace detail

std::vector<std::string_view> spark_releases() {
  std::vector<std::string_view> names(detail::releases.size());
  std::ranges::transform(detail::releases, names.begin(), &detail::Release::name);
  return names;
}

}  // namespace kryopp
