#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/stream.hpp>

namespace kryopp::test {

/// Owned bytes, which a failed comparison prints in hex.
struct Buffer : std::vector<std::uint8_t> {
  Buffer() = default;
  explicit Buffer(Bytes bytes) : vector(bytes.begin(), bytes.end()) {}

  Bytes first(std::size_t count) const { return Bytes(*this).first(count); }
  std::string text() const { return {begin(), end()}; }
};

void PrintTo(const Buffer& buffer, std::ostream* out);
Buffer operator+(Buffer left, const Buffer& right);

/// Pairs of hex digits. Text in single quotes is a short ASCII string: its last byte gets the top bit.
Buffer hex(std::string_view spelling);
std::string repeated(std::string_view text, std::size_t times);

class MemorySink final : public Sink {
 public:
  void write(Bytes bytes) override;
  void flush() override { ++flushes; }

  Buffer received;
  int flushes = 0;
  bool is_full = false;
};

/// Hands over `step` bytes at a time, so that values straddle refills.
class TrickleSource final : public Source {
 public:
  explicit TrickleSource(Bytes bytes, std::size_t step = 1) : bytes_(bytes), step_(step) {}
  std::size_t read(std::span<std::uint8_t> into) override;

  std::size_t handed_over = 0;
  /// How often it was asked at its end, where a socket would have blocked.
  int starved = 0;

 private:
  Buffer bytes_;
  std::size_t step_;
};

}  // namespace kryopp::test
