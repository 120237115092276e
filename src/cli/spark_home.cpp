#include "cli/spark_home.hpp"

#include <cstdlib>
#include <filesystem>

#include <kryopp/error.hpp>

#include "spark/releases.hpp"
#include "wire/message.hpp"
#include "wire/split.hpp"

namespace kryopp::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;

struct Build {
  std::string scala;
  std::string release;
};

std::optional<fs::path> jar_folder() {
  const char* home = std::getenv("SPARK_HOME");
  if (home == nullptr || *home == '\0') return std::nullopt;
  return fs::path(home) / "jars";
}

// From spark-core_SCALA-RELEASE.jar, since pyspark's folder has no RELEASE file.
std::optional<Build> build_in(const fs::path& folder) {
  constexpr std::string_view prefix = "spark-core_";
  std::error_code ignored;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, ignored)) {
    const std::string stem = file.path().stem().string();
    if (!stem.starts_with(prefix) || stem.ends_with("-tests") || file.path().extension() != ".jar") continue;
    std::string_view rest = std::string_view(stem).substr(prefix.size());
    return Build{std::string(detail::take_until(rest, '-')), std::string(rest)};
  }
  return std::nullopt;
}

[[noreturn]] void fail(const fs::path& folder, std::string_view problem, std::string_view advice) {
  throw Error(ErrorKind::bad_setup, concat("SPARK_HOME is ", folder.parent_path().string(), ", ", problem),
              std::string(advice));
}

}  // namespace

std::optional<std::string> spark_home_release() {
  const std::optional<fs::path> folder = jar_folder();
  if (!folder) return std::nullopt;
  const std::optional<Build> build = build_in(*folder);
  if (!build)
    fail(*folder, "which has no jars/spark-core_*.jar", "Correct it, or give --spark RELEASE or --kryo.");
  std::string_view scala;
  try {
    scala = detail::spark_framework(build->release).scala_version;
  } catch (const Error& error) {
    fail(*folder, concat("and ", error.problem()),
         concat(error.advice(), " If it registers what one of them does, give that with --spark."));
  }
  if (build->scala != scala) {
    fail(*folder, concat("a build for Scala ", build->scala),
         concat("kryopp knows Spark ", build->release, " with Scala ", scala, " only, whose ids differ."));
  }
  return build->release;
}

std::optional<std::string> spark_home_jars(std::string_view release) {
  const std::optional<fs::path> folder = jar_folder();
  const std::optional<Build> build = folder ? build_in(*folder) : std::nullopt;
  const std::string_view line = detail::without_patch(release);
  if (!build || !build->release.starts_with(concat(line, '.')) ||
      build->scala != detail::spark_framework(line).scala_version) {
    return std::nullopt;
  }
  return (*folder / "*").string();
}

}  // namespace kryopp::cli
