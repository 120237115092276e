#pragma once

#include <compare>
#include <cstdint>

namespace kryopp {

/// A `java.time.Instant` over its whole range. A `std::chrono::sys_time` serves too, within its own.
struct Instant {
  std::int64_t seconds = 0;  ///< Since 1970.
  std::int32_t nanos = 0;    ///< From 0 to 999,999,999.

  auto operator<=>(const Instant&) const = default;
};

namespace detail {
struct EpochMillis {
  static std::int64_t get(const Instant& instant);
  static void set(Instant& instant, std::int64_t millis);
};
}  // namespace detail

/// `toEpochMilli()` and `ofEpochMilli()`, for a step of a custom layout.
inline constexpr detail::EpochMillis epoch_millis{};

}  // namespace kryopp
