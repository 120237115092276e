#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <type_traits>

#include <kryopp/detail/wire/compiler.hpp>

// What an object points to lies all over the heap. Asking for all of it at once overlaps the waits.
namespace kryopp::detail {

template <class T>
concept SharesOwnership = std::is_same_v<T, std::shared_ptr<typename T::element_type>> ||
                          std::is_same_v<T, std::weak_ptr<typename T::element_type>>;

inline constexpr std::uintptr_t cache_line = 64;

/// Any address will do.
template <std::uintptr_t lines>
KRYOPP_INLINE void prefetch_lines(const void* start, std::uintptr_t first = 0) {
#pragma GCC unroll 16
  for (std::uintptr_t line = 0; line < lines; ++line)
    __builtin_prefetch(
        std::bit_cast<const void*>(reinterpret_cast<std::uintptr_t>(start) + (first + line) * cache_line));
}

/// An array is prefetched this far ahead, whatever its size: a loop to its end would be mispredicted.
inline constexpr std::uintptr_t lines_ahead = 12;

template <class T>
concept ArrayOfObjects = std::is_class_v<typename T::value_type> && requires(const T& array) {
  { array.data() } -> std::same_as<const typename T::value_type*>;
};

/// For each element of such an array.
template <class T>
KRYOPP_INLINE void prefetch_later_element(const T& element) {
  constexpr std::uintptr_t lines = std::min((sizeof(T) + cache_line - 1) / cache_line, lines_ahead);
  prefetch_lines<lines>(std::addressof(element), lines_ahead);
}

template <class T>
KRYOPP_INLINE void prefetch_pointee([[maybe_unused]] const T& member) {
  if constexpr (SharesOwnership<T>) {
    // A weak_ptr gives no address without an atomic lock. Its two words point to the object and to the counts
    // in libstdc++ and libc++, and elsewhere a prefetch of what is no address does no harm.
    std::array<const void*, 2> words{};
    static_assert(sizeof member >= sizeof words);
    std::memcpy(static_cast<void*>(words.data()), static_cast<const void*>(&member), sizeof words);
    prefetch_lines<2>(words[0]);
    prefetch_lines<1>(words[1]);
  } else if constexpr (requires {
                         member.has_value(), member->begin();
                         requires !std::is_same_v<typename T::value_type, std::string>;
                       }) {
    if (member.has_value()) prefetch_pointee(*member);
  } else if constexpr (requires {
                         member.begin();
                         typename T::key_type;
                       }) {
    if (!member.empty()) prefetch_lines<4>(std::addressof(*member.begin()));
  } else if constexpr (ArrayOfObjects<T>) {
    prefetch_lines<lines_ahead>(member.data());
  }
}

}  // namespace kryopp::detail
