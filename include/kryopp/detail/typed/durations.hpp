#pragma once

#include <chrono>
#include <cstdint>
#include <ratio>
#include <type_traits>

#include <kryopp/detail/plan/shapes.hpp>
#include <kryopp/detail/wire/compiler.hpp>
#include <kryopp/instant.hpp>

// Between a std::chrono::duration and the seconds and nanoseconds that the JVM counts in.
namespace kryopp::detail {

[[noreturn]] KRYOPP_COLD void fail_unfit_instant(Instant instant);

template <class Unit>
constexpr std::int64_t nanos_per_tick() {
  using InNanos = std::ratio_divide<typename Unit::period, std::nano>;
  static_assert(std::is_integral_v<typename Unit::rep> && InNanos::den == 1,
                "kryopp: a time or a duration must count whole ticks, of a nanosecond or more");
  return InNanos::num;
}

/// Into seconds, rounded down, and nanoseconds.
template <class Unit>
KRYOPP_INLINE Instant split_duration(Unit duration) {
  using std::chrono::seconds;
  static_assert(nanos_per_tick<Unit>() > 0);
  const auto fraction = std::chrono::duration_cast<std::chrono::nanoseconds>(duration % seconds(1)).count();
  return {std::chrono::floor<seconds>(duration).count(),
          static_cast<std::int32_t>(fraction < 0 ? fraction + nanos_per_second : fraction)};
}

/// Throws unless it fits exactly.
template <class Unit>
KRYOPP_INLINE Unit join_duration(Instant parts) {
  using Ticks = typename Unit::rep;
  __extension__ using Wide = __int128;
  constexpr std::int64_t tick = nanos_per_tick<Unit>();
  constexpr bool divides_second = nanos_per_second % tick == 0;
  const Wide nanos = Wide{parts.seconds} * nanos_per_second + parts.nanos;
  // The first form spares the usual units a division of 128 bits.
  const Wide ticks =
      divides_second ? Wide{parts.seconds} * (nanos_per_second / tick) + parts.nanos / tick : nanos / tick;
  const bool is_whole = divides_second ? parts.nanos % tick == 0 : nanos % tick == 0;
  if (!is_whole || ticks != static_cast<Ticks>(ticks)) fail_unfit_instant(parts);
  return Unit(static_cast<Ticks>(ticks));
}

}  // namespace kryopp::detail
