#include "views/big_numbers.hpp"

#include <tommath.h>

#include <new>

#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {
namespace {

// About 158,000 digits. The time grows with the square of the length.
constexpr std::size_t longest_shown_number = std::size_t{64} << 10;

// With these operands, libtommath fails only for lack of memory.
void check(mp_err result) {
  if (result != MP_OKAY) throw std::bad_alloc();
}

struct BigInteger : mp_int {
  BigInteger() : mp_int{} { check(mp_init(this)); }
  BigInteger(const BigInteger&) = delete;
  BigInteger& operator=(const BigInteger&) = delete;
  ~BigInteger() { mp_clear(this); }
};

// mp_from_ubin shifts the whole number for each byte, so a long one is read in halves.
void read_unsigned(Bytes bytes, BigInteger& number) {
  if (bytes.size() <= 64) return check(mp_from_ubin(&number, bytes.data(), bytes.size()));
  const std::size_t half = bytes.size() / 2;
  BigInteger low;
  read_unsigned(bytes.last(half), low);
  read_unsigned(bytes.first(bytes.size() - half), number);
  check(mp_mul_2d(&number, static_cast<int>(8 * half), &number));
  check(mp_add(&number, &low, &number));
}

// mp_to_radix divides the whole number for each digit, and this for each 18. It uses `number` up.
std::string digits_of(BigInteger& number) {
  std::string digits;
  do {
    mp_digit group = 0;
    check(mp_div_d(&number, 1'000'000'000'000'000'000, &number, &group));
    for (int i = 0; i < 18; ++i, group /= 10) digits += static_cast<char>('0' + group % 10);
  } while (!mp_iszero(&number));
  while (digits.size() > 1 && digits.back() == '0') digits.pop_back();
  return {digits.rbegin(), digits.rend()};
}

}  // namespace

std::string big_integer_text(Bytes bytes) {
  if (bytes.size() > longest_shown_number) {
    throw Error(ErrorKind::limit,
                concat("a number of ", bytes.size(), " bytes is too long to show; the most is ",
                       longest_shown_number),
                "It can still be converted. If no such number was written, check the settings.");
  }
  BigInteger number;
  read_unsigned(bytes, number);
  if (bytes.front() < 0x80) return digits_of(number);
  BigInteger modulus;
  check(mp_2expt(&modulus, static_cast<int>(8 * bytes.size())));
  check(mp_sub(&modulus, &number, &number));
  return '-' + digits_of(number);
}

std::string big_decimal_text(Bytes unscaled, std::int64_t scale) {
  return with_scale(big_integer_text(unscaled), scale);
}

std::vector<std::uint8_t> twos_complement_of(const DecimalDigits& number) {
  constexpr std::size_t most_digits = 160'000;
  constexpr std::size_t group_size = 18;
  if (number.digits.size() > most_digits)
    throw Error(ErrorKind::limit, concat("a number may have up to ", most_digits, " digits"));
  BigInteger size;
  for (std::string_view rest = number.digits; !rest.empty();) {
    const std::string_view group = rest.substr(0, (rest.size() - 1) % group_size + 1);
    check(mp_mul_d(&size, 1'000'000'000'000'000'000, &size));
    check(mp_add_d(&size, *parse_number<std::uint64_t>(group), &size));
    rest.remove_prefix(group.size());
  }
  const bool is_negative = number.is_negative && !number.digits.empty();
  if (is_negative) check(mp_decr(&size));
  std::vector<std::uint8_t> bytes(static_cast<std::size_t>(mp_count_bits(&size)) / 8 + 1);
  const std::size_t used = mp_ubin_size(&size);
  check(mp_to_ubin(&size, bytes.data() + bytes.size() - used, used, nullptr));
  for (std::uint8_t& byte : bytes) byte ^= is_negative ? 0xff : 0;
  return bytes;
}

}  // namespace kryopp::detail
