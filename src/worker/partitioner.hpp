#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "worker/channel.hpp"
#include "worker/keyed_record.hpp"
#include "worker/messages.hpp"

namespace kryopp::detail::worker {

/// Deals records out to a batch for each reducer, as the bytes that they came in, and sends the batches.
class Partitioner {
 public:
  Partitioner(Channel& channel, const Task& task, std::size_t memory);

  void add(Bytes batch, const BatchKeys& keys);
  /// Sends every batch, and frees its memory.
  void flush();

 private:
  /// Appends without the checks of a `vector`, which take longer than copying a short record.
  struct OpenBatch {
    std::unique_ptr<std::uint8_t[]> bytes;
    std::uint32_t size = 0;
    std::uint32_t capacity = 0;
  };

  void make_room(std::uint32_t reducer, std::size_t record_size);
  void send(std::uint32_t reducer);

  Channel& channel_;
  std::size_t batch_bytes_;
  std::size_t memory_;
  std::size_t held_ = 0;
  BatchOrigin next_origin_;
  std::vector<OpenBatch> batches_;
};

}  // namespace kryopp::detail::worker
