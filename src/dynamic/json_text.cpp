#include "dynamic/json_text.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "model/node.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t piece_size = std::size_t{64} << 10;
constexpr std::size_t longest_whole_line = std::size_t{4} << 20;

constexpr auto plain_bytes = [] {
  std::array<bool, 256> plain{};
  for (std::size_t c = 0x20; c < 0x7f; ++c) plain[c] = c != '"' && c != '\\';
  return plain;
}();

constexpr auto is_plain = [](char c) { return plain_bytes[static_cast<std::uint8_t>(c)]; };

}  // namespace

void JsonText::drain(std::size_t count) {
  if (count == 0) return;
  sink_.write(bytes_of({buffer_.data(), count}));
  std::copy(buffer_.data() + count, buffer_.data() + size_, buffer_.data());
  size_ -= count;
  drained_ += count;
}

void JsonText::make_room(std::size_t count) {
  if (buffer_.size() >= piece_size) drain(line_size() > longest_whole_line ? size_ : size_ - line_size());
  if (buffer_.size() - size_ < count)
    buffer_.resize(std::max({size_ + count, buffer_.size() * 2, std::size_t{256}}));
}

void JsonText::drop_line() {
  if (line_start_ >= drained_) {
    size_ = line_start_ - drained_;
  } else {
    end_line();
  }
}

void JsonText::flush() {
  drain(size_);
  sink_.flush();
}

std::optional<std::string_view> JsonText::line() const {
  if (line_start_ < drained_) return std::nullopt;
  return std::string_view(buffer_.data() + size_ - line_size(), line_size());
}

template <class T>
void JsonText::real(T value) {
  if (std::isnan(value)) return raw("\"NaN\"");
  if (std::isinf(value)) return raw(value < 0 ? "\"-Infinity\"" : "\"Infinity\"");
  char* start = room(longest_number);
  const std::string_view digits(start, std::to_chars(start, start + longest_number, value).ptr);
  size_ += digits.size();
  // Without a point, many readers would make an integer of it, and lose a zero's sign.
  if (digits.find_first_of(".e") == std::string_view::npos) raw(".0");
}

void JsonText::primitive(Value value) {
  with_primitive_type(ValueAccess::tag(value), [&]<class T>(T /*zero*/) {
    const T content = ValueAccess::number<T>(value);
    if constexpr (std::is_same_v<T, bool>) {
      raw(content ? "true" : "false");
    } else if constexpr (std::is_same_v<T, char16_t>) {
      std::string text;
      append_unit(text, content);
      string(text);
    } else if constexpr (std::is_floating_point_v<T>) {
      real(content);
    } else {
      integer(content);
    }
  });
}

void JsonText::escape(char32_t unit) {
  switch (unit) {
    case '"': return raw("\\\"");
    case '\\': return raw("\\\\");
    case '\n': return raw("\\n");
    case '\r': return raw("\\r");
    case '\t': return raw("\\t");
    default:
      raw("\\u");
      for (int shift = 12; shift >= 0; shift -= 4) raw("0123456789abcdef"[unit >> shift & 15]);
  }
}

// Besides what JSON demands, the controls from 7f to 9f are escaped: a terminal would act on them.
void JsonText::string(std::string_view text) {
  if (text.size() <= block) {
    char* at = room(block + 2);
    bool is_all_plain = true;
    for (std::size_t i = 0; i < text.size(); ++i) is_all_plain &= is_plain(at[i + 1] = text[i]);
    if (is_all_plain) {
      at[0] = at[text.size() + 1] = '"';
      size_ += text.size() + 2;
      return;
    }
  }
  raw('"');
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, piece_size);
    auto size = static_cast<std::size_t>(std::ranges::find_if_not(piece, is_plain) - piece.begin());
    if (size > 0) {
      raw(piece.substr(0, size));
    } else {
      const CodePoint point = decode(text);
      size = std::max<std::size_t>(point.size, 1);
      if (point.value < 0xa0 || is_surrogate(point.value)) {
        escape(point.size == 0 ? U'\ufffd' : point.value);
      } else {
        raw(text.substr(0, size));
      }
    }
    text.remove_prefix(size);
  }
  raw('"');
}

void JsonText::base64(Bytes bytes) {
  raw('"');
  while (!bytes.empty()) {
    const std::size_t count = std::min<std::size_t>(bytes.size(), 3);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < count; ++i) group |= std::uint32_t{bytes[i]} << (16 - 8 * i);
    char* at = room(4);
    for (std::size_t i = 0; i < 4; ++i)
      at[i] = i <= count ? base64_digits[(group >> (18 - 6 * i)) & 63] : '=';
    size_ += 4;
    bytes = bytes.subspan(count);
  }
  raw('"');
}

}  // namespace kryopp::detail
