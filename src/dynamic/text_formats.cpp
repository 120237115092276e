#include "dynamic/text_formats.hpp"

#include <fmt/core.h>

#include <chrono>

#include <kryopp/detail/plan/shapes.hpp>

#include "dynamic/views.hpp"

namespace kryopp::detail {
namespace {

std::int64_t floor_divide(std::int64_t value, std::int64_t unit) {
  return value / unit - (value % unit < 0 ? 1 : 0);
}

std::string date_text(std::int64_t epoch_day) {
  // std::chrono's years have 16 bits and Java's 31, but the calendar repeats every 400 years.
  constexpr std::int64_t days_per_cycle = 146097;
  const std::int64_t cycles = floor_divide(epoch_day, days_per_cycle);
  const std::chrono::year_month_day date{
      std::chrono::sys_days(std::chrono::days(epoch_day - cycles * days_per_cycle))};
  const std::int64_t year = static_cast<int>(date.year()) + cycles * 400;
  const char* sign = year < 0 ? "-" : year > 9999 ? "+" : "";
  return fmt::format("{}{:04}-{:02}-{:02}", sign, std::abs(year), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

// Three, six or nine digits.
std::string fraction_text(std::int64_t nanos) {
  std::string text = nanos == 0 ? "" : fmt::format(".{:09}", nanos);
  while (text.ends_with("000")) text.resize(text.size() - 3);
  return text;
}

std::string instant_text(const Node& node) {
  constexpr std::int64_t seconds_per_day = 86400;
  const std::int64_t seconds = part_of(node, "seconds").as_integer();
  const std::int64_t nanos = part_of(node, "nanos").as_integer();
  if (!is_valid_instant(seconds, nanos)) fail_malformed(node, "is out of range");
  const std::int64_t day = floor_divide(seconds, seconds_per_day);
  const std::int64_t second = seconds - day * seconds_per_day;
  return fmt::format("{}T{:02}:{:02}:{:02}{}Z", date_text(day), second / 3600, second / 60 % 60, second % 60,
                     fraction_text(nanos));
}

}  // namespace

std::string format_as_text(const Node& node) { return instant_text(node); }

}  // namespace kryopp::detail
