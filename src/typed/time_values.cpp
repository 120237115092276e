// The classes of java.time. Each type lists its parts in the order of its row in the catalogue.

#include <algorithm>
#include <optional>
#include <tuple>

#include <kryopp/detail/typed/library.hpp>

#include "plan/plan.hpp"
#include "runtime/integer_steps.hpp"
#include "typed/stepwise_writer.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp {
namespace detail {
namespace {

namespace chrono = std::chrono;

constexpr std::int64_t seconds_per_day = 86400;
constexpr std::int32_t farthest_year = 999'999'999;
// The calendar repeats after these, which takes std::chrono's to any year.
constexpr std::int64_t years_per_era = 400;
constexpr std::int64_t days_per_era = 146097;

/// The same day of the first era. It is not `ok()` unless the date is.
chrono::year_month_day within_era(const LocalDate& date) {
  const auto small = [](std::int32_t number) { return static_cast<unsigned>(std::clamp(number, 0, 32)); };
  return {chrono::year(static_cast<int>(floor_modulo(date.year, years_per_era))),
          chrono::month(small(date.month)), chrono::day(small(date.day))};
}

template <class T>
auto parts_of(T& value) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, LocalDate>) {
    return std::tie(value.year, value.month, value.day);
  } else if constexpr (std::is_same_v<Plain, LocalDateTime>) {
    return std::tuple_cat(parts_of(value.date), std::tie(value.time));
  } else if constexpr (std::is_same_v<Plain, OffsetDateTime>) {
    return std::tuple_cat(parts_of(value.local), std::tie(value.offset));
  } else if constexpr (std::is_same_v<Plain, ZonedDateTime>) {
    return std::tuple_cat(parts_of(value.local), std::tie(value.zone));
  } else if constexpr (std::is_same_v<Plain, OffsetTime>) {
    return std::tie(value.time, value.offset);
  } else if constexpr (std::is_same_v<Plain, ZoneOffset>) {
    return std::tie(value.total);
  } else if constexpr (std::is_same_v<Plain, Year>) {
    return std::tie(value.value);
  } else if constexpr (std::is_same_v<Plain, YearMonth>) {
    return std::tie(value.year, value.month);
  } else if constexpr (std::is_same_v<Plain, MonthDay>) {
    return std::tie(value.month, value.day);
  } else if constexpr (std::is_same_v<Plain, Period>) {
    return std::tie(value.years, value.months, value.days);
  } else {
    return std::tie(value);
  }
}

/// The day whose existence makes a value valid.
template <class T>
LocalDate date_in(const T& value) {
  constexpr std::int32_t leap_year = 2000;
  if constexpr (std::is_same_v<T, LocalDate>) return value;
  if constexpr (std::is_same_v<T, LocalDateTime>) return value.date;
  if constexpr (requires { value.local; }) return value.local.date;
  if constexpr (std::is_same_v<T, Year>) return {value.value, 1, 1};
  if constexpr (std::is_same_v<T, YearMonth>) return {value.year, value.month, 1};
  if constexpr (std::is_same_v<T, MonthDay>) return {leap_year, value.month, value.day};
  return {};
}

bool is_in_calendar(const LocalDate& date) {
  return date.year >= -farthest_year && date.year <= farthest_year && within_era(date).ok();
}

void require_in_calendar(const LocalDate& date) {
  if (is_in_calendar(date)) return;
  throw Error(ErrorKind::bad_value,
              concat("the calendar has no day ", date.year, '-', date.month, '-', date.day),
              "Count months and days from 1, or hold the value in a std::optional if there is no date.");
}

[[noreturn]] void fail_time_of_day(Instant span) {
  throw Error(ErrorKind::bad_value, concat("a time of day of ", span.seconds, " s is out of range"),
              "Keep it from 00:00 to just before 24:00.");
}

bool is_offset_id(std::string_view id) { return id == "Z" || id.starts_with('+') || id.starts_with('-'); }

/// `ZoneOffset.getId()`.
std::string id_of_offset(chrono::seconds offset) {
  if (offset.count() == 0) return "Z";
  const chrono::hh_mm_ss time(offset);
  const auto two_digits = [](std::int64_t number) { return concat(number / 10, number % 10); };
  std::string id = concat(time.is_negative() ? '-' : '+', two_digits(time.hours().count()), ':',
                          two_digits(time.minutes().count()));
  return time.seconds().count() == 0 ? id : concat(id, ':', two_digits(time.seconds().count()));
}

