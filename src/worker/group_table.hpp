#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "worker/keyed_record.hpp"

namespace kryopp::detail::worker {

/// Batches in memory, with the group of each record. Records stay bytes, so their size is known exactly.
class GroupTable {
 public:
  explicit GroupTable(std::size_t memory) : memory_(memory) {}

  /// Whether the limit holds with this batch too, even if all its keys are new. One batch always fits.
  bool has_room_for(Bytes batch, const BatchKeys& keys) const;
  void add(BatchOrigin origin, Bytes batch, const BatchKeys& keys);

  /// Hands the records over, and leaves the table empty.
  std::unique_ptr<SortedRecords> take_sorted();

 private:
  class Sorted;

  struct Entry {
    std::uint32_t group;
    std::uint32_t size;
  };
  struct Batch {
    BatchOrigin origin;
    std::vector<std::uint8_t> bytes;
    std::vector<Entry> entries;
  };
  struct Group {
    std::uint64_t hash;
    std::size_t key_offset;
    std::uint32_t key_size;
    std::uint32_t count;
  };

  static std::size_t cost_of_records(Bytes batch, std::size_t records);
  static std::size_t cost_of_keys(std::size_t key_bytes, std::size_t keys);

  std::string_view key_of(const Group& group) const {
    return {keys_.data() + group.key_offset, group.key_size};
  }
  std::uint32_t group_of(std::string_view key);
  void grow_slots();

  std::size_t memory_;
  std::size_t record_cost_ = 0;
  std::size_t record_count_ = 0;
  std::vector<Batch> batches_;
  std::vector<Group> groups_;
  std::string keys_;
  std::vector<std::uint32_t> slots_;  // A group's index + 1, by open addressing.
};

}  // namespace kryopp::detail::worker
