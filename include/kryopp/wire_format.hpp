#pragma once

#include <cstdint>

namespace kryopp {

/// How numbers and strings become bytes: what differs between Kryo's `Output` classes.
struct WireFormat {
  /// `writeInt(value, optimizePositive)` and `writeLong` take 4 and 8 bytes instead of a varint.
  bool fixed_width_integers;
  bool little_endian;
  /// Every NaN is written as the one that `Double.doubleToLongBits` gives.
  bool canonical_nan;
  /// Longer ASCII strings carry a length; shorter ones end with a marked byte.
  std::uint16_t longest_ascii_string;

  constexpr bool operator==(const WireFormat&) const = default;
};

/// Kryo 4's `Output`, and Spark with `spark.kryo.unsafe=false`.
inline constexpr WireFormat kryo4_safe{
    .fixed_width_integers = false, .little_endian = false, .canonical_nan = true, .longest_ascii_string = 63};

/// Kryo 4's `UnsafeOutput` on a little-endian JVM: Spark's default.
inline constexpr WireFormat kryo4_unsafe{
    .fixed_width_integers = true, .little_endian = true, .canonical_nan = false, .longest_ascii_string = 63};

/// Kryo 5's `Output`.
inline constexpr WireFormat kryo5_safe{
    .fixed_width_integers = false, .little_endian = true, .canonical_nan = true, .longest_ascii_string = 32};

/// Kryo 5's `UnsafeOutput` on a little-endian JVM, which keeps varints.
inline constexpr WireFormat kryo5_unsafe{
    .fixed_width_integers = false, .little_endian = true, .canonical_nan = false, .longest_ascii_string = 32};

/// Which of Kryo's methods writes an `int` or a `long`.
enum class IntegerForm : std::uint8_t {
  fixed,         ///< `writeInt(value)`
  any_sign,      ///< `writeInt(value, false)`, as fields are written
  positive,      ///< `writeInt(value, true)`
  var_any_sign,  ///< `writeVarInt(value, false)`: a varint in unsafe mode too
  var_positive,  ///< `writeVarInt(value, true)`
};

}  // namespace kryopp
