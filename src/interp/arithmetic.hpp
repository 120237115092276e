#pragma once

#include <cstdint>
#include <optional>

#include "interp/objects.hpp"

namespace kryopp::detail::interp {

/// The result of an instruction from `iadd` to `dcmpg`, but for `iinc`. Nothing if it divides an integer by
/// 0.
std::optional<Word> calculate(std::uint8_t op, Word left, Word right);

}  // namespace kryopp::detail::interp
