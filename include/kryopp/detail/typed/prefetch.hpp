#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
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
KRYOPP_INLINE void prefetch_lines(const void* start) {
#pragma GCC unroll 16
  for (std::uintptr_t line = 0; line < lines; ++line)
    __builtin_prefetch(
        std::bit_cast<const void*>(reinterpret_cast<std::uintptr_t>(start) + line * cache_line));
}

/// The start of an array. The processor's own prefetching takes over after it.
inline void prefetch_array(const void* start, std::size_t size) {
  constexpr std::size_t step = 4;
  constexpr std::size_t most_bytes = 2048;
  for (std::size_t done = 0; done < std::min(size, most_bytes); done += step * cache_line)
    prefetch_lines<step>(static_cast<const char*>(start) + done);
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
  } else if constexpr (requires {
                         member.data();
                         requires std::is_class_v<typename T::value_type>;
                       }) {
    prefetch_array(member.data(), member.size() * sizeof(typename T::value_type));
  }
}

}  // namespace kryopp::detail
