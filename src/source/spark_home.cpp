#include "source/spark_home.hpp"

#include <filesystem>

#include <kryopp/error.hpp>

#include "spark/releases.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {
namespace {

namespace fs = std::filesystem;

struct Build {
  std::string scala;
  std::string release;
};

std::optional<fs::path> jar_folder(const std::string& home) {
  return home.empty() ? std::nullopt : std::optional(fs::path(home) / "jars");
}

// From spark-core_SCALA-RELEASE.jar, since pyspark's folder has no RELEASE file.
std::optional<Build> build_in(const fs::path& folder) {
  constexpr std::string_view prefix = "spark-core_";
  std::error_code ignored;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, ignored)) {
    const std::string stem = file.path().stem().string();
    if (!stem.starts_with(prefix) || stem.ends_with("-tests") || file.path().extension() != ".jar") continue;
    std::string_view rest = std::string_view(stem).substr(prefix.size());
    return Build{std::string(take_until(rest, '-')), std::string(rest)};
  }
  return std::nullopt;
}

[[noreturn]] void fail(const fs::path& folder, std::string_view problem, std::string_view advice) {
  throw Error(ErrorKind::bad_setup, concat("SPARK_HOME is ", folder.parent_path().string(), ", ", problem),
              std::string(advice));
}

}  // namespace

std::optional<std::string> spark_home_release(const std::string& home) {
  const std::optional<fs::path> folder = jar_folder(home);
  if (!folder) return std::nullopt;
  const std::optional<Build> build = build_in(*folder);
  if (!build)
    fail(*folder, "which has no jars/spark-core_*.jar", "Correct it, or give --spark RELEASE or --kryo.");
  try {
    nearest_spark_table({build->release, build->scala});
    return build_name({build->release, build->scala});
  } catch (const Error& error) {
    fail(*folder, concat("and ", error.problem()), error.advice());
  }
}

bool spark_home_lacks_table(const std::string& home) {
  const std::optional<fs::path> folder = jar_folder(home);
  const std::optional<Build> build = folder ? build_in(*folder) : std::nullopt;
  return build && lacks_spark_table({build->release, build->scala});
}

std::optional<std::string> spark_home_jars(const std::string& home, std::string_view release) {
  const std::optional<fs::path> folder = jar_folder(home);
  const std::optional<Build> build = folder ? build_in(*folder) : std::nullopt;
  if (!build || find_spark_table({major_minor(build->release), build->scala}) != release) {
    return std::nullopt;
  }
  return (*folder / "*").string();
}

}  // namespace kryopp::detail
