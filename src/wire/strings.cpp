// Kryo's strings in full, after Output.writeString and Input.readString of Kryo 4. The cursors take a
// shortcut for short ASCII and come here with the rest.

#include <algorithm>

#include <kryopp/detail/wire/write_cursor.hpp>
#include <kryopp/input.hpp>

#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp {
namespace {

using detail::ascii_prefix;
using detail::CodePoint;
using detail::text_of;

// A string's first byte. Without `has_length` it is ASCII, and the same bit marks its last byte.
constexpr std::uint8_t has_length = 0x80;
constexpr std::uint8_t length_goes_on = 0x40;
constexpr unsigned first_length_bits = 6;
constexpr std::uint8_t first_length_mask = 0x3f;

struct Census {
  std::size_t units;
  bool has_pairs;  // Characters beyond U+FFFF, which become two surrogates.
};

Census count_units(std::string_view text, std::size_t ascii) {
  Census census{ascii, false};
  for (std::size_t at = ascii; at < text.size();) {
    const CodePoint point = detail::decode(text.substr(at));
    if (point.size == 0) {
      throw Error(ErrorKind::bad_value, detail::concat("a string is not valid UTF-8 at its byte ", at),
                  "Convert it to UTF-8, or send it as a byte array.");
    }
    census.has_pairs |= point.size == 4;
    census.units += point.size == 4 ? 2 : 1;
    at += point.size;
  }
  return census;
}

std::uint8_t* put_length(std::uint8_t* at, std::size_t units) {
  if (units > detail::longest_array) detail::fail_too_long(units);
  const auto length = static_cast<std::uint32_t>(units + 1);
  const std::uint32_t rest = length >> first_length_bits;
  *at++ =
      static_cast<std::uint8_t>(has_length | (rest != 0 ? length_goes_on : 0) | (length & first_length_mask));
  return rest != 0 ? detail::put_varint(at, rest) : at;
}

}  // namespace

std::uint8_t* Output::put_string(std::uint8_t* at, std::string_view text, bool may_omit_length) {
  if (at > limit_) at = make_room(at, 0);
  const std::size_t ascii = ascii_prefix(text);
  if (may_omit_length && ascii == text.size() && ascii >= 2 && ascii <= format_.longest_ascii_string) {
    at = std::ranges::copy(text, at).out;
    at[-1] |= has_length;
    return put_bytes(at, {});
  }
  const Census census = count_units(text, ascii);
  at = put_length(at, census.units);
  while (census.has_pairs) {
    const auto lead = std::ranges::find_if(text, [](char c) { return static_cast<std::uint8_t>(c) >= 0xf0; });
    if (lead == text.end()) break;
    const auto before = static_cast<std::size_t>(lead - text.begin());
    const CodePoint point = detail::decode(text.substr(before));
    at = put_bytes(at, bytes_of(text.substr(0, before)));
    at = detail::encode(at, detail::high_surrogate(point.value));
    at = detail::encode(at, detail::low_surrogate(point.value));
    text.remove_prefix(before + point.size);
  }
  return put_bytes(at, bytes_of(text));
}

const std::uint8_t* Input::take_string(const std::uint8_t* at, std::string& text) {
  at = ensure(at, 1);
  const std::uint8_t first = *at;
  if ((first & has_length) == 0) return take_marked_ascii(at, text);
  if (first == detail::null_string) fail(at, ErrorKind::mismatch, "found null where a string is needed");
  ++at;
  std::size_t length = first & first_length_mask;
  if ((first & length_goes_on) != 0) {
    at = complete_varint(at, detail::longest_varint<std::uint32_t>);
    length |= std::size_t{detail::take_varint<std::uint32_t>(at)} << first_length_bits;
  }
  if (length - 1 > detail::longest_array) fail(at, ErrorKind::damaged, "a string's length is negative");
  return take_units(at, length - 1, text);
}

const std::uint8_t* Input::take_marked_ascii(const std::uint8_t* at, std::string& text) {
  std::size_t size = 0;
  do {
    at = ensure(at, size + 1);
    size += ascii_prefix(text_of(at + size, static_cast<std::size_t>(end_ - at) - size));
  } while (at + size == end_);
  text.assign(text_of(at, size + 1));
  text.back() = static_cast<char>(at[size] & ~has_length);
  return at + size + 1;
}

const std::uint8_t* Input::take_units(const std::uint8_t* at, std::size_t units, std::string& text) {
  at = ensure(at, units);
  std::size_t size = ascii_prefix(text_of(at, units));
  bool is_utf8 = true;
  for (std::size_t left = units - size; left > 0; --left) {
    // The units that are left have a byte each at least, so this never waits for the next value.
    const std::size_t unit_size = detail::sequence_size(at[size]);
    if (unit_size > 1) {
      at = ensure(at, size + unit_size + left - 1);
      const CodePoint unit = detail::decode_leniently(text_of(at + size, unit_size));
      if (unit.size == 0 || unit.size == 4)
        fail(at + size, ErrorKind::damaged, "a string holds an invalid character");
      is_utf8 &= unit.size == detail::encoded_size(unit.value) && !detail::is_surrogate(unit.value);
    } else if (unit_size == 0) {
      fail(at + size, ErrorKind::damaged, "a string holds an invalid character");
    }
    size += unit_size;
  }
  if (is_utf8) {
    text.assign(text_of(at, size));
  } else {
    text.clear();
    detail::append_units(text, text_of(at, size));
  }
  return at + size;
}

}  // namespace kryopp
