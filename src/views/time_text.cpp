#include "views/time_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <optional>

#include "runtime/native_rules.hpp"
#include "views/views.hpp"
#include "views/zone_rules.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr std::int64_t largest_year = 999'999'999;

// Inlined, so that a key's size is a constant.
KRYOPP_INLINE std::optional<Value> find_part(const Node& node, std::string_view key) {
  for (const Value* value = node.items().data(); const Part& part : node.form->parts) {
    if (part.key.size() == key.size() && std::memcmp(part.key.data(), key.data(), key.size()) == 0)
      return *value;
    ++value;
  }
  return std::nullopt;
}

KRYOPP_INLINE std::int64_t number(const Node& node, std::string_view key) {
  const std::optional<Value> part = find_part(node, key);
  return (part ? *part : part_of(node, key)).as_integer();
}

std::int64_t number_or(const Node& node, std::string_view key, std::int64_t fallback) {
  const std::optional<Value> part = find_part(node, key);
  return part ? part->as_integer() : fallback;
}

// A part that the class lacks counts as `least`.
std::int64_t checked(const Node& node, std::string_view key, std::int64_t least, std::int64_t most) {
  const std::int64_t value = number_or(node, key, least);
  if (value < least || value > most) fail_malformed(node, concat("cannot have the ", key, ' ', value));
  return value;
}

void check_date(const Node& node) {
  constexpr std::int64_t leap_year = 2000;
  checked(node, "year", -largest_year, largest_year);
  const cctz::civil_month month(number_or(node, "year", leap_year), checked(node, "month", 1, 12));
  checked(node, "day", 1, cctz::civil_day(month + 1) - cctz::civil_day(month));
}

std::string year_text(std::int64_t year) {
  return fmt::format("{}{:04}", year < 0 ? "-" : "", std::abs(year));
}

// Timestamps are in most records, and a format string would take as long as the rest of one.
template <std::size_t count>
char* put_digits(char* at, std::int64_t number, char after) {
  auto rest = static_cast<std::uint32_t>(number);
  for (std::size_t i = count; i > 0; rest /= 10) at[--i] = static_cast<char>('0' + rest % 10);
  at[count] = after;
  return at + count + 1;
}

void append_date(std::string& text, cctz::civil_second time) {
  std::array<char, 11> digits{};
  put_digits<2>(put_digits<2>(put_digits<4>(digits.data(), time.year(), '-'), time.month(), '-'), time.day(),
                0);
  const bool has_usual_year = time.year() >= 0 && time.year() <= 9999;
  if (!has_usual_year) text += concat(time.year() > 0 ? "+" : "", year_text(time.year()));
  text.append(digits.data() + (has_usual_year ? 0 : 4), has_usual_year ? 10 : 6);
}

// The fraction has three, six or nine digits. Unlike `toString()`, this keeps zero seconds, which loaders
// need.
void append_clock(std::string& text, cctz::civil_second time, std::int64_t nanos) {
  std::array<char, 19> digits{};
  char* at = put_digits<2>(put_digits<2>(digits.data(), time.hour(), ':'), time.minute(), ':');
  put_digits<9>(put_digits<2>(at, time.second(), '.'), nanos, 0);
  text.append(digits.data(), nanos == 0 ? 8 : nanos % 1'000'000 == 0 ? 12 : nanos % 1000 == 0 ? 15 : 18);
}

