#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/setup.hpp>

namespace kryopp {

/// Spark settings, as `spark-submit` takes them. A later value replaces an earlier one.
class SparkSettings {
 public:
  /// `origin` is the file that has the setting, which an error about its value then names.
  SparkSettings& set(std::string_view key, std::string_view value, std::string_view origin = {});
  /// Reads a properties file such as `spark-defaults.conf`.
  SparkSettings& load(const std::filesystem::path& file);
  /// The same from text. `origin` names it in errors.
  SparkSettings& parse(std::string_view properties, std::string_view origin = "properties");

  std::optional<std::string_view> get(std::string_view key) const;
  /// Empty if the setting came from no file.
  std::string_view origin_of(std::string_view key) const;

 private:
  struct Setting {
    std::string value;
    std::string origin;
  };
  std::map<std::string, Setting, std::less<>> values_;
};

/// The Kryo that Spark's `KryoSerializer` makes in this release, such as "4.1" or "4.1.2", with these
/// settings. A build of 3.x for Scala 2.13 is "3.5_2.13".
/// Classes that are added to the builder come where a `spark.kryo.registrator` would put them.
/// A vendor's build or a preview, such as "3.5.1-amzn-0", is refused, as its ids may differ.
SetupBuilder spark(std::string_view release, const SparkSettings& settings = {});

/// The releases that `spark()` takes, each also with a patch number.
std::vector<std::string_view> spark_releases();

}  // namespace kryopp
