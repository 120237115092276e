#pragma once

#include <string_view>

namespace kryopp::detail {

/// Removes and returns the text up to the next separator, or all of it.
inline std::string_view take_until(std::string_view& text, char separator) {
  const std::size_t end = text.find(separator);
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  return taken;
}

}  // namespace kryopp::detail
