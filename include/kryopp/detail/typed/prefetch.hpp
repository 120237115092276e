#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <type_traits>

#include <kryopp/detail/wire/compiler.hpp>

// A graph's objects lie all over the heap. Asking for an object's neighbours at once overlaps the waits.
namespace kryopp::detail {

template <class T>
concept SharesOwnership = std::is_same_v<T, std::shared_ptr<typename T::element_type>> ||
                          std::is_same_v<T, std::weak_ptr<typename T::element_type>>;

KRYOPP_INLINE void prefetch_pointee(const auto& /*member*/) {}

// A weak_ptr gives no address without an atomic lock. Its two words point to the object and to the counts
// in libstdc++ and libc++, and elsewhere a prefetch of what is no address does no harm.
KRYOPP_INLINE void prefetch_pointee(const SharesOwnership auto& pointer) {
  constexpr std::uintptr_t cache_line = 64;
  std::array<std::uintptr_t, 2> words{};
  static_assert(sizeof pointer >= sizeof words);
  std::memcpy(words.data(), static_cast<const void*>(&pointer), sizeof words);
  __builtin_prefetch(std::bit_cast<const void*>(words[0]));
  __builtin_prefetch(std::bit_cast<const void*>(words[0] + cache_line));
  __builtin_prefetch(std::bit_cast<const void*>(words[1]));
}

}  // namespace kryopp::detail
