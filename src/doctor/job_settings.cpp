#include "doctor/job_settings.hpp"

#include <charconv>
#include <utility>

#include "spark/byte_size.hpp"
#include "spark/setting_values.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::doctor {
namespace {

std::optional<std::pair<int, int>> version_of(std::string_view release) {
  std::pair<int, int> version;
  const char* end = release.data() + release.size();
  const auto [dot, failure] = std::from_chars(release.data(), release.data() + release.size(), version.first);
  if (failure != std::errc() || dot == end || *dot != '.') return std::nullopt;
  if (std::from_chars(dot + 1, end, version.second).ec != std::errc()) return std::nullopt;
  return version;
}

}  // namespace

void JobSettings::overlay(const JobSettings& later) {
  for (const auto& [key, setting] : later.entries_) set(key, setting);
  if (!later.release.empty()) release = later.release;
}

const Setting* JobSettings::find(std::string_view key) const {
  const auto found = entries_.find(key);
  return found == entries_.end() ? nullptr : &found->second;
}

Place JobSettings::place_of(std::string_view key) const {
  const Setting* setting = find(key);
  return setting == nullptr ? Place() : setting->place;
}

std::string_view JobSettings::text(std::string_view key) const {
  const Setting* setting = find(key);
  return setting == nullptr ? std::string_view() : trimmed(setting->value);
}

std::optional<bool> JobSettings::flag(std::string_view key) const { return parse_flag(text(key)); }

std::optional<std::uint64_t> JobSettings::number(std::string_view key) const {
  const std::optional<int> value = parse_integer(text(key));
  return value >= 0 ? std::optional(static_cast<std::uint64_t>(*value)) : std::nullopt;
}

std::optional<std::uint64_t> JobSettings::size(std::string_view key, std::uint64_t unit) const {
  return parse_byte_size(text(key), unit);
}

std::vector<std::string> JobSettings::list(std::string_view key) const { return parse_list(text(key)); }

std::vector<std::string> JobSettings::registrators() const {
  return parse_registrators(text(key::registrator));
}

bool JobSettings::uses_java() const {
  return text(key::serializer).empty() || names_java_serializer(text(key::serializer));
}

std::vector<std::string> JobSettings::java_options(std::string_view added) const {
  std::vector<std::string> options;
  for (const std::string_view key : {"spark.driver.extraJavaOptions", "spark.executor.extraJavaOptions"}) {
    // Spark puts a long list of its own before the user's, and an event log has the whole.
    const std::string_view given =
        text(key).find("+IgnoreUnrecognizedVMOptions") == std::string_view::npos ? text(key) : "";
    options.push_back(conf_option(key, concat(given, given.empty() ? "" : " ", added)));
  }
  return options;
}

bool is_before(std::string_view release, int major, int minor) {
  const auto version = version_of(release);
  return version && *version < std::pair(major, minor);
}

std::string release_line(std::string_view release) {
  const auto version = version_of(release);
  return version ? concat(version->first, '.', version->second) : "";
}

}  // namespace kryopp::detail::doctor
