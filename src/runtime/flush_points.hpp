#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

#include <kryopp/detail/wire/compiler.hpp>

namespace kryopp::detail {

/// Where the JVM's `Output` would flush its stream: when a number does not fit its buffer, when other bytes
/// fill it, and when a serializer asks, as chill's do after each element. Most codecs end a block there.
class FlushPoints {
 public:
  explicit FlushPoints(std::size_t buffer_size) : buffer_size_(buffer_size) {}

  /// The stream has grown to `end`, by units of this size that are not split.
  KRYOPP_INLINE void take(std::uint64_t end, std::uint64_t unit) {
    if (end - flushed_ > buffer_size_) [[unlikely]] {
      fill(end, unit);
    }
    taken_ = end;
  }
  KRYOPP_INLINE void take_whole(std::uint64_t end) {
    take(end, end - taken_ <= longest_number ? end - taken_ : 1);
  }

  std::uint64_t buffer_end() const { return flushed_ + buffer_size_; }

  void flush() {
    if (taken_ > flushed_) points.push_back(flushed_ = taken_);
  }

  /// Offsets in the stream, for the user to take from the front.
  std::deque<std::uint64_t> points;

 private:
  static constexpr std::uint64_t longest_number = 9;

  KRYOPP_NOINLINE void fill(std::uint64_t end, std::uint64_t unit) {
    while (end - flushed_ > buffer_size_) {
      taken_ += (flushed_ + buffer_size_ - taken_) / unit * unit;
      flush();
    }
  }

  std::size_t buffer_size_;
  std::uint64_t flushed_ = 0;
  std::uint64_t taken_ = 0;
};

}  // namespace kryopp::detail
