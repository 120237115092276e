#include "spark/setting_values.hpp"

#include <charconv>

#include "spark/byte_size.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {

std::optional<bool> flag_setting(const SparkSettings& settings, std::string_view key) {
  const std::optional<std::string_view> value = settings.get(key);
  if (!value) return std::nullopt;
  const std::string word = lower_case(trimmed(*value));
  if (word != "true" && word != "false")
    refuse_setting(settings, key, "is not a boolean", "Write true or false.");
  return word == "true";
}

std::optional<int> integer_setting(const SparkSettings& settings, std::string_view key) {
  const std::optional<std::string_view> value = settings.get(key);
  if (!value) return std::nullopt;
  const std::string_view digits = trimmed(*value);
  int number = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (failure != std::errc() || end != digits.data() + digits.size())
    refuse_setting(settings, key, "is not a number", "Write a whole number.");
  return number;
}

std::optional<std::uint64_t> size_setting(const SparkSettings& settings, std::string_view key,
                                          std::uint64_t unit) {
  const std::optional<std::string_view> value = settings.get(key);
  if (!value) return std::nullopt;
  const std::optional<std::uint64_t> bytes = parse_byte_size(*value, unit);
  if (!bytes) {
    refuse_setting(settings, key, "is not a size that Spark accepts",
                   "Write a whole number and a suffix, such as 64m.");
  }
  return bytes;
}

void refuse_setting(const SparkSettings& settings, std::string_view key, std::string_view problem,
                    std::string advice) {
  throw Error(ErrorKind::bad_setup, concat(key, "='", excerpt(settings.get(key).value_or("")), "' ", problem),
              std::move(advice));
}

}  // namespace kryopp::detail
