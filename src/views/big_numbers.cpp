#include "views/big_numbers.hpp"

#include <gmp.h>

#include <cstring>

#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// Ten million digits, which take about two seconds. GMP ends the process if it runs out of memory.
constexpr std::size_t longest_shown_number = std::size_t{4} << 20;

}  // namespace

std::string big_integer_text(Bytes bytes) {
  if (bytes.size() > longest_shown_number) {
    throw Error(ErrorKind::limit,
                concat("a number of ", bytes.size(), " bytes is too long to show; the most is ",
                       longest_shown_number),
                "It can still be converted. If no such number was written, check the settings.");
  }
  // Under three digits a byte, a sign, and the terminator. Nothing throws while GMP holds memory.
  std::string text(bytes.size() * 3 + 3, '\0');
  mpz_t number;
  mpz_t modulus;
  mpz_init(number);
  mpz_init(modulus);
  mpz_import(number, bytes.size(), 1, 1, 0, 0, bytes.data());
  if (bytes.front() >= 0x80) mpz_setbit(modulus, bytes.size() * 8);
  mpz_sub(number, number, modulus);
  mpz_get_str(text.data(), 10, number);
  mpz_clear(modulus);
  mpz_clear(number);
  text.resize(std::strlen(text.c_str()));
  return text;
}

std::string big_decimal_text(Bytes unscaled, std::int64_t scale) {
  constexpr std::int64_t smallest_plain_exponent = -6;
  std::string text = big_integer_text(unscaled);
  if (scale == 0) return text;
  const std::size_t first = text.starts_with('-') ? 1 : 0;
  const auto digits = static_cast<std::int64_t>(text.size() - first);
  const std::int64_t exponent = digits - 1 - scale;
  if (scale < 0 || exponent < smallest_plain_exponent) {
    if (digits > 1) text.insert(first + 1, 1, '.');
    return concat(text, exponent > 0 ? "E+" : "E", exponent);
  }
  if (exponent < 0) text.insert(first, static_cast<std::size_t>(-exponent), '0');
  return text.insert(text.size() - static_cast<std::size_t>(scale), 1, '.');
}

}  // namespace kryopp::detail
