#include "arrow/column_buffer.hpp"

#include <algorithm>
#include <cstdint>
#include <new>
#include <tuple>

#include "wire/message.hpp"

namespace kryopp::detail::arrow {
namespace {

constexpr std::size_t smallest_buffer = 64;
constexpr std::size_t largest_buffer = INT32_MAX;

}  // namespace

void ColumnBuffer::grow(std::size_t count) {
  if (count > largest_buffer - size_) {
    throw Error(ErrorKind::limit,
                "the record has 2 GiB in one column, which is more than Arrow's offsets reach",
                "Read it as values or as JSON.");
  }
  const std::size_t capacity =
      std::clamp(std::max(size_ + count, 2 * capacity_), smallest_buffer, largest_buffer);
  memory_.taken += capacity - capacity_;
  // Up to half of each buffer is spare.
  if (memory_.taken / 2 > memory_.batch_bytes &&
      memory_.taken / 2 - memory_.batch_bytes > memory_.record_bytes) {
    throw Error(ErrorKind::limit, concat("the record's row takes over ", memory_.record_bytes, " bytes"),
                raise_record_limit);
  }
  resize_to(capacity);
}

void ColumnBuffer::resize_to(std::size_t capacity) {
  void* moved = std::realloc(bytes_.get(), capacity);
  if (moved == nullptr) throw std::bad_alloc();
  std::ignore = bytes_.release();
  bytes_.reset(static_cast<char*>(moved));
  capacity_ = capacity;
}

OwnedBytes ColumnBuffer::take(std::size_t count) {
  resize_to(std::max(count, smallest_buffer));
  size_ = capacity_ = 0;
  return std::move(bytes_);
}

}  // namespace kryopp::detail::arrow
