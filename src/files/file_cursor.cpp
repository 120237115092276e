#include "files/file_cursor.hpp"

namespace kryopp::detail {

const SplitRecord* FileCursor::next() {
  for (; is_open_ || open_next_split(); is_open_ = false) {
    if (const SplitRecord* record = reader.next()) return record;
  }
  return nullptr;
}

bool FileCursor::open_next_split() {
  while (next_split_ == splits_.size()) {
    std::optional<SplitBatch> batch = queue.next();
    if (!batch) return false;
    reader.close();
    splits_ = std::move(batch->splits);
    next_split_ = 0;
  }
  reader.open(splits_[next_split_++]);
  return is_open_ = true;
}

}  // namespace kryopp::detail
