#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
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

  /// Takes digits, perhaps after a sign, and throws at any other text.
  static BigInteger parse(std::string_view text);
  std::string to_string() const;

  bool operator==(const BigInteger&) const = default;
};

/// A `java.math.BigDecimal`: `unscaled` / 10^`scale`.
struct BigDecimal {
  BigInteger unscaled;
  std::int32_t scale = 0;

  /// `new BigDecimal(text)`, as in `-19.90` or `1.5E+3`, and `toString()`. They keep the scale.
  static BigDecimal parse(std::string_view text);
  std::string to_string() const;

  bool operator==(const BigDecimal&) const = default;
};

/// A `java.util.Locale`. Its parts are spelled as the JVM's getters give them.
struct Locale {
  std::string language = {};
  std::string country = {};
  std::string variant = {};
  /// Kryo's own serializer has no place for these two, but Spark's has.
  std::string script = {};
  std::string extensions = {};  ///< Such as `u-ca-japanese`.

  auto operator<=>(const Locale&) const = default;
};

/// A `java.util.BitSet`.
struct BitSet {
  std::vector<std::uint64_t> words;  ///< Bit `n` is bit `n % 64` of word `n / 64`.

  bool test(std::size_t index) const;
  /// Adds words as needed.
  void set(std::size_t index, bool value = true);

  /// Words of zeros at the end do not count.
  bool operator==(const BitSet& other) const;
};

/// The value in a class of `java.util.concurrent.atomic`. In C++ it is an ordinary member. With the tag
/// `jvm::AtomicReference<>` it can hold any type.
template <class T>
struct Atomic {
  using value_type = T;

  T value{};

  bool operator==(const Atomic&) const = default;
};

using AtomicBoolean = Atomic<bool>;
using AtomicInteger = Atomic<std::int32_t>;
using AtomicLong = Atomic<std::int64_t>;

}  // namespace kryopp
