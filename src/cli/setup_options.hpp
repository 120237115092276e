#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <kryopp/setup.hpp>

namespace kryopp::cli {

/// The options that describe one Kryo: the source's, or with `to-` in front the target's.
struct SetupOptions {
  std::optional<std::string> spark;
  std::optional<std::string> kryo;
  std::vector<std::string> properties_files;
  std::vector<std::string> settings;
  std::vector<std::string> registrations;
  std::optional<bool> references;
  std::optional<bool> unsafe;
  std::string root;
};

/// The setups of a source and of a target, which starts from the source unless it names a system.
/// `SPARK_HOME` stands in for a source that names none, and adds its jars to a setup of its release.
class Setups {
 public:
  Setups(const std::string& class_path, const Limits& limits);

  Setup source(const SetupOptions& options) const;
  Setup target(const SetupOptions& source, const SetupOptions& target) const;

 private:
  Setup build(const std::vector<const SetupOptions*>& layers, bool is_target) const;

  std::string class_path_;
  std::shared_ptr<const ClassSource> classes_;
  Limits limits_;
};

inline bool names_a_system(const SetupOptions& options) { return options.spark || options.kryo; }

}  // namespace kryopp::cli