/// Nothing unless it is such an id.
std::optional<ZoneOffset> offset_with_id(std::string_view id) {
  if (!is_offset_id(id)) return std::nullopt;
  std::string_view rest = id.substr(1);
  std::int64_t total = 0;
  for (const std::int64_t unit : {3600, 60, 1})
    total += unit * parse_number<std::uint8_t>(take_until(rest, ':')).value_or(0);
  const chrono::seconds offset(id.starts_with('-') ? -total : total);
  if (total > largest_offset || id_of_offset(offset) != id) return std::nullopt;
  return ZoneOffset{offset};
}

// Which regions there are depends on the JVM, so only the form of their ids is checked.
bool is_zone_id(std::string_view id) {
  if (is_offset_id(id)) return offset_with_id(id).has_value();
  const auto is_letter = [](char c) { return is_upper(c) || is_lower(c); };
  const auto is_allowed = [&](char c) {
    return is_letter(c) || is_digit(c) || std::string_view("/~._+-:").find(c) != std::string_view::npos;
  };
  return id.size() >= 2 && is_letter(id.front()) && std::ranges::all_of(id, is_allowed);
}

void write_zone(Encoder<Stepwise>& encoder, const std::string& id) {
  if (is_zone_id(id)) return encoder.write_string(id);
  throw Error(ErrorKind::bad_value, concat("'", excerpt(id), "' is not the id of a zone"),
              "Write it as the JVM does: Europe/Oslo, UTC, Z or +02:00.");
}

void read_zone(Decoder<Stepwise>& decoder, std::string& id) {
  decoder.read_string(id);
  if (!is_zone_id(id)) decoder.fail(ErrorKind::damaged, "the text before this byte is not the id of a zone");
}

void write_time_part(Encoder<Stepwise>& encoder, const Step& step, std::int32_t number) {
  write_integer(pieces_of(encoder), step, number);
}

void write_time_part(Encoder<Stepwise>& encoder, const Step& step, chrono::nanoseconds time) {
  if (time.count() < 0 || time >= chrono::days(1)) fail_time_of_day(split_duration(time));
  write_integer(pieces_of(encoder), step, time.count());
}

void write_time_part(Encoder<Stepwise>& encoder, const Step& step, chrono::seconds offset) {
  if (offset.count() < -largest_offset || offset.count() > largest_offset) {
    throw Error(ErrorKind::bad_value, concat("a zone offset of ", offset.count(), " s is out of range"),
                "Keep it within 18 hours.");
  }
  write_integer(pieces_of(encoder), step, offset.count());
}

void write_time_part(Encoder<Stepwise>& encoder, const Step& /*step*/, const std::string& zone) {
  write_zone(encoder, zone);
}

template <class T>
void read_time_part(Decoder<Stepwise>& decoder, const Step& step, T& part) {
  if constexpr (std::is_same_v<T, std::string>) {
    read_zone(decoder, part);
  } else {
    part = T(read_integer(decoder, step, step.form));
  }
}

}  // namespace

template <class T>
void write_time(Encoder<Stepwise>& encoder, const Registration& type, const T& value) {
  if (try_custom(encoder, type, value)) return;
  require_in_calendar(date_in(value));
  const Step* step = encoder.state().plan.layout(type).head.data();
  encoder.settle();
  std::apply([&](const auto&... part) { (write_time_part(encoder, *step++, part), ...); }, parts_of(value));
}

