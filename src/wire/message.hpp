#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include <kryopp/error.hpp>

namespace kryopp::detail {

/// Joins texts and numbers into a message.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  const auto append = [&text]<class Part>(const Part& part) {
    if constexpr (std::is_arithmetic_v<Part> && !std::is_same_v<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

std::string joined(auto&& texts, std::string_view separator) {
  std::string text;
  for (std::size_t count = 0; const auto& each : texts) (text += count++ == 0 ? "" : separator) += each;
  return text;
}

/// `a, b and c`, or past `most` items `a, b and 7 more`.
std::string listed(const auto& items, std::string_view last = " and ", std::size_t most = 8) {
  std::string text;
  for (std::size_t i = 0; i < items.size() && i < most; ++i)
    text += concat(i == 0 ? "" : i + 1 < items.size() ? ", " : last, items[i]);
  return items.size() > most ? concat(text, " and ", items.size() - most, " more") : text;
}

/// Text from the input, cut to a length that suits a message.
std::string excerpt(std::string_view text);

[[noreturn]] void fail_at(std::uint64_t offset, ErrorKind kind, std::string problem, std::string advice);
[[noreturn]] void fail_in(std::string file, ErrorKind kind, std::string problem, std::string advice);

[[noreturn, gnu::cold]] void fail_nested_over(std::size_t depth);

/// What to try when bytes make no sense. Nothing in them names the writer's settings.
inline constexpr const char* check_the_setup =
    "Possible causes are a class that has changed since it was written, a custom serializer, a "
    "registrator that is not named, other registered classes or another order of them, and other unsafe or "
    "reference settings.";

inline constexpr const char* raise_record_limit =
    "If the record really is this large, raise Limits::record_bytes (--max-record-size). If not, the "
    "input is damaged or was written with other settings.";

}  // namespace kryopp::detail
