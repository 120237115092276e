#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <string>

#include <kryopp/detail/typed/durations.hpp>
#include <kryopp/instant.hpp>

// The values of java.time over their whole range, which no std::chrono type has. They have no arithmetic.
// Each `to_chrono` throws if the value is too far or too fine for its result.
namespace kryopp {

/// A `java.time.LocalDate`.
struct LocalDate {
  constexpr LocalDate() = default;
  constexpr LocalDate(std::int32_t its_year, std::int32_t its_month, std::int32_t its_day)
      : year(its_year), month(its_month), day(its_day) {}
  constexpr LocalDate(std::chrono::year_month_day date)
      : year(static_cast<int>(date.year())),
        month(static_cast<std::int32_t>(static_cast<unsigned>(date.month()))),
        day(static_cast<std::int32_t>(static_cast<unsigned>(date.day()))) {}

  std::chrono::year_month_day to_chrono() const;
  auto operator<=>(const LocalDate&) const = default;

  std::int32_t year = 1970;
  std::int32_t month = 1;  ///< From 1 to 12.
  std::int32_t day = 1;
};

struct LocalDateTime;

namespace detail {
/// Between a local time and the span since 1970-01-01T00:00.
LocalDateTime local_time_after(Instant span);
Instant span_until(const LocalDateTime& local);
}  // namespace detail

/// A `java.time.LocalDateTime`.
struct LocalDateTime {
  constexpr LocalDateTime() = default;
  constexpr LocalDateTime(LocalDate its_date, std::chrono::nanoseconds its_time)
      : date(its_date), time(its_time) {}
  template <class Unit>
  LocalDateTime(std::chrono::local_time<Unit> local)
      : LocalDateTime(detail::local_time_after(detail::split_duration(local.time_since_epoch()))) {}

  template <class Unit = std::chrono::nanoseconds>
  std::chrono::local_time<Unit> to_chrono() const {
    return std::chrono::local_time<Unit>(detail::join_duration<Unit>(detail::span_until(*this)));
  }
  auto operator<=>(const LocalDateTime&) const = default;

  LocalDate date;
  std::chrono::nanoseconds time{};  ///< Since midnight.
};

/// A `java.time.Duration`.
struct Duration {
  constexpr Duration() = default;
  constexpr Duration(std::int64_t its_seconds, std::int32_t its_nanos)
      : seconds(its_seconds), nanos(its_nanos) {}
  template <class Ticks, class Ratio>
  Duration(std::chrono::duration<Ticks, Ratio> duration)
      : seconds(detail::split_duration(duration).seconds), nanos(detail::split_duration(duration).nanos) {}

  template <class Unit = std::chrono::nanoseconds>
  Unit to_chrono() const {
    return detail::join_duration<Unit>({seconds, nanos});
  }
  auto operator<=>(const Duration&) const = default;

  std::int64_t seconds = 0;  ///< Rounded down.
  std::int32_t nanos = 0;    ///< From 0 to 999,999,999.
};

/// A `java.time.ZoneOffset`.
struct ZoneOffset {
  std::chrono::seconds total{};  ///< Ahead of UTC, by at most 18 hours either way.

  auto operator<=>(const ZoneOffset&) const = default;
};

/// A `java.time.OffsetTime`.
struct OffsetTime {
  std::chrono::nanoseconds time{};  ///< Since midnight.
  std::chrono::seconds offset{};

  bool operator==(const OffsetTime&) const = default;
};

/// A `java.time.OffsetDateTime`.
struct OffsetDateTime {
  LocalDateTime local;
  std::chrono::seconds offset{};

  Instant to_instant() const;
  bool operator==(const OffsetDateTime&) const = default;
};

/// A `java.time.ZonedDateTime`. Kryo does not write its offset, which the JVM takes from the zone's rules.
struct ZonedDateTime {
  LocalDateTime local;
  std::string zone = "Z";  ///< `getZone().getId()`, such as `Europe/Oslo` or `+02:00`.

  bool operator==(const ZonedDateTime&) const = default;
};

/// A `java.time.Year`.
struct Year {
  std::int32_t value = 1970;

  auto operator<=>(const Year&) const = default;
};

/// A `java.time.YearMonth`.
struct YearMonth {
  std::int32_t year = 1970;
  std::int32_t month = 1;

  auto operator<=>(const YearMonth&) const = default;
};

/// A `java.time.MonthDay`.
struct MonthDay {
  std::int32_t month = 1;
  std::int32_t day = 1;

  auto operator<=>(const MonthDay&) const = default;
};

/// A `java.time.Period`.
struct Period {
  std::int32_t years = 0;
  std::int32_t months = 0;
  std::int32_t days = 0;

  bool operator==(const Period&) const = default;
};

}  // namespace kryopp
