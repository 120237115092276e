#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

#include <kryopp/detail/wire/compiler.hpp>

namespace kryopp::detail {

/// A vector of plain data for the codecs' inner loops. Its `push` is always inlined, and it grows by
/// `realloc`, which moves a large block without a second copy in memory.
template <class T>
class Stack {
 public:
  Stack() = default;
  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;
  ~Stack() { release(); }

  KRYOPP_INLINE bool empty() const { return end_ == begin_; }
  KRYOPP_INLINE bool is_full() const { return end_ == limit_; }
  KRYOPP_INLINE std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
  KRYOPP_INLINE T* begin() const { return begin_; }
  KRYOPP_INLINE T* end() const { return end_; }
  KRYOPP_INLINE T& top() const { return end_[-1]; }
  KRYOPP_INLINE T& operator[](std::size_t index) const { return begin_[index]; }

  /// This may move all the entries.
  KRYOPP_INLINE T& push(T value) {
    if (is_full()) [[unlikely]] {
      grow();
    }
    return *::new (static_cast<void*>(end_++)) T(value);
  }
  KRYOPP_INLINE void pop() { --end_; }
  /// The size must not be larger than it is.
  KRYOPP_INLINE void truncate(std::size_t size) { end_ = begin_ + size; }
  KRYOPP_INLINE void clear() { end_ = begin_; }
  /// Clears it, and frees its memory.
  void release() {
    std::free(static_cast<void*>(begin_));
    begin_ = end_ = limit_ = nullptr;
  }

 private:
  KRYOPP_COLD void grow() {
    static_assert(std::is_trivially_copyable_v<T> && std::is_trivially_destructible_v<T>);
    const std::size_t used = size();
    const std::size_t room = std::max<std::size_t>(16, 2 * used);
    // NOLINTNEXTLINE(bugprone-sizeof-expression,bugprone-multi-level-implicit-pointer-conversion)
    void* larger = std::realloc(static_cast<void*>(begin_), room * sizeof(T));
    if (larger == nullptr) throw std::bad_alloc();
    begin_ = static_cast<T*>(larger);
    end_ = begin_ + used;
    limit_ = begin_ + room;
  }

  T* begin_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
};

}  // namespace kryopp::detail
