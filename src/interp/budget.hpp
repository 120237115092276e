#pragma once

#include <cstddef>

#include <kryopp/error.hpp>

#include "wire/message.hpp"

namespace kryopp::detail::interp {

/// They stop code that never ends. A registrator of a thousand classes needs a hundredth of each.
struct RunLimits {
  std::size_t steps =
      20'000'000;  ///< An instruction is one, and other work counts by the time that it takes.
  std::size_t memory = 128 << 20;  ///< Nothing is freed during a run, so this bounds all that it allocates.
  std::size_t depth = 1000;        ///< Of calls within calls.
};

class Budget {
 public:
  explicit Budget(const RunLimits& limits) : limits_(limits) {}

  void spend(std::size_t steps) {
    steps_ += steps;
    if (steps_ > limits_.steps) fail(concat("takes over ", limits_.steps, " steps"));
  }
  void allocate(std::size_t bytes) {
    memory_ += bytes;
    if (memory_ > limits_.memory) fail(concat("takes over ", limits_.memory, " bytes of memory"));
  }
  void restart(const RunLimits& limits) { *this = Budget(limits); }
  RunLimits& limits() { return limits_; }
  std::size_t steps() const { return steps_; }
  void check_depth(std::size_t depth) const {
    if (depth > limits_.depth) fail(concat("nests over ", limits_.depth, " calls"));
  }

 private:
  [[noreturn]] static void fail(const std::string& problem) { throw Error(ErrorKind::limit, problem); }

  RunLimits limits_;
  std::size_t steps_ = 0;
  std::size_t memory_ = 0;
};

}  // namespace kryopp::detail::interp
