#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <kryopp/detail/wire/numbers.hpp>

namespace kryopp::detail {

/// A text of 4 to 16 bytes, as four overlapping words. Most strings are that short, and a call of `memcpy`
/// would branch on their size.
struct ShortText {
  static constexpr bool fits(std::size_t size) { return size - 4 <= 12; }

  KRYOPP_INLINE explicit ShortText(std::string_view its_text) : text(its_text) {}

  KRYOPP_INLINE bool is_ascii() const {
    return ((words[0] | words[1] | words[2] | words[3]) & high_bits) == 0;
  }

  KRYOPP_INLINE void copy_to(char* to) const {
    store(to, words[0]);
    store(to + second, words[1]);
    store(to + last - second, words[2]);
    store(to + last, words[3]);
  }

  std::string_view text;
  std::size_t second = (text.size() >> 3) << 2;
  std::size_t last = text.size() - 4;
  std::uint32_t words[4] = {load<std::uint32_t>(text.data()), load<std::uint32_t>(text.data() + second),
                            load<std::uint32_t>(text.data() + last - second),
                            load<std::uint32_t>(text.data() + last)};
};

KRYOPP_INLINE void copy_text(char* to, std::string_view text) {
  if (ShortText::fits(text.size())) [[likely]] {
    ShortText(text).copy_to(to);
  } else if (!text.empty()) {
    std::memcpy(to, text.data(), text.size());
  }
}

}  // namespace kryopp::detail
