#pragma once

#include <compare>
#include <cstdint>
#include <vector>

// The JDK's values that C++ has no standard type for. They hold what the wire does, and no arithmetic.
namespace kryopp {

/// A `java.util.UUID`.
struct Uuid {
  std::int64_t most = 0;  ///< `getMostSignificantBits()`: the first 16 hex digits.
  std::int64_t least = 0;

  auto operator<=>(const Uuid&) const = default;
};

/// A `java.math.BigInteger`.
struct BigInteger {
  /// `toByteArray()`: two's complement, high byte first. None is zero. It is written in its shortest form.
  std::vector<std::uint8_t> bytes = {0};

  bool operator==(const BigInteger&) const = default;
};

/// A `java.math.BigDecimal`: `unscaled` / 10^`scale`.
struct BigDecimal {
  BigInteger unscaled;
  std::int32_t scale = 0;

  bool operator==(const BigDecimal&) const = default;
};

}  // namespace kryopp
