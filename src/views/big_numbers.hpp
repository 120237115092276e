#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/stream.hpp>

namespace kryopp::detail {

/// `BigInteger.toString()`, of at least one byte of big-endian two's complement.
std::string big_integer_text(Bytes bytes);

/// `BigDecimal.toString()`. Its size does not grow with the scale.
std::string big_decimal_text(Bytes unscaled, std::int64_t scale);

/// The number `digits` / 10^`scale`.
struct DecimalDigits {
  bool is_negative = false;
  std::string digits;  ///< With no zero in front, and so empty for 0.
  std::int64_t scale = 0;
};

/// Nothing unless `new BigDecimal(text)` would take it.
std::optional<DecimalDigits> parse_decimal(std::string_view text);
/// `BigInteger.toByteArray()`, of the digits and the sign.
std::vector<std::uint8_t> twos_complement_of(const DecimalDigits& number);

}  // namespace kryopp::detail
