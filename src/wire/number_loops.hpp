#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include <kryopp/detail/wire/kernels.hpp>
#include <kryopp/detail/wire/numbers.hpp>

// Loops that each set of kernels inlines, so that the compiler vectorises them for that set's processor.
namespace kryopp::detail {

template <std::unsigned_integral U>
KRYOPP_INLINE U with_canonical_nan(U bits) {
  using Real = std::conditional_t<sizeof(U) == 4, float, double>;
  const auto value = std::bit_cast<Real>(bits);
  return std::isnan(value) ? std::bit_cast<U>(std::numeric_limits<Real>::quiet_NaN()) : bits;
}

template <std::unsigned_integral U, bool swaps_bytes, bool makes_nan_canonical>
KRYOPP_INLINE void copy_each(void* __restrict to, const void* __restrict from, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    U bits = load<U>(static_cast<const std::uint8_t*>(from) + i * sizeof(U));
    if constexpr (makes_nan_canonical) bits = with_canonical_nan(bits);
    store(static_cast<std::uint8_t*>(to) + i * sizeof(U), in_byte_order(bits, !swaps_bytes));
  }
}

template <std::unsigned_integral U>
KRYOPP_INLINE void copy_wide(void* to, const void* from, std::size_t count, NumberCopy how) {
  if (!how.makes_nan_canonical) return copy_each<U, true, false>(to, from, count);
  how.swaps_bytes ? copy_each<U, true, true>(to, from, count) : copy_each<U, false, true>(to, from, count);
}

KRYOPP_INLINE void copy_any_numbers(void* to, const void* from, std::size_t count, NumberCopy how) {
  if (!how.swaps_bytes && !how.makes_nan_canonical) {
    std::memcpy(to, from, count * how.width);
  } else if (how.width == 2) {
    copy_each<std::uint16_t, true, false>(to, from, count);
  } else if (how.width == 4) {
    copy_wide<std::uint32_t>(to, from, count, how);
  } else {
    copy_wide<std::uint64_t>(to, from, count, how);
  }
}

template <std::unsigned_integral U>
KRYOPP_INLINE std::uint8_t* put_each_varint(std::uint8_t* at, const std::uint8_t* values, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) at = put_varint(at, zigzag(load<U>(values + i * sizeof(U))));
  return at;
}

/// The same for longs with no branch, where a processor can count leading zeros quickly.
KRYOPP_INLINE std::uint8_t* put_each_long(std::uint8_t* at, const std::uint8_t* values, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t bits = zigzag(load<std::uint64_t>(values + i * 8));
    std::uint64_t word = (bits & 0xfffffff) | ((bits << 4) & 0x0fffffff00000000);
    word = (word & 0x00003fff00003fff) | ((word << 2) & 0x3fff00003fff0000);
    word += word & 0x3f803f803f803f80;
    const unsigned more = std::min(8U, static_cast<unsigned>(63 - std::countl_zero(bits | 1)) / 7);
    store(at, word | (high_bits >> (32 - 4 * more) >> (32 - 4 * more)));
    at[8] = static_cast<std::uint8_t>(bits >> 56);
    at += more + 1;
  }
  return at;
}

template <std::unsigned_integral U>
KRYOPP_INLINE std::size_t take_each_varint(const std::uint8_t*& from, const std::uint8_t* end,
                                           std::uint8_t* values, std::size_t count) {
  const std::uint8_t* at = from;
  std::size_t done = 0;
  for (; done < count && static_cast<std::size_t>(end - at) >= longest_varint<U>; ++done)
    store(values + done * sizeof(U), unzigzag(take_varint<U>(at)));
  from = at;
  return done;
}

template <auto take_ints, auto take_longs>
std::size_t take_by_width(const std::uint8_t*& at, const std::uint8_t* end, void* values, std::size_t count,
                          std::size_t width) {
  auto* bytes = static_cast<std::uint8_t*>(values);
  return width == 4 ? take_ints(at, end, bytes, count) : take_longs(at, end, bytes, count);
}

}  // namespace kryopp::detail
