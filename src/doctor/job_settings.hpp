#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "doctor/finding.hpp"

namespace kryopp::detail::doctor {

namespace key {
inline constexpr std::string_view serializer = "spark.serializer";
inline constexpr std::string_view buffer = "spark.kryoserializer.buffer";
inline constexpr std::string_view buffer_max = "spark.kryoserializer.buffer.max";
inline constexpr std::string_view classes = "spark.kryo.classesToRegister";
inline constexpr std::string_view registrator = "spark.kryo.registrator";
inline constexpr std::string_view registration_required = "spark.kryo.registrationRequired";
inline constexpr std::string_view references = "spark.kryo.referenceTracking";
inline constexpr std::string_view executor_memory = "spark.executor.memory";
}  // namespace key

inline constexpr std::string_view spark_kryo_serializer = "org.apache.spark.serializer.KryoSerializer";

struct Setting {
  std::string value;
  Place place;
};

/// A job's settings, each with where it was given. A value that Spark would refuse reads as absent.
class JobSettings {
 public:
  using Entries = std::map<std::string, Setting, std::less<>>;

  void set(std::string key, Setting setting) {
    entries_.insert_or_assign(std::move(key), std::move(setting));
  }
  /// Those of `later` win.
  void overlay(const JobSettings& later);

  const Entries& entries() const { return entries_; }
  const Setting* find(std::string_view key) const;
  Place place_of(std::string_view key) const;
  std::string_view text(std::string_view key) const;
  std::optional<bool> flag(std::string_view key) const;
  std::optional<std::uint64_t> number(std::string_view key) const;
  /// In bytes. A bare number counts `unit`s.
  std::optional<std::uint64_t> size(std::string_view key, std::uint64_t unit) const;
  std::vector<std::string> list(std::string_view key) const;

  /// Those that may register a class, which the add-on does not.
  std::vector<std::string> registrators() const;
  /// Whether `spark.serializer` is absent or names Java's. Any other is taken for Kryo or a subclass.
  bool uses_java() const;
  /// The options that give driver and executors this JVM option, after those in a settings file.
  std::vector<std::string> java_options(std::string_view added) const;

  /// Of the Spark that they are for, such as `4.1.2`, if that is known.
  std::string release;

 private:
  Entries entries_;
};

/// Whether a release such as `3.5.1-amzn-0` is known, and older than that one.
bool is_before(std::string_view release, int major, int minor);

/// `3.5` for `3.5.1-amzn-0`; empty if the text is no release.
std::string release_line(std::string_view release);

}  // namespace kryopp::detail::doctor
