#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <tuple>

#include <kryopp/detail/worker/keys.hpp>

namespace kryopp::detail::worker {

/// The same in every process, as it decides a key's partition and a group's turn.
inline std::uint64_t hash_key(std::string_view key) {
  const auto mix = [](std::uint64_t bits) {
    bits = (bits ^ (bits >> 32U)) * 0xd6e8feb86659fd93;
    bits = (bits ^ (bits >> 32U)) * 0xd6e8feb86659fd93;
    return bits ^ (bits >> 32U);
  };
  std::uint64_t hash = key.size();
  for (; key.size() >= sizeof hash; key.remove_prefix(sizeof hash))
    hash = mix(hash ^ load<std::uint64_t>(key.data()));
  if (key.empty()) return hash;
  std::uint64_t rest = 0;
  for (const char c : key) rest = rest << 8U | static_cast<std::uint8_t>(c);
  return mix(hash ^ rest);
}

/// Where a batch was made: the map task's partition in the high half, and a count within it in the low.
/// Spark fetches batches in any order, and this puts them back in the RDD's.
using BatchOrigin = std::uint64_t;

struct KeyedRecord {
  std::uint64_t hash = 0;
  std::string_view key;
  BatchOrigin origin = 0;
  Bytes bytes;

  auto rank() const { return std::tie(hash, key, origin); }
};

/// Records by `rank()`, and within a batch in its order.
class SortedRecords {
 public:
  virtual ~SortedRecords() = default;
  /// Null at the end. The record lasts until the next call.
  virtual const KeyedRecord* next() = 0;
};

/// Calls `use(key, bytes)` for each record of a batch.
void for_each_record(Bytes batch, const BatchKeys& keys, auto use) {
  BatchKeys::Ends from{};
  for (const BatchKeys::Ends& to : keys.ends) {
    use(std::string_view(keys.bytes.data() + from.key, to.key - from.key),
        batch.subspan(from.record, to.record - from.record));
    from = to;
  }
}

}  // namespace kryopp::detail::worker
