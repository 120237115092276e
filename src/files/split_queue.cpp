#include "files/split_queue.hpp"

namespace kryopp::detail {
namespace {

constexpr std::uint64_t batch_bytes = 256 << 10;
// Opening a split takes as long as reading this many bytes.
constexpr std::uint64_t split_cost = 1 << 10;

}  // namespace

std::size_t SplitQueue::most_batches() const {
  std::size_t most = 0;
  for (const InputSplit& input : inputs_)
    most += input.index_path.empty() ? 1 : 1 + input.stored_size.value_or(0) / split_cost;
  return most;
}

std::optional<SplitBatch> SplitQueue::next() {
  if (next_split_ == splits_.size()) {
    if (next_input_ == inputs_.size()) return std::nullopt;
    splits_ = splits_of(inputs_[next_input_++], files_);
    next_split_ = 0;
  }
  SplitBatch batch{next_input_ - 1, given_, false, {}};
  for (std::uint64_t bytes = 0; bytes < batch_bytes && next_split_ < splits_.size(); ++given_)
    bytes +=
        split_cost + batch.splits.emplace_back(std::move(splits_[next_split_++])).stored_size.value_or(0);
  batch.ends_input = next_split_ == splits_.size();
  return batch;
}

}  // namespace kryopp::detail
