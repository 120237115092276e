#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <kryopp/limits.hpp>
#include <kryopp/setup.hpp>

// The program's source options, for code that takes them from its own users.
namespace kryopp {

/// The options that describe one Kryo. Each has the name of the program's, or says it.
struct KryoOptions {
  // Only one of these four may name the system.
  std::optional<std::string> spark = {};
  std::optional<std::string> kryo = {};
  std::optional<std::string> preset = {};
  std::optional<std::string> file = {};  ///< `--setup`

  std::string event_log = {};
  std::vector<std::string> properties_files = {};
  std::vector<std::string> settings = {};       ///< `--conf KEY=VALUE`
  std::vector<std::string> registrations = {};  ///< `--register CLASS[=ID][@SERIALIZER]`
  std::optional<std::string> configured_by = {};
  std::vector<std::string> system_properties = {};  ///< `KEY=VALUE`
  std::optional<bool> references = {};
  std::optional<bool> unsafe = {};
  std::optional<bool> fast_output = {};
  std::optional<bool> optimized_generics = {};
  std::optional<int> jdk = {};
};

inline bool names_a_system(const KryoOptions& options) {
  return options.spark || options.kryo || options.preset || options.file || !options.event_log.empty();
}

inline bool changes_settings(const KryoOptions& options) {
  return !options.settings.empty() || !options.properties_files.empty() || !options.registrations.empty() ||
         options.references || options.unsafe || options.configured_by ||
         !options.system_properties.empty() || options.fast_output || options.optimized_generics ||
         options.jdk;
}

struct SourceOptions {
  /// If it names no system, the settings are detected from the bytes.
  KryoOptions writer = {};
  /// As for `classpath()`.
  std::string class_path = {};
  Limits limits = {};
  /// What the program takes from `SPARK_HOME`. The library does not look there by itself.
  std::string spark_home = {};
  /// Told, if given, what the program would warn of, and which setup has been detected. It may be told the
  /// same thing more than once, and on any thread.
  std::function<void(const std::string&)> warn = {};
};

/// Runs the application's registrators too. Throws `ErrorKind::bad_setup` unless the options name a system.
Setup make_setup(const SourceOptions& options);

}  // namespace kryopp
