#include "verify/words.hpp"

#include <algorithm>
#include <array>

#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

/// Latin, Greek, Cyrillic, kana, Han and Hangul letters, which every compiler takes in a name.
bool is_foreign_letter(char32_t point) {
  constexpr std::array<std::pair<char32_t, char32_t>, 10> ranges{{{0xc0, 0xd6},
                                                                  {0xd8, 0xf6},
                                                                  {0xf8, 0x17f},
                                                                  {0x391, 0x3a1},
                                                                  {0x3a3, 0x3ce},
                                                                  {0x400, 0x45f},
                                                                  {0x3041, 0x3096},
                                                                  {0x30a1, 0x30fa},
                                                                  {0x4e00, 0x9fa5},
                                                                  {0xac00, 0xd7a3}}};
  return std::ranges::any_of(ranges,
                             [&](auto range) { return point >= range.first && point <= range.second; });
}

/// How many bytes at the start part two words. scalac spells a hyphen and a space so.
std::size_t separator_size(std::string_view text) {
  return text.starts_with("$minus") || text.starts_with("$u0020") ? 6 : 1;
}

}  // namespace

std::size_t letter_size(std::string_view text) {
  if (is_upper(text[0]) || is_lower(text[0]) || is_digit(text[0])) return 1;
  const CodePoint point = decode(text);
  return is_foreign_letter(point.value) ? point.size : 0;
}

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  char previous = 0;
  while (!name.empty()) {
    const std::size_t size = letter_size(name);
    const bool ends_acronym = name.size() > 2 && is_lower(name[1]) && is_lower(name[2]);
    if (size == 0 || (is_upper(name[0]) && (is_lower(previous) || ends_acronym))) words.emplace_back();
    words.back() += name.substr(0, size);
    if (!is_digit(name[0])) previous = name[0];
    name.remove_prefix(size != 0 ? size : separator_size(name));
  }
  std::erase(words, "");
  return words;
}

}  // namespace kryopp::detail
