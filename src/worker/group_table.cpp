#include "worker/group_table.hpp"

#include <algorithm>
#include <utility>

namespace kryopp::detail::worker {

/// A counting sort: only the groups and the batches are compared, never the records.
class GroupTable::Sorted final : public SortedRecords {
 public:
  struct Place {
    const std::uint8_t* bytes;
    std::uint32_t size;
    std::uint32_t batch;
  };

  explicit Sorted(GroupTable table) : table_(std::move(table)) {
    table_.slots_ = std::vector<std::uint32_t>();
    std::ranges::sort(table_.batches_, {}, &Batch::origin);
    order_groups();
    place_records();
  }

  const KeyedRecord* next() override {
    if (next_place_ == table_.record_count_) return nullptr;
    if (next_place_ == group_end_) {
      const Group& group = table_.groups_[turns_[next_turn_++].group];
      record_.hash = group.hash;
      record_.key = table_.key_of(group);
      group_end_ = group.count;
    }
    // A group's records are all over the table.
    constexpr std::size_t lookahead = 16;
    if (next_place_ + lookahead < table_.record_count_)
      __builtin_prefetch(places_[next_place_ + lookahead].bytes);
    const Place& place = places_[next_place_++];
    record_.origin = table_.batches_[place.batch].origin;
    record_.bytes = {place.bytes, place.size};
    return &record_;
  }

 private:
  struct Turn {
    std::uint64_t hash;
    std::uint32_t group;
  };

  void order_groups() {
    const std::vector<Group>& groups = table_.groups_;
    turns_.reserve(groups.size());
    for (std::uint32_t index = 0; index < groups.size(); ++index)
      turns_.push_back({groups[index].hash, index});
    std::ranges::sort(turns_, [&](const Turn& left, const Turn& right) {
      if (left.hash != right.hash) return left.hash < right.hash;
      return table_.key_of(groups[left.group]) < table_.key_of(groups[right.group]);
    });
  }

  // A group's count becomes the place of its next record, and so in the end that of its last, plus one.
  void place_records() {
    std::uint32_t start = 0;
    for (const Turn& turn : turns_) start += std::exchange(table_.groups_[turn.group].count, start);
    places_ = std::make_unique_for_overwrite<Place[]>(table_.record_count_);
    for (std::uint32_t batch = 0; batch < table_.batches_.size(); ++batch) {
      const std::uint8_t* bytes = table_.batches_[batch].bytes.data();
      for (const Entry& entry : table_.batches_[batch].entries) {
        places_[table_.groups_[entry.group].count++] = {bytes, entry.size, batch};
        bytes += entry.size;
      }
    }
  }

  GroupTable table_;
  std::vector<Turn> turns_;
  std::unique_ptr<Place[]> places_;
  std::size_t next_turn_ = 0;
  std::size_t next_place_ = 0;
  std::size_t group_end_ = 0;
  KeyedRecord record_;
};

// A vector that grows holds three times its content for a moment.
std::size_t GroupTable::cost_of_records(Bytes batch, std::size_t records) {
  constexpr std::size_t two_allocations = 64;
  return batch.size() + records * (sizeof(Entry) + sizeof(Sorted::Place)) + 3 * sizeof(Batch) +
         two_allocations;
}

// A group has up to four slots, and later a turn of the same size.
std::size_t GroupTable::cost_of_keys(std::size_t key_bytes, std::size_t keys) {
  return 3 * key_bytes + keys * (3 * sizeof(Group) + 4 * sizeof(std::uint32_t));
}

bool GroupTable::has_room_for(Bytes batch, const BatchKeys& keys) const {
  const std::size_t added = keys.ends.size();
  const std::size_t cost = record_cost_ + cost_of_records(batch, added) +
                           cost_of_keys(keys_.size() + keys.bytes.size(), groups_.size() + added);
  return batches_.empty() || (cost <= memory_ && record_count_ + added <= INT32_MAX);
}

void GroupTable::add(BatchOrigin origin, Bytes batch, const BatchKeys& keys) {
  std::vector<Entry> entries;
  entries.reserve(keys.ends.size());
  for_each_record(batch, keys, [&](std::string_view key, Bytes record) {
    const std::uint32_t group = group_of(key);
    ++groups_[group].count;
    entries.push_back({group, static_cast<std::uint32_t>(record.size())});
  });
  record_cost_ += cost_of_records(batch, entries.size());
  record_count_ += entries.size();
  batches_.push_back({origin, {batch.begin(), batch.end()}, std::move(entries)});
}

std::uint32_t GroupTable::group_of(std::string_view key) {
  if (2 * groups_.size() >= slots_.size()) grow_slots();
  const std::uint64_t hash = hash_key(key);
  for (std::size_t probe = hash;; ++probe) {
    std::uint32_t& slot = slots_[probe & (slots_.size() - 1)];
    if (slot == 0) {
      groups_.push_back({hash, keys_.size(), static_cast<std::uint32_t>(key.size()), 0});
      keys_ += key;
      slot = static_cast<std::uint32_t>(groups_.size());
    }
    const Group& group = groups_[slot - 1];
    if (group.hash == hash && key_of(group) == key) return slot - 1;
  }
}

void GroupTable::grow_slots() {
  const std::size_t size = std::max<std::size_t>(64, 2 * slots_.size());
  slots_ = std::vector<std::uint32_t>();
  slots_.resize(size);
  for (std::uint32_t index = 0; index < groups_.size(); ++index) {
    std::size_t probe = groups_[index].hash;
    while (slots_[probe & (size - 1)] != 0) ++probe;
    slots_[probe & (size - 1)] = index + 1;
  }
}

std::unique_ptr<SortedRecords> GroupTable::take_sorted() {
  return std::make_unique<Sorted>(std::exchange(*this, GroupTable(memory_)));
}

}  // namespace kryopp::detail::worker
