#pragma once

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

#include <kryopp/detail/wire/compiler.hpp>

namespace kryopp::detail::arrow {

/// What the buffers of one batch have taken. Shared objects are repeated, so a few bytes can ask for any
/// amount.
struct BatchMemory {
  std::size_t batch_bytes;
  std::size_t record_bytes;
  std::size_t taken = 0;
};

struct FreeBytes {
  void operator()(char* bytes) const { std::free(bytes); }
};
using OwnedBytes = std::unique_ptr<char, FreeBytes>;

/// One of an Arrow array's buffers, while it is filled. It stays within the reach of a 32-bit offset.
class ColumnBuffer {
 public:
  explicit ColumnBuffer(BatchMemory& memory) : memory_(memory) {}

  KRYOPP_INLINE std::size_t size() const { return size_; }
  KRYOPP_INLINE char* data() const { return bytes_.get(); }

  /// Gives the room for that many more bytes.
  KRYOPP_INLINE char* extend(std::size_t count) {
    if (count > capacity_ - size_) [[unlikely]] {
      grow(count);
    }
    return data() + std::exchange(size_, size_ + count);
  }
  template <class T>
  KRYOPP_INLINE void push(T value) {
    std::memcpy(extend(sizeof value), &value, sizeof value);
  }

  /// The first `count` bytes, and never null. The buffer is then empty.
  OwnedBytes take(std::size_t count);
  OwnedBytes take() { return take(size_); }

 private:
  KRYOPP_COLD void grow(std::size_t count);
  void resize_to(std::size_t capacity);

  BatchMemory& memory_;
  OwnedBytes bytes_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace kryopp::detail::arrow
