#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/detail/wire/compiler.hpp>
#include <kryopp/detail/wire/guarded_sink.hpp>
#include <kryopp/value.hpp>

namespace kryopp::detail {

inline constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// JSON's tokens, into a buffer that a sink drains. A line goes to the sink whole, unless it is long.
class JsonText {
 public:
  explicit JsonText(Sink& sink) : sink_(&sink) {}

  void raw(std::string_view text) {
    std::ranges::copy(text, room(text.size()));
    size_ += text.size();
  }
  void raw(char c) {
    *room(1) = c;
    ++size_;
  }

  /// The same for a text that `padded` gave, in whole blocks.
  KRYOPP_INLINE void raw_padded(const char* text, std::size_t size) {
    char* at = room(size + block);
    for (std::size_t done = 0; done < size; done += block) std::memcpy(at + done, text + done, block);
    size_ += size;
  }
  static std::string padded(std::string text) { return text.append(block, '\0'); }

  /// A boolean, a number or a char.
  void primitive(Value value);
  KRYOPP_INLINE void integer(std::int64_t value) {
    char* start = room(longest_number);
    size_ += static_cast<std::size_t>(std::to_chars(start, start + longest_number, value).ptr - start);
  }
  void string(std::string_view text);
  void base64(Bytes bytes);

  void end_line() {
    raw('\n');
    line_start_ = position();
  }
  /// Takes back the current line, as far as the sink has not got it.
  void drop_line();
  std::uint64_t line_size() const { return position() - line_start_; }
  /// The current line so far, unless the sink has got some of it.
  std::optional<std::string_view> line() const;
  void flush();

 private:
  static constexpr std::size_t block = 32;
  static constexpr std::size_t longest_number = 32;

  /// `count` is small: longer texts go in pieces.
  char* room(std::size_t count) {
    if (buffer_.size() - size_ < count) [[unlikely]] {
      make_room(count);
    }
    return buffer_.data() + size_;
  }

  std::uint64_t position() const { return drained_ + size_; }
  void make_room(std::size_t count);
  void drain(std::size_t count);
  void escape(char32_t unit);
  template <class T>
  void real(T value);

  GuardedSink sink_;
  std::vector<char> buffer_;
  std::size_t size_ = 0;
  std::uint64_t drained_ = 0;
  std::uint64_t line_start_ = 0;
};

}  // namespace kryopp::detail
