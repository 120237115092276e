#pragma once

#include <cstdint>
#include <string>

#include <kryopp/stream.hpp>

namespace kryopp::detail {

/// `BigInteger.toString()`, of at least one byte of big-endian two's complement.
std::string big_integer_text(Bytes bytes);

/// `BigDecimal.toString()`. Its size does not grow with the scale.
std::string big_decimal_text(Bytes unscaled, std::int64_t scale);

}  // namespace kryopp::detail
