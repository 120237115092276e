#pragma once

#include <cstdint>

namespace kryopp::detail {

inline constexpr std::uint64_t kibibyte = 1 << 10;
inline constexpr std::uint64_t mebibyte = 1 << 20;

/// Spark counts `buffer.max` in whole MiB.
constexpr std::uint64_t mebibytes_to_hold(std::uint64_t bytes) { return (bytes + mebibyte - 1) / mebibyte; }

}  // namespace kryopp::detail
