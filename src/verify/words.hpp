#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wire/text.hpp"

namespace kryopp::detail {

/// How many bytes at the start make a letter or a digit.
std::size_t letter_size(std::string_view text);

/// The words of a name in any style: `parseHTTPHeader` gives `parse`, `HTTP` and `Header`.
std::vector<std::string> words_of(std::string_view name);

}  // namespace kryopp::detail
