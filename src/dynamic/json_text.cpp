#include "dynamic/json_text.hpp"

#include <charconv>
#include <cmath>
#include <string>

#include "model/node.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t piece_size = std::size_t{64} << 10;
constexpr std::size_t longest_whole_line = std::size_t{4} << 20;

constexpr auto is_plain_byte = [](char c) { return c >= ' ' && c < 0x7f && c != '"' && c != '\\'; };

constexpr std::uint32_t eight_digits = 100'000'000;

// The digits of a number below that, a byte each and the first lowest. All lanes are divided at once.
KRYOPP_INLINE std::uint64_t digits_of(std::uint32_t number) {
  const std::uint64_t fours = number / 10'000 | std::uint64_t{number % 10'000} << 32;
  const std::uint64_t hundreds = (fours * 10'486 >> 20) & 0x0000007f0000007f;
  const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const std::uint64_t tens = (twos * 103 >> 10) & 0x000f000f000f000f;
  return tens | (twos - 10 * tens) << 8;
}

// These two may write up to 8 bytes past the end that they give. `to_chars` would branch on each digit.
KRYOPP_INLINE char* put_digits(char* at, std::uint64_t digits, int count) {
  store(at, digits + 0x3030303030303030);
  return at + count;
}

KRYOPP_INLINE char* put_unsigned(char* at, std::uint64_t number) {
  const std::uint64_t upper = number / eight_digits;
  const std::uint64_t leading = upper == 0 ? number : upper < eight_digits ? upper : upper / eight_digits;
  const std::uint64_t digits = digits_of(static_cast<std::uint32_t>(leading));
  const int zeros = std::countr_zero(digits | std::uint64_t{1} << 56) / 8;
  at = put_digits(at, digits >> 8 * zeros, 8 - zeros);
  if (upper >= eight_digits)
    at = put_digits(at, digits_of(static_cast<std::uint32_t>(upper % eight_digits)), 8);
  return upper == 0 ? at : put_digits(at, digits_of(static_cast<std::uint32_t>(number % eight_digits)), 8);
}

}  // namespace

void JsonText::drain(std::size_t count) {
  if (count == 0) return;
  sink_.write(bytes_of({buffer_.data(), count}));
  at_ = std::copy(buffer_.data() + count, at_, buffer_.data());
  drained_ += count;
}

void JsonText::make_room(std::size_t count) {
  const bool is_long = line_size() > longest_whole_line;
  if (is_long && is_held_) throw Oversized();
  if (buffer_.size() >= piece_size) drain(is_long ? buffered() : whole_lines());
  const std::size_t used = buffered();
  if (buffer_.size() - used <= count)
    buffer_.resize(std::max({used + count + 1, buffer_.size() * 2, std::size_t{256}}));
  at_ = buffer_.data() + used;
  end_ = buffer_.data() + buffer_.size();
}

void JsonText::drop_line() { line_start_ >= drained_ ? shorten_line(0) : end_line(); }

void JsonText::flush() {
  drain(whole_lines());
  sink_.flush();
}

void JsonText::repeat(std::size_t offset, std::size_t size) {
  char* at = room(size);
  copy_text(at, {at - line_size() + offset, size});
  at_ = at + size;
}

void JsonText::integer(std::int64_t value) {
  char* at = room(longest_number);
  *at = '-';
  const auto bits = static_cast<std::uint64_t>(value);
  at_ = put_unsigned(at + static_cast<int>(value < 0), value < 0 ? 0 - bits : bits);
}

// Prices and measurements have few digits, and `to_chars` takes longer over one than over the rest of its
// object. A decimal of up to 15 digits is the only one that reads as its double, and so the shortest.
KRYOPP_INLINE bool JsonText::short_decimal(double value) {
  constexpr std::uint32_t scale = 1'000'000;
  const double size = std::abs(value);
  if (!(size < 1e9) || (size < 0.01 && size != 0)) return false;
  const auto scaled = static_cast<std::int64_t>(size * (2 * scale) + 1) / 2;
  const auto fraction = static_cast<std::uint32_t>(scaled % scale);
  // A large whole number may be shorter with an exponent.
  if (static_cast<double>(scaled) / scale != size || (fraction == 0 && size >= 1e5)) return false;
  char* at = room(longest_number);
  *at = '-';
  at += static_cast<int>(std::signbit(value));
  at = put_unsigned(at, static_cast<std::uint64_t>(scaled / scale));
  *at++ = '.';
  const std::uint64_t digits = digits_of(fraction * (eight_digits / scale));
  at_ = put_digits(at, digits, 8 - std::countl_zero(digits | 1) / 8);
  return true;
}

template <class T>
void JsonText::real(T value) {
  if (std::is_same_v<T, double> && short_decimal(value)) return;
  if (std::isnan(value)) return raw("\"NaN\"");
  if (std::isinf(value)) return raw(value < 0 ? "\"-Infinity\"" : "\"Infinity\"");
  char* start = room(longest_number);
  at_ = std::to_chars(start, start + longest_number, value).ptr;
  // Without a point, many readers would make an integer of it, and lose a zero's sign.
  if (value == std::trunc(value) && std::find(start, at_, 'e') == at_) raw(".0");
}

template void JsonText::real(float value);
template void JsonText::real(double value);

void JsonText::character(char16_t unit) {
  std::string text;
  append_unit(text, unit);
  string(text);
}

void JsonText::primitive(Value value) {
  with_primitive_type(ValueAccess::tag(value),
                      [&]<class T>(T /*zero*/) { number(ValueAccess::number<T>(value)); });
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
void JsonText::any_string(std::string_view text) {
  raw('"');
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, piece_size);
    std::size_t size = 0;
    while (size + sizeof(Block) <= piece.size() && is_plain(load<Block>(piece.data() + size)))
      size += sizeof(Block);
    const bool is_rest_plain = size > 0 && size + sizeof(Block) > piece.size() &&
                               is_plain(load<Block>(&piece.back() + 1 - sizeof(Block)));
    size = is_rest_plain
               ? piece.size()
               : static_cast<std::size_t>(std::find_if_not(piece.begin() + size, piece.end(), is_plain_byte) -
                                          piece.begin());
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
    at_ = at + 4;
    bytes = bytes.subspan(count);
  }
  raw('"');
}

}  // namespace kryopp::detail