// cctz counts the years from 1970 one by one, and <chrono> has only five digits for them.
cctz::civil_second utc_time_of(std::int64_t seconds) {
  constexpr std::int64_t day = 86400;
  if (std::abs(seconds) > day * 365 * 10'000) return cctz::civil_second() + seconds;
  const std::chrono::year_month_day date(
      std::chrono::sys_days(std::chrono::days(floor_divide(seconds, day))));
  const std::int64_t clock = floor_modulo(seconds, day);
  return cctz::civil_second(int{date.year()}, unsigned{date.month()}, unsigned{date.day()}, clock / 3600,
                            clock / 60 % 60, clock % 60);
}

void append_instant(std::string& text, std::int64_t seconds, std::int64_t nanos) {
  const cctz::civil_second time = utc_time_of(seconds);
  append_date(text, time);
  text += 'T';
  append_clock(text, time, nanos);
  text += 'Z';
}

cctz::civil_second local_time_of(const Node& node) {
  const cctz::civil_day day(number_or(node, "year", 0), number_or(node, "month", 1),
                            number_or(node, "day", 1));
  return cctz::civil_second(day) + number_or(node, "nanoOfDay", 0) / nanos_per_second;
}

void append_date_time(std::string& text, const Node& node) {
  const bool has_date = find_part(node, "year").has_value();
  const bool has_clock = find_part(node, "nanoOfDay").has_value();
  const std::int64_t nanos = number_or(node, "nanoOfDay", 0);
  cctz::civil_second local = local_time_of(node);
  const std::optional<Value> zone = find_part(node, "zone");
  std::string place;
  if (const std::optional<Value> offset = find_part(node, "totalSeconds")) {
    place = offset_text(offset->as_integer());
  } else if (zone) {
    const ZonedTime zoned = resolve_in_zone(local, zone->as_string());
    local = zoned.local;
    place = offset_text(zoned.offset);
  }
  if (zone && place != zone->as_string()) place += concat('[', zone->as_string(), ']');
  if (has_date) append_date(text, local);
  if (has_date && has_clock) text += 'T';
  if (has_clock) append_clock(text, local, nanos % nanos_per_second);
  text += place;
}

std::string amount_text(std::int64_t amount, char unit) { return amount == 0 ? "" : concat(amount, unit); }

std::string duration_text(std::int64_t seconds, std::int64_t nanos) {
  // The fraction of a negative duration counts towards zero.
  const bool is_negative_fraction = seconds < 0 && nanos > 0;
  if (is_negative_fraction) {
    ++seconds;
    nanos = nanos_per_second - nanos;
  }
  std::string text = concat("PT", amount_text(seconds / 3600, 'H'), amount_text(seconds / 60 % 60, 'M'));
  if (seconds % 60 == 0 && nanos == 0 && seconds != 0) return text;
  text += concat(is_negative_fraction && seconds % 60 == 0 ? "-" : "", seconds % 60);
  if (nanos != 0) {
    text += fmt::format(".{:09}", nanos);
    text.erase(text.find_last_not_of('0') + 1);
  }
  return text + 'S';
}

std::string period_text(const Node& node) {
  const std::string amounts =
      concat(amount_text(number(node, "years"), 'Y'), amount_text(number(node, "months"), 'M'),
             amount_text(number(node, "days"), 'D'));
  return concat('P', amounts.empty() ? "0D" : amounts);
}

}  // namespace

std::string offset_text(std::int64_t seconds) {
  if (seconds == 0) return "Z";
  std::string text;
  append_clock(text, cctz::civil_second() + std::abs(seconds), 0);
  if (seconds % 60 == 0) text.erase(text.rfind(':'));
  return concat(seconds < 0 ? '-' : '+', text);
}

std::int64_t offset_in_zone(const Node& node) {
  return resolve_in_zone(local_time_of(node), part_of(node, "zone").as_string()).offset;
}

void check_time(const Node& node) {
  switch (node.form->text_format) {
    case TextFormat::instant:
      if (!is_valid_instant(number(node, "seconds"), number(node, "nanos")))
        fail_malformed(node, "is out of range");
      return;
    case TextFormat::legacy_date:
    case TextFormat::duration: checked(node, "nanos", 0, nanos_per_second - 1); return;
    case TextFormat::period: return;
    default:
      check_date(node);
      const std::optional<Value> zone = find_part(node, "zone");
      if (zone && zone->is_null()) fail_malformed(node, "has no zone");
  }
}

void append_time(std::string& text, const Node& node) {
  switch (node.form->text_format) {
    case TextFormat::instant: return append_instant(text, number(node, "seconds"), number(node, "nanos"));
    case TextFormat::legacy_date:
      return append_instant(text, floor_divide(number(node, "millis"), 1000), number(node, "nanos"));
    case TextFormat::duration: text += duration_text(number(node, "seconds"), number(node, "nanos")); return;
    case TextFormat::period: text += period_text(node); return;
    case TextFormat::year: text += concat(number(node, "year")); return;
    case TextFormat::year_month:
      text += fmt::format("{}-{:02}", year_text(number(node, "year")), number(node, "month"));
      return;
    case TextFormat::month_day:
      text += fmt::format("--{:02}-{:02}", number(node, "month"), number(node, "day"));
      return;
    default: return append_date_time(text, node);
  }
}

}  // namespace kryopp::detail
