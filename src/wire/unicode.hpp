#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <kryopp/detail/wire/kernels.hpp>

namespace kryopp::detail {

// Text inside kryopp is UTF-8 in which a lone surrogate may stand as three bytes, as Java allows it.

struct CodePoint {
  char32_t value;
  std::size_t size;  ///< 0 if the bytes are invalid or cut short.
};

constexpr bool is_surrogate(char32_t value) { return (value & ~char32_t{0x7ff}) == 0xd800; }
constexpr char32_t high_surrogate(char32_t value) { return 0xd7c0 + (value >> 10); }
constexpr char32_t low_surrogate(char32_t value) { return 0xdc00 + (value & 0x3ff); }

/// The bytes that a sequence with this first byte has; 0 if none starts so.
constexpr std::size_t sequence_size(std::uint8_t lead) {
  if (lead < 0xc0) return lead < 0x80 ? 1 : 0;
  if (lead < 0xf0) return lead < 0xe0 ? 2 : 3;
  return lead < 0xf8 ? 4 : 0;
}

constexpr std::size_t encoded_size(char32_t value) {
  if (value < 0x800) return value < 0x80 ? 1 : 2;
  return value < 0x10000 ? 3 : 4;
}

/// Decodes the start of a non-empty text. Overlong forms pass, as the JVM writes and reads some.
inline CodePoint decode_leniently(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text[0]);
  const std::size_t size = sequence_size(lead);
  if (size == 1) return {lead, 1};
  if (size == 0 || size > text.size()) return {0, 0};
  char32_t value = lead & (0x7fU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    const auto byte = static_cast<std::uint8_t>(text[i]);
    if ((byte & 0xc0) != 0x80) return {0, 0};
    value = (value << 6) | (byte & 0x3fU);
  }
  return {value, size};
}

inline CodePoint decode(std::string_view text) {
  const CodePoint point = decode_leniently(text);
  return point.size == encoded_size(point.value) && point.value <= 0x10ffff ? point : CodePoint{0, 0};
}

/// Writes 1 to 4 bytes and returns their end.
std::uint8_t* encode(std::uint8_t* at, char32_t value);

/// Appends one UTF-16 unit. A low surrogate joins a high one that ends the text.
void append_unit(std::string& text, char32_t unit);

/// Converts text that has 1 to 3 valid bytes a UTF-16 unit, as Kryo's strings and class files have.
/// Returns false if it has not.
bool append_units(std::string& text, std::string_view units);

/// The inverse as `DataOutput.writeUTF` has it, with NUL in two bytes.
std::string modified_utf8(std::string_view text);

/// The UTF-16 units of valid text.
std::u16string utf16_of(std::string_view text);

inline std::size_t ascii_prefix(std::string_view text) { return kernels().ascii_prefix(text); }

inline std::string_view text_of(const std::uint8_t* bytes, std::size_t size) {
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace kryopp::detail
