#include "worker/partitioner.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace kryopp::detail::worker {

Partitioner::Partitioner(Channel& channel, const Task& task, std::size_t memory)
    : channel_(channel),
      batch_bytes_(task.batch_bytes),
      memory_(memory),
      next_origin_(BatchOrigin{task.partition} << 32U),
      batches_(task.reducers) {}

void Partitioner::add(Bytes batch, const BatchKeys& keys) {
  for_each_record(batch, keys, [this](std::string_view key, Bytes record) {
    // The high half, since a reducer's hash table goes by the low.
    const auto reducer = static_cast<std::uint32_t>((hash_key(key) >> 32U) * batches_.size() >> 32U);
    OpenBatch& open = batches_[reducer];
    if (record.size() > open.capacity - open.size) make_room(reducer, record.size());
    std::memcpy(open.bytes.get() + open.size, record.data(), record.size());
    open.size += static_cast<std::uint32_t>(record.size());
  });
}

void Partitioner::make_room(std::uint32_t reducer, std::size_t record_size) {
  OpenBatch& open = batches_[reducer];
  if (open.size + record_size > batch_bytes_) send(reducer);
  if (record_size <= open.capacity - open.size) return;
  const auto wanted = [&] {
    return std::max(open.size + record_size, std::min(batch_bytes_, std::size_t{4} * open.capacity));
  };
  if (held_ + wanted() > memory_) flush();
  const std::size_t capacity = wanted();
  auto larger = std::make_unique_for_overwrite<std::uint8_t[]>(capacity);
  std::copy_n(open.bytes.get(), open.size, larger.get());
  held_ += capacity - open.capacity;
  open.bytes = std::move(larger);
  open.capacity = static_cast<std::uint32_t>(capacity);
}

void Partitioner::send(std::uint32_t reducer) {
  OpenBatch& open = batches_[reducer];
  if (open.size == 0) return;
  std::array<std::uint8_t, sizeof reducer + sizeof(BatchOrigin)> head{};
  store(head.data(), reducer);
  store(&head[sizeof reducer], next_origin_++);
  channel_.send(Frame::shuffled, {head, {open.bytes.get(), open.size}});
  open.size = 0;
  if (open.capacity <= batch_bytes_) return;
  // It was made for one large record, and small ones would now fill all of it.
  held_ -= open.capacity;
  open = {};
}

void Partitioner::flush() {
  for (std::uint32_t reducer = 0; reducer < batches_.size(); ++reducer) {
    send(reducer);
    batches_[reducer] = {};
  }
  held_ = 0;
}

}  // namespace kryopp::detail::worker
