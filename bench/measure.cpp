#include "measure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace bench {
namespace {

using namespace std::chrono_literals;
using Time = std::chrono::duration<double, std::nano>;

constexpr Time kSlice = 10ms;
constexpr Time kLeastWarmUp = 1600ms;
constexpr Time kMostWarmUp = 15s;
// A JVM has settled when a whole window improves neither direction by this factor.
constexpr Time kWarmUpWindow = 400ms;
constexpr double kImprovement = 0.97;
constexpr int kLeastRounds = 7;
constexpr Time kMostRoundsTime = 30s;

// One direction of one contender.
class Series {
 public:
  Series(Runner& runner, Direction direction) : runner_(runner), direction_(direction) {}

  // Returns the time spent.
  Time run_slice() {
    // This pass refills the caches after the other contenders, and sizes the slice. One that is longer than
    // a slice does not fit the caches, and is the slice itself.
    const Time first_pass = std::max<Time>(runner_.run(direction_, 1), 1us);
    if (first_pass >= kSlice) return passes_.emplace_back(first_pass);
    const double passes = std::ceil(kSlice / first_pass);
    const Time slice = runner_.run(direction_, static_cast<std::int64_t>(passes));
    passes_.push_back(slice / passes);
    return first_pass + slice;
  }

  Time best_pass() const { return passes_.empty() ? Time::max() : std::ranges::min(passes_); }

  Time median_pass() const {
    std::vector<Time> sorted = passes_;
    std::ranges::sort(sorted);
    return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
  }

 private:
  Runner& runner_;
  Direction direction_;
  std::vector<Time> passes_;  // The mean of each slice.
};

struct Timings {
  explicit Timings(Runner& runner) : encode(runner, Direction::kEncode), decode(runner, Direction::kDecode) {}

  Time run_slices() {
    const Time encoding = encode.run_slice();
    return encoding + decode.run_slice();
  }

  Series encode;
  Series decode;
};

// Returns whether the times settled.
bool warm_up(Runner& runner) {
  Timings timings(runner);
  for (Time spent{}; spent < kMostWarmUp;) {
    const Time encode_before = timings.encode.best_pass();
    const Time decode_before = timings.decode.best_pass();
    for (const Time window_end = spent + kWarmUpWindow; spent < window_end;) spent += timings.run_slices();
    const bool improved = timings.encode.best_pass() < kImprovement * encode_before ||
                          timings.decode.best_pass() < kImprovement * decode_before;
    if (spent >= kLeastWarmUp && !improved) return true;
  }
  return false;
}

}  // namespace

std::vector<Result> measure(const Workload& workload, const std::vector<Contender>& contenders, int rounds) {
  // Apart from the warm-up's, so that every contender has the same number of chances.
  std::vector<Timings> timings;
  timings.reserve(contenders.size());
  for (const Contender& contender : contenders) {
    Runner& runner = *contender.runner;
    if (runner.has_jit() && !blaming(contender.codec, [&] { return warm_up(runner); })) {
      fmt::print(stderr, "warning: {} was still getting faster on {}\n", contender.codec, workload.name);
    }
    timings.emplace_back(runner);
  }

  Time spent{};
  for (int round = 0; round < rounds && (round < kLeastRounds || spent < kMostRoundsTime); ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      spent += blaming(contenders[i].codec, [&] { return timings[i].run_slices(); });
    }
  }

  const auto records = static_cast<double>(workload.record_count);
  std::vector<Result> results;
  results.reserve(contenders.size());
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    results.push_back({.workload = workload.name,
                       .codec = contenders[i].codec,
                       .encode_ns = timings[i].encode.best_pass().count() / records,
                       .decode_ns = timings[i].decode.best_pass().count() / records,
                       .encode_median_ns = timings[i].encode.median_pass().count() / records,
                       .decode_median_ns = timings[i].decode.median_pass().count() / records,
                       .bytes = static_cast<double>(contenders[i].bytes.size()) / records});
  }
  return results;
}

}  // namespace bench
