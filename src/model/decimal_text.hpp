#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {

/// The number `digits` / 10^`scale`.
struct DecimalDigits {
  bool is_negative = false;
  std::string digits;  ///< With no zero in front, and so empty for 0.
  std::int64_t scale = 0;
};

/// Nothing unless `new BigDecimal(text)` would take it.
inline std::optional<DecimalDigits> parse_decimal(std::string_view text) {
  DecimalDigits number{text.starts_with('-'), {}, 0};
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    std::string_view exponent = text.substr(mark + 1);
    if (exponent.starts_with('+') && !exponent.starts_with("+-")) exponent.remove_prefix(1);
    const std::optional<std::int64_t> power = parse_number<std::int64_t>(exponent);
    if (!power || *power > UINT32_MAX || *power < -std::int64_t{UINT32_MAX}) return std::nullopt;
    number.scale = -*power;
    text = text.substr(0, mark);
  }
  number.digits = take_until(text, '.');
  number.digits += text;
  number.scale += std::ssize(text);
  if (number.digits.empty() || !std::ranges::all_of(number.digits, is_digit)) return std::nullopt;
  number.digits.erase(0, number.digits.find_first_not_of('0'));
  return number;
}

/// `BigDecimal.toString()`, from the text of its unscaled value.
inline std::string with_scale(std::string text, std::int64_t scale) {
  constexpr std::int64_t smallest_plain_exponent = -6;
  if (scale == 0) return text;
  const std::size_t first = text.starts_with('-') ? 1 : 0;
  const auto digits = static_cast<std::int64_t>(text.size() - first);
  const std::int64_t exponent = digits - 1 - scale;
  if (scale < 0 || exponent < smallest_plain_exponent) {
    if (digits > 1) text.insert(first + 1, 1, '.');
    return concat(text, exponent > 0 ? "E+" : "E", exponent);
  }
  if (exponent < 0) text.insert(first, static_cast<std::size_t>(-exponent), '0');
  return text.insert(text.size() - static_cast<std::size_t>(scale), 1, '.');
}

}  // namespace kryopp::detail
