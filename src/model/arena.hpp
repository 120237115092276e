#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <vector>

#include <kryopp/detail/wire/compiler.hpp>

namespace kryopp::detail {

/// Thrown within the library, when a record is too large for one way of reading it and there is another.
struct Oversized {};

/// Memory for one record's values, released all at once.
class Arena {
 public:
  /// Uninitialised room for `count` objects.
  template <class T>
  KRYOPP_INLINE T* allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
    const std::size_t size = (count * sizeof(T) + alignment - 1) & ~(alignment - 1);
    if (size > room_) [[unlikely]] {
      add_block(size);
    }
    room_ -= size;
    return reinterpret_cast<T*>(block_ + room_);
  }

  /// Whether `allocate` would need no new block for this many bytes.
  KRYOPP_INLINE bool has_room(std::size_t bytes) const { return bytes + alignment <= room_; }

  Arena() { add_block(0); }

  /// Bytes handed out since the last `clear()`.
  std::size_t used() const { return given_ - room_; }

  struct Mark {
    std::size_t blocks;
    std::size_t block_size;
    std::size_t room;
    std::size_t given;
  };
  /// With this much room after it, so that going back to it again and again allocates nothing.
  Mark mark(std::size_t room);
  /// Releases all that was handed out after the mark.
  void release_to(const Mark& mark);

  /// Keeps one block, so that records of a steady size allocate nothing.
  void clear();

 private:
  static constexpr std::size_t alignment = 8;

  void add_block(std::size_t least);

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::byte* block_ = nullptr;  // The last, which is handed out from its end.
  std::size_t block_size_ = 0;
  std::size_t room_ = 0;
  std::size_t given_ = 0;  // What is used, and the room.
};

}  // namespace kryopp::detail
