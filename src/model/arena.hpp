#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <vector>

namespace kryopp::detail {

/// Memory for one record's values, released all at once.
class Arena {
 public:
  /// Uninitialised room for `count` objects.
  template <class T>
  T* allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
    const std::size_t size = (count * sizeof(T) + alignment - 1) & ~(alignment - 1);
    if (size > room_) [[unlikely]] {
      add_block(size);
    }
    room_ -= size;
    used_ += size;
    return reinterpret_cast<T*>(blocks_.back().get() + room_);
  }

  Arena() { add_block(0); }

  /// Bytes handed out since the last `clear()`.
  std::size_t used() const { return used_; }

  /// Keeps one block, so that records of a steady size allocate nothing.
  void clear();

 private:
  static constexpr std::size_t alignment = 8;

  void add_block(std::size_t least);

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::size_t block_size_ = 0;
  std::size_t room_ = 0;
  std::size_t used_ = 0;
};

}  // namespace kryopp::detail
