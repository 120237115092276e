#include "profile/key_weights.hpp"

#include <algorithm>
#include <functional>

#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t most_entries = std::size_t{1} << 16;

}  // namespace

void KeyWeights::add(std::string_view key, std::uint64_t bytes) {
  if (entries_.size() > most_entries) forget_lighter();
  const std::size_t hash = std::hash<std::string_view>()(key);
  std::uint32_t& index = index_of(hash);
  if (index == IdentityTable::absent) {
    index = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back({hash, {excerpt(key)}, forgotten_bound_});
  }
  ++entries_[index].counted.records;
  entries_[index].counted.bytes += bytes;
}

void KeyWeights::add(const KeyWeights& other) {
  is_exact_ &= other.is_exact_;
  for (const Entry& entry : other.entries_) {
    std::uint32_t& index = index_of(entry.hash);
    if (index == IdentityTable::absent) {
      index = static_cast<std::uint32_t>(entries_.size());
      entries_.push_back({entry.hash, {entry.counted.key}, 0});
    }
    entries_[index].counted.records += entry.counted.records;
    entries_[index].counted.bytes += entry.counted.bytes;
  }
}

void KeyWeights::forget_lighter() {
  const auto last_kept = entries_.begin() + most_entries / 4 - 1;
  std::ranges::nth_element(entries_, last_kept, std::greater(),
                           [](const Entry& entry) { return std::pair(entry.bound(), entry.hash); });
  forgotten_bound_ = last_kept->bound();
  entries_.erase(last_kept + 1, entries_.end());
  indexes_.clear();
  for (std::uint32_t index = 0; const Entry& entry : entries_) index_of(entry.hash) = index++;
  is_exact_ = false;
}

void KeyWeights::put_into(Profile& profile) const {
  std::vector<const KeyBytes*> keys;
  keys.reserve(entries_.size());
  for (const Entry& entry : entries_) keys.push_back(&entry.counted);
  std::ranges::sort(keys, [](const KeyBytes* a, const KeyBytes* b) {
    return std::tie(b->bytes, a->key) < std::tie(a->bytes, b->key);
  });
  keys.resize(std::min(keys.size(), Profile::most_keys));
  for (const KeyBytes* key : keys) profile.heaviest_keys.push_back(*key);
  profile.keys_are_exact = is_exact_;
}

}  // namespace kryopp::detail
