#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <string_view>

namespace kryopp {

using Bytes = std::span<const std::uint8_t>;

/// A view of bytes that are held as text, as most network clients hand them over.
inline Bytes bytes_of(std::string_view text) noexcept {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// Where an `Input` or a reader gets its bytes. It is asked only for bytes that a value still needs.
class Source {
 public:
  virtual ~Source() = default;

  /// Waits for at least one byte, and returns how many it stored: 0 only at the end.
  virtual std::size_t read(std::span<std::uint8_t> into) = 0;
};

/// Where an `Output` or a writer puts its bytes.
class Sink {
 public:
  virtual ~Sink() = default;

  /// Takes all the bytes, or throws.
  virtual void write(Bytes bytes) = 0;
  virtual void flush() {}
};

/// Reads a stream that was opened in binary mode.
class StreamSource final : public Source {
 public:
  explicit StreamSource(std::istream& stream);
  std::size_t read(std::span<std::uint8_t> into) override;

 private:
  std::istream* stream_;
};

/// Writes to a stream that was opened in binary mode.
class StreamSink final : public Sink {
 public:
  explicit StreamSink(std::ostream& stream) : stream_(&stream) {}
  void write(Bytes bytes) override;
  void flush() override;

 private:
  std::ostream* stream_;
};

}  // namespace kryopp
