#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <kryopp/stream.hpp>

#include "model/decimal_text.hpp"

namespace kryopp::detail {

/// `BigInteger.toString()`, of at least one byte of big-endian two's complement.
std::string big_integer_text(Bytes bytes);

/// `BigDecimal.toString()`. Its size does not grow with the scale.
std::string big_decimal_text(Bytes unscaled, std::int64_t scale);

/// `BigInteger.toByteArray()`, of the digits and the sign.
std::vector<std::uint8_t> twos_complement_of(const DecimalDigits& number);

}  // namespace kryopp::detail
