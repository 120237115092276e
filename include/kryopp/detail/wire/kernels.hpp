#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace kryopp::detail {

struct TextSize {
  std::size_t bytes = 0;
  std::size_t units = 0;  ///< Of UTF-16.

  bool operator==(const TextSize&) const = default;
};

/// What is done to each number of an array on its way to or from the wire.
struct NumberCopy {
  std::uint8_t width;
  bool swaps_bytes;
  bool makes_nan_canonical;
};

/// How far past its last varint `put_varints` may write.
inline constexpr std::size_t varint_overrun = 8;

/// The loops over bulk data, of which there is a set for each kind of processor. All give the same results.
/// No pointer has to be aligned.
struct Kernels {
  /// How many bytes at the start are ASCII.
  std::size_t (*ascii_prefix)(std::string_view text);
  /// The longest start, of at most so many characters, that is the same in UTF-8 and in Kryo: whole
  /// characters up to U+FFFF in their shortest form, and no surrogates.
  TextSize (*plain_prefix)(std::string_view text, std::size_t most_units);
  void (*copy_numbers)(void* to, const void* from, std::size_t count, NumberCopy how);
  /// The zigzag varints of integers that are 4 or 8 bytes wide. Returns their end.
  std::uint8_t* (*put_varints)(std::uint8_t* at, const void* values, std::size_t count, std::size_t width);
  /// The inverse. It stops short of `count` near `end`, and returns how many it took.
  std::size_t (*take_varints)(const std::uint8_t*& at, const std::uint8_t* end, void* values,
                              std::size_t count, std::size_t width);
};

extern const Kernels portable_kernels;
/// Those for AVX2 with BMI2, or for NEON. Null if this processor has neither.
const Kernels* simd_kernels();

inline const Kernels& kernels() {
  static const Kernels& best = simd_kernels() != nullptr ? *simd_kernels() : portable_kernels;
  return best;
}

}  // namespace kryopp::detail
