#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace kryopp::detail {

/// A size as Spark's `JavaUtils.byteStringAs` reads it, in bytes: a whole number and a suffix such as
/// `k` or `mb`, in powers of 1024. A bare number counts `unit`s. Nothing if Spark would refuse it.
std::optional<std::uint64_t> parse_byte_size(std::string_view text, std::uint64_t unit);

}  // namespace kryopp::detail
