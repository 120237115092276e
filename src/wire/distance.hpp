#pragma once

#include <cstddef>
#include <cstdint>

namespace kryopp::detail {

inline std::size_t distance(const std::uint8_t* from, const std::uint8_t* to) {
  return static_cast<std::size_t>(to - from);
}

}  // namespace kryopp::detail
