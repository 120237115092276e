#include <kryopp/instant.hpp>

#include <kryopp/detail/typed/runtime.hpp>

#include "wire/message.hpp"

namespace kryopp {
namespace {

constexpr std::int32_t millis_per_second = 1000;
constexpr std::int32_t nanos_per_milli = 1'000'000;

std::string described(Instant instant) {
  return detail::concat("the instant of ", instant.seconds, " s and ", instant.nanos, " ns");
}

}  // namespace

std::int64_t EpochMillis::get(const Instant& instant) {
  __extension__ const auto millis =
      __int128{instant.seconds} * millis_per_second + instant.nanos / nanos_per_milli;
  if (millis != static_cast<std::int64_t>(millis)) {
    throw Error(ErrorKind::bad_value, described(instant) + " does not fit a long of milliseconds");
  }
  return static_cast<std::int64_t>(millis);
}

void EpochMillis::set(Instant& instant, std::int64_t millis) {
  const auto rest = static_cast<std::int32_t>(millis % millis_per_second);
  instant.seconds = millis / millis_per_second - (rest < 0 ? 1 : 0);
  instant.nanos = (rest < 0 ? rest + millis_per_second : rest) * nanos_per_milli;
}

void detail::fail_invalid_instant(Instant instant, ErrorKind kind) {
  throw Error(kind, described(instant) + " is out of Java's range",
              kind == ErrorKind::damaged ? check_the_setup : "Keep the nanoseconds from 0 to 999,999,999.");
}

void detail::fail_unfit_instant(Instant instant) {
  throw Error(ErrorKind::mismatch, described(instant) + " is too far or too fine for this sys_time",
              "Read it as a kryopp::Instant.");
}

}  // namespace kryopp
