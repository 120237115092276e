#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <kryopp/source_options.hpp>
#include <kryopp/spark.hpp>

#include "source/warnings.hpp"

namespace kryopp::detail {

/// The source's, or with `to-` in front the target's. An event log has been read.
struct SetupOptions : KryoOptions {
  std::vector<std::pair<std::string, std::string>> logged_settings;
  std::optional<int> logged_jdk;
  std::string root;
  /// The texts of those files, which all copies share, as a pipe can be read only once.
  std::shared_ptr<std::map<std::string, std::string>> properties =
      std::make_shared<std::map<std::string, std::string>>();
};

/// What the setups of one command have in common.
struct SetupContext {
  std::string class_path = {};
  Limits limits = {};
  std::string spark_home = {};
  /// It may be told the same thing more than once.
  Warn warn = [](const std::string& /*message*/) {};
};

/// The setups of a source and of a target, which starts from the source unless it names a system.
/// `SPARK_HOME` stands in for a source that names none, and adds its jars to a setup of its release.
/// Without that too, the setup reads only Java serialization.
/// A classpath replaces the classes that a setup file describes.
class Setups {
 public:
  explicit Setups(SetupContext context);

  Setup source(const SetupOptions& options) const;
  Setup target(const SetupOptions& source, const SetupOptions& target) const;
  /// The source with the classes that its setup file describes, if the classpath has replaced them.
  std::optional<Setup> source_as_described(const SetupOptions& options) const;

 private:
  Setup build(const std::vector<const SetupOptions*>& layers, bool is_target) const;
  const Framework& vendor_build(const std::string& version, Recipe recipe) const;
  SetupBuilder load(const std::string& file) const;

  SetupContext context_;
  std::shared_ptr<const ClassSource> classes_;
  mutable std::map<std::string, SetupBuilder> files_;  // Each is read once, as it may be a pipe.
  mutable std::map<std::string, Framework> vendors_;   // By version, as following their code takes time.
};

/// The Spark settings of a target, or with none of its source.
SparkSettings spark_settings(const SetupOptions& source, const SetupOptions& target = {});

/// Takes the job's settings and its JDK, and its release unless the options have one.
void take_event_log(SetupOptions& options, const std::string& path);

/// Throws if they name several systems.
SetupOptions setup_options(const KryoOptions& given);
SetupContext setup_context(const SourceOptions& given);

inline bool is_silent(const SetupOptions& options) {
  return !names_a_system(options) && !changes_settings(options);
}

}  // namespace kryopp::detail
