#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "files/split_reader.hpp"
#include "runtime/byte_observer.hpp"

namespace kryopp::detail {

/// A split, and what the profiler found in it.
struct ProfiledSplit {
  std::size_t index;  ///< Among those of the inputs.
  InputSplit split;
  SplitSummary summary = {};
  Serialization serialization = Serialization::kryo;
};

/// Records of a split that follow one another: all of a small split, or a part of a large one.
struct Window {
  RestartPoint restart = {};
  std::uint64_t first_record = 1;
  std::uint64_t records = 0;
  std::uint64_t bytes = 0;
  std::shared_ptr<const ProfiledSplit> split = {};
  double key = 0;
  /// More for large records, which tend to differ from the others, so that a sample seldom misses them.
  double extra_weight = 0;

  double weight() const { return static_cast<double>(std::max<std::uint64_t>(bytes, 1)) + extra_weight; }
};

/// A sample of the input's windows in bounded memory, by Duffield, Lund and Thorup's priority sampling: each
/// window's key is a number between 0 and 1 over its weight, and the lowest keys are kept. Any number of the
/// first ones is a sample too, and the order in which they are added does not matter.
class WindowSample {
 public:
  /// It keeps windows for this budget.
  explicit WindowSample(std::uint64_t most_bytes) : most_bytes_(std::max<std::uint64_t>(most_bytes, 1)) {}

  /// Enough for a codec to compress a window about as well as its whole split, unless the budget is small.
  std::uint64_t window_bytes(BlockCodec codec) const {
    return std::min<std::uint64_t>(codec == BlockCodec::zstd ? 1 << 20 : 1 << 18, 1 + most_bytes_ / 8);
  }
  void add(const ProfiledSplit& split, std::vector<Window> windows);
  /// After the last `add`.
  void finish() { prune(); }

  std::uint64_t most_bytes() const { return most_bytes_; }
  /// By key.
  const std::vector<Window>& windows() const { return windows_; }
  /// Of all windows, kept or not.
  std::uint64_t total_bytes() const { return total_bytes_; }
  /// How many of the first windows it takes to spend a budget, or all that are kept.
  std::size_t count_for(std::uint64_t budget) const;
  /// A window among the first `count` stands for at least this much weight. It is 0 if they are all the
  /// input.
  double least_weight(std::size_t count) const;

 private:
  void prune();

  std::uint64_t most_bytes_;
  std::uint64_t total_bytes_ = 0;
  std::vector<Window> windows_;
  std::size_t pruned_size_ = 0;
  double lowest_dropped_key_ = std::numeric_limits<double>::infinity();
};

}  // namespace kryopp::detail
