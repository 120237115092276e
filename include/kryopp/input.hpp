#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <kryopp/detail/wire/compiler.hpp>
#include <kryopp/error.hpp>
#include <kryopp/limits.hpp>
#include <kryopp/stream.hpp>
#include <kryopp/wire_format.hpp>

namespace kryopp {

namespace detail {
template <class Format>
class ReadCursor;
}

/// Kryo's `Input`: numbers and strings out of memory or a source. A read that throws consumes nothing.
class Input {
 public:
  /// The bytes are not copied, and must outlive this object.
  Input(Bytes bytes, WireFormat format, const Limits& limits = {}) noexcept;
  /// The source must outlive this object. The buffer grows as far as one value needs, within `limits`.
  Input(Source& source, WireFormat format, const Limits& limits = {});
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  bool read_boolean();
  std::int8_t read_byte();
  std::int16_t read_short();
  char16_t read_char();
  std::int32_t read_int(IntegerForm form);
  std::int64_t read_long(IntegerForm form);
  float read_float();
  double read_double();
  /// Gives UTF-8, with a lone surrogate as its three bytes; `std::nullopt` is Java's null.
  std::optional<std::string> read_string();
  void read_bytes(std::span<std::uint8_t> into);

  /// Whether no byte is left. With a source, this waits for the next byte.
  bool at_end() { return committed_ == end_ && !has_more(); }
  /// Bytes consumed so far.
  std::uint64_t total() const noexcept { return position_of(committed_); }
  /// Starts afresh on other bytes.
  void reset(Bytes bytes) noexcept;
  void reset(Source& source) noexcept;
  WireFormat format() const noexcept { return format_; }

 private:
  template <class Format>
  friend class detail::ReadCursor;

  // A cursor reads ahead of `committed_`, and the bytes in between stay in the buffer. These take its
  // position and return the new one, which differs if the buffer has moved.
  KRYOPP_COLD const std::uint8_t* require(const std::uint8_t* at, std::size_t wanted);
  const std::uint8_t* fill(const std::uint8_t* at, std::size_t wanted);
  const std::uint8_t* make_room(const std::uint8_t* at);
  const std::uint8_t* take_string(const std::uint8_t* at, std::string& text);
  // The text lies in the buffer if the bytes are its UTF-8, and else in `room`.
  const std::uint8_t* take_text(const std::uint8_t* at, std::string& room, std::string_view& text);
  const std::uint8_t* take_flagged_size(const std::uint8_t* at, bool& flag, std::size_t& size);
  const std::uint8_t* take_marked_ascii(const std::uint8_t* at, std::string& text);
  const std::uint8_t* take_units(const std::uint8_t* at, std::size_t units, std::string& room,
                                 std::string_view& text);
  KRYOPP_COLD const std::uint8_t* complete_varint(const std::uint8_t* at, std::size_t longest);
  const std::uint8_t* ensure(const std::uint8_t* at, std::size_t wanted) {
    return static_cast<std::size_t>(end_ - at) >= wanted ? at : require(at, wanted);
  }
  [[noreturn]] void fail(const std::uint8_t* at, ErrorKind kind, std::string_view problem) const;
  KRYOPP_COLD bool has_more();

  std::uint64_t position_of(const std::uint8_t* at) const noexcept {
    return reinterpret_cast<std::uintptr_t>(at) - origin_;
  }

  const std::uint8_t* committed_ = nullptr;
  const std::uint8_t* end_ = nullptr;
  std::uint64_t origin_ = 0;  // The address that the stream's first byte would have.
  WireFormat format_;
  bool keeps_history_ = false;
  Source* source_ = nullptr;
  std::unique_ptr<std::uint8_t[]> buffer_;
  std::size_t capacity_ = 0;
  std::size_t max_value_bytes_;
};

}  // namespace kryopp
