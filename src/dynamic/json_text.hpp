#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <kryopp/detail/wire/compiler.hpp>
#include <kryopp/detail/wire/guarded_sink.hpp>
#include <kryopp/value.hpp>

#include "wire/short_copy.hpp"

namespace kryopp::detail {

inline constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// JSON's tokens, into a buffer that a sink drains. A line goes to the sink whole, unless it is long.
class JsonText {
 public:
  /// JSON that is made once and written often. It has spare bytes, so that it is copied in whole blocks.
  class Prepared {
   public:
    explicit Prepared(std::string text = {})
        : size_(text.size()), padded_(std::move(text.append(block, '\0'))) {}

   private:
    friend class JsonText;
    std::size_t size_;
    std::string padded_;
  };

  explicit JsonText(Sink& sink) : sink_(&sink) {}

  KRYOPP_INLINE void raw(std::string_view text) {
    std::memcpy(room(text.size()), text.data(), text.size());
    at_ += text.size();
  }
  KRYOPP_INLINE void raw(char c) {
    char* at = room(1);
    *at = c;
    at_ = at + 1;
  }
  KRYOPP_INLINE void raw(const Prepared& text) {
    const std::size_t size = text.size_;
    const char* from = text.padded_.data();
    char* at = room(size + block);
    std::memcpy(at, from, block);
    for (std::size_t done = block; done < size; done += block) std::memcpy(at + done, from + done, block);
    at_ = at + size;
  }
  /// A part of the current line, all of which must still be here.
  void repeat(std::size_t offset, std::size_t size);

  /// A boolean, a number or a char.
  void primitive(Value value);
  template <class T>
  KRYOPP_INLINE void number(T value) {
    if constexpr (std::is_same_v<T, bool>) {
      value ? raw("true") : raw("false");
    } else if constexpr (std::is_same_v<T, char16_t>) {
      character(value);
    } else if constexpr (std::is_floating_point_v<T>) {
      real(value);
    } else {
      integer(value);
    }
  }

  KRYOPP_INLINE void string(std::string_view text) {
    if (ShortText::fits(text.size())) [[likely]] {
      char* at = room(block);
      const ShortText words(text);
      if (is_plain(std::bit_cast<Block>(
              Words{words.words[0], words.words[1], words.words[2], words.words[3]}))) [[likely]] {
        words.copy_to(at + 1);
        at[0] = at[text.size() + 1] = '"';
        at_ = at + text.size() + 2;
        return;
      }
    }
    any_string(text);
  }
  void base64(Bytes bytes);

  KRYOPP_INLINE void end_line() {
    raw('\n');
    line_start_ = position();
  }
  /// While a line is held, one that is too long to keep whole throws `Oversized`.
  void hold_line(bool is_held) { is_held_ = is_held; }
  /// Of a line that the sink has got nothing of.
  void shorten_line(std::uint64_t size) { at_ -= line_size() - size; }
  /// Takes back the current line, as far as the sink has not got it.
  void drop_line();
  KRYOPP_INLINE std::uint64_t line_size() const { return position() - line_start_; }
  /// Gives the sink all whole lines.
  void flush();

 private:
  using Block [[gnu::vector_size(16)]] = std::uint8_t;
  using Words [[gnu::vector_size(16)]] = std::uint32_t;

  static constexpr std::size_t block = 32;
  static constexpr std::size_t longest_number = 32;

  /// Whether all the bytes stand for themselves in a string.
  KRYOPP_INLINE static bool is_plain(Block bytes) {
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>((bytes - ' ' >= 0x7f - ' ') |
                                                                    (bytes == '"') | (bytes == '\\'));
    return (halves[0] | halves[1]) == 0;
  }

  /// `count` is small: longer texts go in pieces.
  KRYOPP_INLINE char* room(std::size_t count) {
    if (static_cast<std::size_t>(end_ - at_) <= count) [[unlikely]] {
      make_room(count);
    }
    return at_;
  }

  KRYOPP_INLINE std::size_t buffered() const { return static_cast<std::size_t>(at_ - buffer_.data()); }
  KRYOPP_INLINE std::uint64_t position() const { return drained_ + buffered(); }
  std::size_t whole_lines() const { return std::max(line_start_, drained_) - drained_; }
  void make_room(std::size_t count);
  void drain(std::size_t count);
  void any_string(std::string_view text);
  void escape(char32_t unit);
  void character(char16_t unit);
  bool short_decimal(double value);
  void integer(std::int64_t value);
  template <class T>
  void real(T value);

  GuardedSink sink_;
  std::vector<char> buffer_;
  char* at_ = nullptr;
  char* end_ = nullptr;
  std::uint64_t drained_ = 0;
  std::uint64_t line_start_ = 0;
  bool is_held_ = false;
};

}  // namespace kryopp::detail
