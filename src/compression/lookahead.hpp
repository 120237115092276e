#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <kryopp/detail/wire/numbers.hpp>
#include <kryopp/stream.hpp>

namespace kryopp::detail {

/// A source whose next bytes can be looked at before they are read.
class Lookahead final : public Source {
 public:
  explicit Lookahead(Source& source) : source_(source) {}

  /// At least `count` bytes, or all that are left. They last until the next `peek`. Memory grows as they
  /// arrive, so `count` may be a claim of the input.
  Bytes peek(std::size_t count);
  /// Waits for no byte beyond the first that differs.
  bool starts_with(std::string_view signature);
  bool at_end() { return peek(1).empty(); }
  /// Passes over bytes that have been looked at.
  void skip(std::size_t count);
  std::size_t read(std::span<std::uint8_t> into) override;

  /// Bytes read or skipped so far.
  std::uint64_t position() const { return position_; }

 private:
  Source& source_;
  std::vector<std::uint8_t> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::uint64_t position_ = 0;
};

/// Moves what fits from the front of `from`, and returns how much that was.
std::size_t hand_over(Bytes& from, std::span<std::uint8_t> into);

struct BytesSource final : Source {
  explicit BytesSource(Bytes bytes = {}) : unread(bytes) {}
  std::size_t read(std::span<std::uint8_t> into) override { return hand_over(unread, into); }

  Bytes unread;
};

template <std::unsigned_integral U>
U big_endian_at(Bytes bytes, std::size_t offset) {
  return in_byte_order(load<U>(bytes.data() + offset), false);
}

}  // namespace kryopp::detail
