#include "wire/unicode.hpp"

#include <algorithm>
#include <array>

namespace kryopp::detail {

std::uint8_t* encode(std::uint8_t* at, char32_t value) {
  const std::size_t size = encoded_size(value);
  const char32_t lead_mark = size == 1 ? 0 : 0xf00U >> size;
  for (std::size_t i = size - 1; i > 0; --i, value >>= 6) {
    at[i] = static_cast<std::uint8_t>(0x80 | (value & 0x3f));
  }
  at[0] = static_cast<std::uint8_t>(lead_mark | value);
  return at + size;
}

void append_unit(std::string& text, char32_t unit) {
  constexpr std::size_t surrogate_size = 3;
  if (unit >= 0xdc00 && unit <= 0xdfff && text.size() >= surrogate_size) {
    const char32_t high = decode(std::string_view(text).substr(text.size() - surrogate_size)).value;
    if (high >= 0xd800 && high < 0xdc00) {
      text.resize(text.size() - surrogate_size);
      unit = 0x10000 + ((high - 0xd800) << 10) + (unit - 0xdc00);
    }
  }
  std::array<std::uint8_t, 4> bytes{};
  text += text_of(bytes.data(), static_cast<std::size_t>(encode(bytes.data(), unit) - bytes.data()));
}

bool append_units(std::string& text, std::string_view units) {
  while (!units.empty()) {
    const std::size_t ascii = ascii_prefix(units);
    text += units.substr(0, ascii);
    units.remove_prefix(ascii);
    if (units.empty()) break;
    const CodePoint unit = decode_leniently(units);
    if (unit.size == 0 || unit.size == 4) return false;
    append_unit(text, unit.value);
    units.remove_prefix(unit.size);
  }
  return true;
}

std::u16string utf16_of(std::string_view text) {
  std::u16string units;
  while (!text.empty()) {
    const CodePoint point = decode_leniently(text);
    if (point.value > 0xffff) units += static_cast<char16_t>(high_surrogate(point.value));
    units += static_cast<char16_t>(point.value > 0xffff ? low_surrogate(point.value) : point.value);
    text.remove_prefix(std::max<std::size_t>(point.size, 1));
  }
  return units;
}

std::string modified_utf8(std::string_view text) {
  if (ascii_prefix(text) == text.size() && text.find('\0') == std::string_view::npos)
    return std::string(text);
  std::string bytes;
  for (const char16_t unit : utf16_of(text)) {
    std::array<std::uint8_t, 4> encoded{0xc0, 0x80};
    bytes.append(encoded.data(), unit == 0 ? encoded.data() + 2 : encode(encoded.data(), unit));
  }
  return bytes;
}

}  // namespace kryopp::detail