template <class T>
void read_time(Decoder<Stepwise>& decoder, const Registration& type, T& value) {
  if (try_custom(decoder, type, value)) return;
  const Step* step = decoder.state().plan.layout(type).head.data();
  std::apply([&](auto&... part) { (read_time_part(decoder, *step++, part), ...); }, parts_of(value));
  if (!is_in_calendar(date_in(value)))
    decoder.fail(ErrorKind::damaged, "the date before this byte is out of range");
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define KRYOPP_TIME_CODE(T)                                                    \
  template void write_time(Encoder<Stepwise>&, const Registration&, const T&); \
  template void read_time(Decoder<Stepwise>&, const Registration&, T&)
// NOLINTEND(bugprone-macro-parentheses)

KRYOPP_TIME_CODE(LocalDate);
KRYOPP_TIME_CODE(std::chrono::nanoseconds);
KRYOPP_TIME_CODE(LocalDateTime);
KRYOPP_TIME_CODE(ZoneOffset);
KRYOPP_TIME_CODE(OffsetTime);
KRYOPP_TIME_CODE(OffsetDateTime);
KRYOPP_TIME_CODE(ZonedDateTime);
KRYOPP_TIME_CODE(Year);
KRYOPP_TIME_CODE(YearMonth);
KRYOPP_TIME_CODE(MonthDay);
KRYOPP_TIME_CODE(Period);

chrono::nanoseconds LocalTimeBody::time_of_day(Instant span) {
  if (span.seconds < 0 || span.seconds >= seconds_per_day) fail_time_of_day(span);
  return join_duration<chrono::nanoseconds>(span);
}

// The JVM has one instance of each offset in whole quarters of an hour.
Identity ZoneOffsetBody::singleton(CodecState& state, ZoneOffset offset) {
  if (offset.total.count() % seconds_per_quarter_hour != 0) return {};
  return {&state.bind(key), static_cast<std::uint64_t>(offset.total.count())};
}

const ClassKey& ZoneIdBody::key_of(const std::string& id) {
  return is_offset_id(id) ? ZoneOffsetBody::key : key;
}

bool ZoneIdBody::accepts(CodecState& state, const Registration& type, bool /*exactly*/) {
  const ClassKey& found = type.name == key.name ? key : ZoneOffsetBody::key;
  return &type == &state.bind(found);
}

Identity ZoneIdBody::singleton(CodecState& state, const std::string& id) {
  const std::optional<ZoneOffset> offset = offset_with_id(id);
  return offset ? ZoneOffsetBody::singleton(state, *offset) : Identity{};
}

void ZoneIdBody::write(Encoder<Stepwise>& encoder, const Registration& type, const std::string& id) {
  const std::optional<ZoneOffset> offset = offset_with_id(id);
  offset ? write_time(encoder, type, *offset) : write_zone(encoder, id);
}

void ZoneIdBody::read(Decoder<Stepwise>& decoder, const Registration& type, std::string& id) {
  if (type.name == key.name) return read_zone(decoder, id);
  ZoneOffset offset;
  read_time(decoder, type, offset);
  id = id_of_offset(offset.total);
}

LocalDateTime local_time_after(Instant span) {
  constexpr std::int64_t days_before_1970 = 719528;
  const std::int64_t days = floor_divide(span.seconds, seconds_per_day) + days_before_1970;
  LocalDate date = chrono::year_month_day(
      chrono::sys_days(chrono::days(floor_modulo(days, days_per_era) - days_before_1970)));
  const std::int64_t year = date.year + floor_divide(days, days_per_era) * years_per_era;
  if (year < -farthest_year || year > farthest_year)
    throw Error(ErrorKind::bad_value, concat("the year ", year, " is out of Java's range"));
  date.year = static_cast<std::int32_t>(year);
  return {date,
          chrono::seconds(floor_modulo(span.seconds, seconds_per_day)) + chrono::nanoseconds(span.nanos)};
}

Instant span_until(const LocalDateTime& local) {
  require_in_calendar(local.date);
  const std::int64_t days = chrono::sys_days(within_era(local.date)).time_since_epoch().count() +
                            floor_divide(local.date.year, years_per_era) * days_per_era;
  const Instant time = split_duration(local.time);
  return {days * seconds_per_day + time.seconds, time.nanos};
}

}  // namespace detail

std::chrono::year_month_day LocalDate::to_chrono() const {
  detail::require_in_calendar(*this);
  if (year < static_cast<int>(std::chrono::year::min()) ||
      year > static_cast<int>(std::chrono::year::max())) {
    throw Error(ErrorKind::mismatch, detail::concat("the year ", year, " is too far for std::chrono"),
                "Keep it as a kryopp::LocalDate.");
  }
  return std::chrono::year(year) / month / day;
}

Instant OffsetDateTime::to_instant() const {
  const Instant span = detail::span_until(local);
  return {span.seconds - offset.count(), span.nanos};
}

}  // namespace kryopp
