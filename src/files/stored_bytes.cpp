#include "files/stored_bytes.hpp"

#include <algorithm>

#include "compression/lookahead.hpp"

namespace kryopp::detail {

std::size_t StoredBytes::read(std::span<std::uint8_t> into) {
  constexpr std::size_t most_kept = std::size_t{2} << 20;
  if (replay_) return hand_over(*replay_, into);
  if (unit_.partition)
    into = into.first(std::min<std::uint64_t>(into.size(), *unit_.stored_size - position_));
  if (into.empty()) return 0;
  const Bytes bytes = into.first(read_files(into));
  position_ += bytes.size();
  if (!unit_.stored_size && position_ <= most_kept)
    start_of_pipe_.insert(start_of_pipe_.end(), bytes.begin(), bytes.end());
  return bytes.size();
}

std::size_t StoredBytes::read_files(std::span<std::uint8_t> into) {
  while (file_ || opened_ < unit_.paths.size()) {
    if (!file_) {
      file_.emplace(unit_.paths[opened_++], unit_.stored_size ? nullptr : before_waiting_);
      if (unit_.offset > 0) file_->seek(unit_.offset);
    }
    if (const std::size_t count = file_->read(into); count > 0) return count;
    file_.reset();
  }
  return 0;
}

void StoredBytes::rewind() {
  if (!unit_.stored_size) replay_ = start_of_pipe_;
  file_.reset();
  opened_ = 0;
  position_ = 0;
}

}  // namespace kryopp::detail
