// The text of a BigInteger and a BigDecimal, with the standard library alone.

#include <cstdint>
#include <optional>
#include <ranges>
#include <vector>

#include <kryopp/library_types.hpp>

#include "model/decimal_text.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp {
namespace {

using detail::concat;

// The time grows with the square of the length.
constexpr std::size_t most_number_bytes = std::size_t{64} << 10;
constexpr std::size_t most_number_digits = 157'826;

/// The digits of a number in some base, low ones first.
using Limbs = std::vector<std::uint32_t>;
constexpr std::uint64_t binary_base = std::uint64_t{1} << 32;
constexpr std::uint64_t decimal_base = 1'000'000'000;
constexpr std::size_t digits_per_limb = 9;

template <std::uint64_t base>
void multiply_and_add(Limbs& limbs, std::uint64_t factor, std::uint64_t carry) {
  for (std::uint32_t& limb : limbs) {
    carry += limb * factor;
    limb = static_cast<std::uint32_t>(carry % base);
    carry /= base;
  }
  for (; carry != 0; carry /= base) limbs.push_back(static_cast<std::uint32_t>(carry % base));
}

void negate(std::vector<std::uint8_t>& bytes) {
  bool carries = true;
  for (std::uint8_t& byte : std::views::reverse(bytes)) {
    byte = static_cast<std::uint8_t>(~byte + (carries ? 1 : 0));
    carries = carries && byte == 0;
  }
}

[[noreturn]] void fail_no_number(std::string_view text, const char* advice) {
  throw Error(ErrorKind::bad_value, concat("'", detail::excerpt(text), "' is not such a number"), advice);
}

[[noreturn]] void fail_too_many(std::size_t count, const char* unit, std::size_t most) {
  throw Error(ErrorKind::limit,
              concat("a number of ", count, ' ', unit, " is too long for text; the most is ", most));
}

BigInteger integer_of(const detail::DecimalDigits& decimal) {
  std::string_view digits = decimal.digits;
  if (digits.size() > most_number_digits) fail_too_many(digits.size(), "digits", most_number_digits);
  Limbs limbs;
  while (!digits.empty()) {
    const std::size_t count = (digits.size() - 1) % digits_per_limb + 1;
    multiply_and_add<binary_base>(limbs, decimal_base,
                                  detail::parse_number<std::uint32_t>(digits.substr(0, count)).value());
    digits.remove_prefix(count);
  }
  BigInteger number;
  std::vector<std::uint8_t>& bytes = number.bytes;
  for (const std::uint32_t limb : std::views::reverse(limbs)) {
    for (const int shift : {24, 16, 8, 0}) bytes.push_back(static_cast<std::uint8_t>(limb >> shift));
  }
  if (decimal.is_negative) negate(bytes);
  while (bytes.size() > 1 && bytes[0] == (bytes[1] < 0x80 ? 0x00 : 0xff)) bytes.erase(bytes.begin());
  return number;
}

}  // namespace

BigInteger BigInteger::parse(std::string_view text) {
  const std::optional<detail::DecimalDigits> number = detail::parse_decimal(text);
  if (!number || text.find_first_of(".eE") != std::string_view::npos)
    fail_no_number(text, "Write a BigInteger as in -1250.");
  return integer_of(*number);
}

std::string BigInteger::to_string() const {
  if (bytes.size() > most_number_bytes) fail_too_many(bytes.size(), "bytes", most_number_bytes);
  const bool is_negative = !bytes.empty() && bytes.front() >= 0x80;
  std::vector<std::uint8_t> magnitude = bytes;
  if (is_negative) negate(magnitude);
  Limbs limbs{0};
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < magnitude.size(); ++i) {
    word = word << 8 | magnitude[i];
    if ((magnitude.size() - 1 - i) % 4 != 0) continue;
    multiply_and_add<decimal_base>(limbs, binary_base, word);
    word = 0;
  }
  std::string text = concat(is_negative ? "-" : "", limbs.back());
  for (auto limb = limbs.rbegin() + 1; limb != limbs.rend(); ++limb)
    text += concat(decimal_base + *limb).substr(1);
  return text;
}

BigDecimal BigDecimal::parse(std::string_view text) {
  const std::optional<detail::DecimalDigits> number = detail::parse_decimal(text);
  if (!number || number->scale != static_cast<std::int32_t>(number->scale))
    fail_no_number(text, "Write a BigDecimal as in -19.90 or 1.5E+3, with a scale that fits 32 bits.");
  return {integer_of(*number), static_cast<std::int32_t>(number->scale)};
}

std::string BigDecimal::to_string() const { return detail::with_scale(unscaled.to_string(), scale); }

}  // namespace kryopp
