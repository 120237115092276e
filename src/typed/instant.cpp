#include <kryopp/instant.hpp>

#include <kryopp/detail/typed/durations.hpp>
#include <kryopp/detail/typed/runtime.hpp>

#include "runtime/clock_fields.hpp"
#include "wire/message.hpp"

namespace kryopp {
namespace {

constexpr std::int32_t millis_per_second = 1000;

std::string described(Instant instant) {
  return detail::concat("the instant of ", instant.seconds, " s and ", instant.nanos, " ns");
}

}  // namespace

std::int64_t detail::EpochMillis::get(const Instant& instant) {
  __extension__ const auto millis =
      __int128{instant.seconds} * millis_per_second + instant.nanos / detail::nanos_per_milli;
  if (millis != static_cast<std::int64_t>(millis)) {
    throw Error(ErrorKind::bad_value, described(instant) + " does not fit a long of milliseconds");
  }
  return static_cast<std::int64_t>(millis);
}

void detail::EpochMillis::set(Instant& instant, std::int64_t millis) {
  instant.seconds = detail::floor_divide(millis, millis_per_second);
  instant.nanos =
      static_cast<std::int32_t>(detail::floor_modulo(millis, millis_per_second) * detail::nanos_per_milli);
}

void detail::fail_invalid_instant(Instant instant, ErrorKind kind) {
  throw Error(kind, described(instant) + " is out of Java's range",
              kind == ErrorKind::damaged ? check_the_setup : "Keep the nanoseconds from 0 to 999,999,999.");
}

void detail::fail_unfit_instant(Instant instant) {
  throw Error(ErrorKind::mismatch,
              concat("a time of ", instant.seconds, " s and ", instant.nanos,
                     " ns is too far or too fine for its std::chrono type"),
              "Use another unit, or kryopp's Instant, LocalDateTime or Duration, which hold every value.");
}

}  // namespace kryopp
