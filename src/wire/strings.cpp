// Kryo's strings in full, after Output.writeString and Input.readString of Kryo 4. The cursors take a
// shortcut for short ASCII and come here with the rest.

#include <algorithm>
#include <bit>
#include <memory>

#include <kryopp/detail/wire/write_cursor.hpp>
#include <kryopp/input.hpp>

#include "wire/distance.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp {
namespace {

using detail::ascii_prefix;
using detail::CodePoint;
using detail::text_of;
using detail::TextSize;

// In a string's first byte. Without it the string is ASCII, and the same bit marks its last byte.
constexpr std::uint8_t length_mark = detail::size_flag;

struct Census {
  std::size_t units;
  bool has_pairs;  // Characters beyond U+FFFF, which become two surrogates.
};

Census count_units(std::string_view text, std::size_t ascii) {
  Census census{ascii, false};
  for (std::size_t at = ascii; at < text.size();) {
    const TextSize plain = detail::kernels().plain_prefix(text.substr(at), SIZE_MAX);
    census.units += plain.units;
    at += plain.bytes;
    if (at == text.size()) break;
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

// Most strings that are too long for the cursors are ASCII of up to four blocks.
using Block [[gnu::vector_size(16)]] = std::uint64_t;
constexpr std::size_t most_block_bytes = 4 * sizeof(Block);

// Overlapping blocks cover every such size with no branch on it. Returns whether the text is ASCII.
bool copy_blocks(std::uint8_t* to, std::string_view text) {
  Block all{};
  for (std::size_t offset = 0; offset < most_block_bytes; offset += sizeof(Block)) {
    const std::size_t start = std::min(offset, text.size() - sizeof(Block));
    const auto block = detail::load<Block>(text.data() + start);
    detail::store(to + start, block);
    all |= block;
  }
  return ((all[0] | all[1]) & detail::high_bits) == 0;
}

// The size of the ASCII string that ends within these blocks, or 0.
std::size_t marked_size(const std::uint8_t* at) {
  for (std::size_t done = 0; done < most_block_bytes; done += sizeof(std::uint64_t)) {
    if (const std::uint64_t marks = detail::load<std::uint64_t>(at + done) & detail::high_bits)
      return done + static_cast<std::size_t>(std::countr_zero(marks)) / 8 + 1;
  }
  return 0;
}

// `assign` takes several calls to grow a string.
KRYOPP_INLINE void assign_text(std::string& text, std::string_view content) {
  if (content.size() <= text.capacity()) {
    text.assign(content);
    return;
  }
  std::destroy_at(&text);
  try {
    std::construct_at(&text, content.data(), content.size());
  } catch (...) {
    std::construct_at(&text);
    throw;
  }
}

}  // namespace

std::uint8_t* Output::put_string(std::uint8_t* at, std::string_view text, bool may_omit_length) {
  const std::size_t size = text.size();
  if (may_omit_length && size >= sizeof(Block) &&
      size <= std::min<std::size_t>(format_.longest_ascii_string, most_block_bytes) &&
      limit_ - at >= static_cast<std::ptrdiff_t>(size) && copy_blocks(at, text)) {
    at[size - 1] = static_cast<std::uint8_t>(text.back()) | length_mark;
    return at + size;
  }
  return put_any_string(at, text, may_omit_length);
}

std::uint8_t* Output::put_any_string(std::uint8_t* at, std::string_view text, bool may_omit_length) {
  const std::size_t ascii = ascii_prefix(text);
  if (may_omit_length && ascii == text.size() && ascii >= 2 && ascii <= format_.longest_ascii_string) {
    if (limit_ - at >= static_cast<std::ptrdiff_t>(ascii)) {
      at = std::ranges::copy(bytes_of(text), at).out;
      at[-1] |= length_mark;
      return at;
    }
    at = put_bytes(at, bytes_of(text.substr(0, ascii - 1)));
    *at++ = static_cast<std::uint8_t>(text.back()) | length_mark;
    return put_bytes(at, {});
  }
  const Census census = count_units(text, ascii);
  if (census.units > detail::longest_array) detail::fail_too_long(census.units);
  at = detail::put_flagged_size(at > limit_ ? make_room(at, 0) : at, {true, census.units});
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
  if (detail::distance(at, end_) >= most_block_bytes && (*at & length_mark) == 0) {
    if (const std::size_t size = marked_size(at)) {
      assign_text(text, text_of(at, size));
      text.back() = static_cast<char>(at[size - 1] & ~length_mark);
      return at + size;
    }
  }
  std::string_view found;
  at = take_text(at, text, found);
  if (found.data() != text.data()) assign_text(text, found);
  return at;
}

const std::uint8_t* Input::take_text(const std::uint8_t* at, std::string& room, std::string_view& text) {
  at = ensure(at, 1);
  const std::uint8_t first = *at;
  if ((first & length_mark) == 0) {
    at = take_marked_ascii(at, room);
    text = room;
    return at;
  }
  if (first == detail::null_string) fail(at, ErrorKind::mismatch, "found null where a string is needed");
  bool flag = false;
  std::size_t units = 0;
  at = take_flagged_size(at, flag, units);
  return take_units(at, units, room, text);
}

const std::uint8_t* Input::take_flagged_size(const std::uint8_t* at, bool& flag, std::size_t& size) {
  at = ensure(at, 1);
  const std::uint8_t first = *at++;
  std::size_t length = first % detail::size_goes_on;
  if ((first & detail::size_goes_on) != 0) {
    constexpr std::size_t longest = detail::longest_varint<std::uint32_t>;
    if (detail::distance(at, end_) < longest) at = complete_varint(at, longest);
    length += std::size_t{detail::take_varint<std::uint32_t>(at)} * detail::size_goes_on;
  }
  flag = (first & detail::size_flag) != 0;
  size = length - 1;
  if (size > detail::longest_array)
    fail(at, ErrorKind::damaged, "the length before this byte is negative or null");
  return at;
}

const std::uint8_t* Input::take_marked_ascii(const std::uint8_t* at, std::string& text) {
  std::size_t size = 0;
  do {
    at = ensure(at, size + 1);
    size += ascii_prefix(text_of(at + size, static_cast<std::size_t>(end_ - at) - size));
  } while (at + size == end_);
  text.assign(text_of(at, size + 1));
  text.back() = static_cast<char>(at[size] & ~length_mark);
  return at + size + 1;
}

const std::uint8_t* Input::take_units(const std::uint8_t* at, std::size_t units, std::string& room,
                                      std::string_view& text) {
  at = ensure(at, units);
  std::size_t size = ascii_prefix(text_of(at, units));
  bool is_utf8 = true;
  for (std::size_t left = units - size; left > 0; --left) {
    const TextSize plain =
        detail::kernels().plain_prefix(text_of(at + size, detail::distance(at + size, end_)), left);
    size += plain.bytes;
    left -= plain.units;
    if (left == 0) break;
    // The units that are left have a byte each at least, so this never waits for the next value.
    at = ensure(at, size + left);
    const std::size_t unit_size = std::max<std::size_t>(detail::sequence_size(at[size]), 1);
    at = ensure(at, size + unit_size + left - 1);
    const CodePoint unit = detail::decode_leniently(text_of(at + size, unit_size));
    if (unit.size == 0 || unit.size == 4)
      fail(at + size, ErrorKind::damaged, "a string holds an invalid character");
    is_utf8 &= unit.size == detail::encoded_size(unit.value) && !detail::is_surrogate(unit.value);
    size += unit_size;
  }
  text = text_of(at, size);
  if (!is_utf8) {
    room.clear();
    detail::append_units(room, text);
    text = room;
  }
  return at + size;
}

}  // namespace kryopp
