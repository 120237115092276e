#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "files/input_splits.hpp"

namespace kryopp::detail {

/// Splits of one input that follow one another, and are enough work for a thread to take at once.
struct SplitBatch {
  std::size_t input = 0;        ///< Its index.
  std::size_t first_split = 0;  ///< The index among those of all inputs.
  bool ends_input = false;
  std::vector<InputSplit> splits;  ///< None if the input has none.
};

/// Hands out the splits of inputs in order. It holds those of one input only, as a shuffle has one for each
/// pair of a map task and a reducer.
class SplitQueue {
 public:
  /// `files` must outlive this object.
  SplitQueue(const RecordFiles& files, std::vector<InputSplit> inputs)
      : files_(files), inputs_(std::move(inputs)) {}

  const std::vector<InputSplit>& inputs() const { return inputs_; }
  bool has_begun() const { return next_input_ > 0; }
  /// An upper bound.
  std::size_t most_batches() const;
  std::optional<SplitBatch> next();

 private:
  const RecordFiles& files_;
  std::vector<InputSplit> inputs_;
  std::size_t next_input_ = 0;
  std::vector<InputSplit> splits_;
  std::size_t next_split_ = 0;
  std::size_t given_ = 0;
};

}  // namespace kryopp::detail
