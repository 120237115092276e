#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include <kryopp/detail/wire/compiler.hpp>
#include <kryopp/wire_format.hpp>

namespace kryopp::detail {

/// A format known to the compiler, so that its branches vanish.
template <WireFormat format>
struct StaticFormat {
  KRYOPP_INLINE static constexpr WireFormat or_else(const WireFormat& /*actual*/) { return format; }
};

/// The format of the `Input` or `Output` in use.
struct RuntimeFormat {
  KRYOPP_INLINE static constexpr WireFormat or_else(const WireFormat& actual) { return actual; }
};

template <class T>
KRYOPP_INLINE T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
KRYOPP_INLINE void store(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

/// The unsigned integer that has the bits of a T.
template <class T>
using BitsOf =
    std::conditional_t<sizeof(T) == 1, std::uint8_t,
                       std::conditional_t<sizeof(T) == 2, std::uint16_t,
                                          std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>>;

template <std::unsigned_integral U>
KRYOPP_INLINE U in_byte_order(U bits, bool little_endian) {
  if (little_endian) return bits;
  if constexpr (sizeof(U) == 2) return __builtin_bswap16(bits);
  if constexpr (sizeof(U) == 4) return __builtin_bswap32(bits);
  if constexpr (sizeof(U) == 8) return __builtin_bswap64(bits);
  return bits;
}

/// Kryo writes `int` and `long` in an `IntegerForm`, and the other primitives at their full width.
template <class T>
concept WideInteger = std::is_integral_v<T> && sizeof(T) >= 4;

KRYOPP_INLINE constexpr bool is_fixed_width(IntegerForm form, WireFormat format) {
  if (form == IntegerForm::any_sign || form == IntegerForm::positive) return format.fixed_width_integers;
  return form == IntegerForm::fixed;
}

KRYOPP_INLINE constexpr bool is_zigzag(IntegerForm form) {
  return form == IntegerForm::any_sign || form == IntegerForm::var_any_sign;
}

/// Whether an array of T on the wire is the same as in memory.
template <class T>
KRYOPP_INLINE constexpr bool is_memory_image(WireFormat format) {
  if (sizeof(T) == 1) return !std::is_same_v<T, bool>;
  if (WideInteger<T> && !format.fixed_width_integers) return false;
  return format.little_endian && !(std::is_floating_point_v<T> && format.canonical_nan);
}

template <std::unsigned_integral U>
KRYOPP_INLINE constexpr U zigzag(U bits) {
  return (bits << 1) ^ (U{0} - (bits >> (8 * sizeof(U) - 1)));
}

template <std::unsigned_integral U>
KRYOPP_INLINE constexpr U unzigzag(U bits) {
  return (bits >> 1) ^ (U{0} - (bits & 1));
}

/// A varint has 7 bits a byte, but its last possible byte has no "more" bit: a long's ninth holds 8.
template <class U>
inline constexpr std::size_t longest_varint = sizeof(U) + 1;

template <std::unsigned_integral U>
KRYOPP_INLINE std::uint8_t* put_varint(std::uint8_t* at, U value) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i + 1 < longest_varint<U>; ++i) {
    if (value < 0x80) break;
    *at++ = static_cast<std::uint8_t>(value | 0x80);
    value >>= 7;
  }
  *at++ = static_cast<std::uint8_t>(value);
  return at;
}

template <std::unsigned_integral U>
KRYOPP_INLINE U take_varint(const std::uint8_t*& at) {
  constexpr std::size_t last = longest_varint<U> - 1;
  U value = 0;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < last; ++i) {
    const U byte = *at++;
    value |= (byte & 0x7f) << (7 * i);
    if (byte < 0x80) return value;
  }
  return value | (U{*at++} << (7 * last));
}

template <WideInteger T>
KRYOPP_INLINE constexpr T from_varint(BitsOf<T> bits, IntegerForm form) {
  return static_cast<T>(is_zigzag(form) ? unzigzag(bits) : bits);
}

template <class T>
KRYOPP_INLINE T from_full_width(const std::uint8_t* at, WireFormat format) {
  return std::bit_cast<T>(in_byte_order(load<BitsOf<T>>(at), format.little_endian));
}

/// The count that a number with this bias stands for. It is over `longest_array` if there is none.
KRYOPP_INLINE constexpr std::size_t size_in(std::int32_t number, std::size_t bias) {
  return std::size_t{static_cast<std::uint32_t>(number)} - bias;
}

/// A string's length, and in Kryo 5 a collection's, is the size + 1 with a flag. The first byte has the
/// flag, a "more" bit and the low 6 bits; the rest is a varint.
inline constexpr std::uint8_t size_flag = 0x80;
inline constexpr std::uint8_t size_goes_on = 0x40;

struct FlaggedSize {
  bool flag;
  std::size_t size;
};

inline std::uint8_t* put_flagged_size(std::uint8_t* at, FlaggedSize value) {
  const auto length = static_cast<std::uint32_t>(value.size + 1);
  const std::uint32_t rest = length / size_goes_on;
  *at++ = static_cast<std::uint8_t>((value.flag ? size_flag : 0) | (rest != 0 ? size_goes_on : 0) |
                                    (length % size_goes_on));
  return rest != 0 ? put_varint(at, rest) : at;
}

/// The top bit of each byte in a word: set in what is not ASCII, and in a short string's last byte.
inline constexpr std::uint64_t high_bits = 0x8080808080808080;

inline constexpr std::uint8_t null_string = 0x80;

/// Whether the string with this first byte begins with a flagged size. Only short ASCII and null do not.
constexpr bool has_length(std::uint8_t first_byte) { return first_byte > null_string; }

/// Kryo stores a length + 1 in an `int`.
inline constexpr std::size_t longest_array = 0x7ffffffe;

}  // namespace kryopp::detail
