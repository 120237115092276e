#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <unordered_map>

#include <kryopp/detail/wire/compiler.hpp>

namespace kryopp::detail {

/// What has been worked out for each of some objects, by their address. Nearly every lookup is a
/// multiplication and a comparison. Entries never move.
template <class Key, class Mapped>
class PointerMap {
 public:
  /// `make()` gives the entry, if there is none yet.
  KRYOPP_INLINE Mapped& get(const Key& key, auto make) {
    Recent& recent = recent_[index_of(key)];
    if (recent.key != &key) [[unlikely]] {
      recent = {&key, &find(key, make)};
    }
    return *recent.mapped;
  }

  /// Null unless it is at hand.
  KRYOPP_INLINE Mapped* recent(const Key& key) const {
    const Recent& recent = recent_[index_of(key)];
    return recent.key == &key ? recent.mapped : nullptr;
  }

  void clear() {
    if (!all_.empty()) recent_ = {};
    all_.clear();
  }

 private:
  static constexpr int index_bits = 8;

  struct Recent {
    const Key* key;
    Mapped* mapped;
  };

  KRYOPP_INLINE static std::size_t index_of(const Key& key) {
    return reinterpret_cast<std::uintptr_t>(&key) * 0x9e3779b97f4a7c15 >> (64 - index_bits);
  }

  KRYOPP_NOINLINE Mapped& find(const Key& key, auto make) {
    const auto found = all_.find(&key);
    return found != all_.end() ? found->second : all_.emplace(&key, make()).first->second;
  }

  std::array<Recent, 1 << index_bits> recent_ = {};
  std::unordered_map<const Key*, Mapped> all_;
};

}  // namespace kryopp::detail
