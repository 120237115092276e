#include "spark/setting_values.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "spark/byte_size.hpp"
#include "wire/message.hpp"
#include "wire/split.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {

std::optional<bool> parse_flag(std::string_view value) {
  const std::string word = lower_case(trimmed(value));
  return word == "true" || word == "false" ? std::optional(word == "true") : std::nullopt;
}

std::optional<int> parse_integer(std::string_view value) {
  const std::string_view digits = trimmed(value);
  int number = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return failure == std::errc() && end == digits.data() + digits.size() ? std::optional(number)
                                                                        : std::nullopt;
}

std::vector<std::string> parse_list(std::string_view value) {
  constexpr std::size_t most_items = Limits{}.classes;
  if (std::cmp_greater_equal(std::ranges::count(value, ','), most_items)) {
    throw Error(ErrorKind::limit,
                concat("the setting '", excerpt(value), "' lists over ", most_items, " items"),
                "Check that the settings are a job's, and are whole.");
  }
  std::vector<std::string> items;
  while (!value.empty()) {
    if (const std::string_view item = trimmed(take_until(value, ',')); !item.empty())
      items.emplace_back(item);
  }
  return items;
}

std::vector<std::string> parse_registrators(std::string_view value) {
  std::vector<std::string> names = parse_list(value);
  std::erase(names, insight_registrator);
  return names;
}

bool names_java_serializer(std::string_view value) {
  return trimmed(value.substr(value.rfind('.') + 1)) == "JavaSerializer";
}

std::optional<bool> flag_setting(const SparkSettings& settings, std::string_view key) {
  const std::optional<std::string_view> value = settings.get(key);
  if (!value) return std::nullopt;
  const std::optional<bool> flag = parse_flag(*value);
  if (!flag) refuse_setting(settings, key, "is not a boolean", "Write true or false.");
  return flag;
}

std::optional<int> integer_setting(const SparkSettings& settings, std::string_view key) {
  const std::optional<std::string_view> value = settings.get(key);
  if (!value) return std::nullopt;
  const std::optional<int> number = parse_integer(*value);
  if (!number) refuse_setting(settings, key, "is not a number", "Write a whole number.");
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
