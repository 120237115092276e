#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <kryopp/detail/runtime/identity_table.hpp>

#include "profile/profile.hpp"

namespace kryopp::detail {

/// Finds the heaviest keys of a shuffle in bounded memory, by Manku and Motwani's lossy counting: when
/// there are too many, the lighter ones are forgotten, and count from zero if they come again.
class KeyWeights {
 public:
  void add(std::string_view key, std::uint64_t bytes);
  void add(const KeyWeights& other);
  void put_into(Profile& profile) const;

 private:
  struct Entry {
    std::size_t hash;
    KeyBytes counted;
    std::uint64_t missed;  // The most that it can have weighed before it was counted.

    std::uint64_t bound() const { return counted.bytes + missed; }
  };

  std::uint32_t& index_of(std::size_t hash) { return indexes_[{nullptr, hash}]; }
  void forget_lighter();

  std::vector<Entry> entries_;
  IdentityTable indexes_;  // By hash, as a key may be of any size.
  std::uint64_t forgotten_bound_ = 0;
  bool is_exact_ = true;
};

}  // namespace kryopp::detail
