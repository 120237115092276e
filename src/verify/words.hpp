#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kryopp::detail {

inline bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
inline bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// How many bytes at the start make a letter or a digit.
std::size_t letter_size(std::string_view text);

/// The words of a name in any style: `parseHTTPHeader` gives `parse`, `HTTP` and `Header`.
std::vector<std::string> words_of(std::string_view name);

}  // namespace kryopp::detail
