#include "files/encoded_lines.hpp"

#include <algorithm>
#include <array>

#include "dynamic/json_text.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {
namespace {

using DigitValues = std::array<std::int8_t, 256>;

constexpr DigitValues values_of(std::string_view digits, std::string_view other_spelling) {
  DigitValues values{};
  values.fill(-1);
  for (const std::string_view spelling : {digits, other_spelling}) {
    auto value = static_cast<std::int8_t>(digits.size() - spelling.size());
    for (const char digit : spelling) values[static_cast<std::uint8_t>(digit)] = value++;
  }
  return values;
}

constexpr DigitValues hex_values = values_of("0123456789abcdef", "ABCDEF");
constexpr DigitValues base64_values = values_of(base64_digits, "-_");

}  // namespace

bool EncodedLines::next() {
  // Two digits and a space for each byte, and room for a prefix.
  const std::size_t longest_line = 3 * std::min(longest_value_, SIZE_MAX / 4) + 16;
  while (std::optional<std::string_view> line = lines_.next(longest_line)) {
    lines_.rethrow_failure();
    // Files that were joined have a mark each.
    take_byte_order_mark(*line);
    // A tab between digits would be another column, and stays to be refused.
    const std::string_view digits = trimmed(*line);
    if (digits.empty()) continue;
    if (lines_.is_within_line()) fail_too_long();
    digits_ = digits;
    return true;
  }
  return false;
}

void EncodedLines::fail_too_long() const {
  throw Error(ErrorKind::limit, concat("the line holds over ", longest_value_, " bytes"), raise_record_limit);
}

Bytes EncodedLines::decode() {
  std::string_view digits = digits_;
  const bool is_hex = framing_ == Framing::hex;
  const char* name = is_hex ? "hex" : "base64";
  const int digit_bits = is_hex ? 4 : 6;
  if (is_hex && (digits.starts_with("0x") || digits.starts_with("0X") || digits.starts_with("\\x")))
    digits.remove_prefix(2);
  while (!is_hex && (digits.ends_with('=') || digits.ends_with(' '))) digits.remove_suffix(1);
  value_.clear();
  std::uint32_t bits = 0;
  int bit_count = 0;
  for (const char c : digits) {
    if (c == ' ') continue;
    const std::int8_t digit = (is_hex ? hex_values : base64_values)[static_cast<std::uint8_t>(c)];
    if (digit < 0) {
      throw Error(ErrorKind::damaged,
                  concat("'", c, "' is not a ", name, " digit, in '", excerpt(digits), "'"),
                  "Give text with one value a line, and no heading, quotes or other columns.");
    }
    bits = (bits << digit_bits) | static_cast<std::uint8_t>(digit);
    bit_count += digit_bits;
    if (bit_count >= 8) {
      bit_count -= 8;
      value_.push_back(static_cast<std::uint8_t>(bits >> bit_count));
    }
  }
  if (bit_count >= digit_bits || value_.empty()) {
    throw Error(ErrorKind::truncated, concat("the ", name, " digits end in the middle of a byte"),
                "Check that the line is whole, and is not a heading.");
  }
  if (value_.size() > longest_value_) fail_too_long();
  return value_;
}

}  // namespace kryopp::detail
