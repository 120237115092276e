#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <kryopp/input.hpp>

#include "worker/descriptor.hpp"
#include "worker/keyed_record.hpp"

namespace kryopp::detail::worker {

/// Sorted records on disk, to be read once. It takes no memory until then.
class SpillFile final : public SortedRecords {
 public:
  /// What reading takes, beside the record in hand.
  static constexpr std::size_t buffer_bytes = std::size_t{64} << 10;

  SpillFile(const std::string& folder, SortedRecords& records);

  std::uint64_t size() const { return size_; }
  const KeyedRecord* next() override;

 private:
  Descriptor file_;
  std::uint64_t size_ = 0;
  std::optional<Input> input_;
  std::vector<std::uint8_t> key_;
  std::vector<std::uint8_t> bytes_;
  KeyedRecord record_;
};

}  // namespace kryopp::detail::worker
