#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace kryopp::detail {

/// `String.compareTo` on UTF-8, which orders fields. UTF-16 puts U+E000 to U+FFFF after the surrogates.
constexpr bool sorts_before(std::string_view left, std::string_view right) {
  const auto rank = [](char c) {
    const auto byte = static_cast<std::uint8_t>(c);
    return byte == 0xee || byte == 0xef ? byte + 0x10 : int{byte};
  };
  return std::ranges::lexicographical_compare(left, right, {}, rank, rank);
}

}  // namespace kryopp::detail
