#include "dynamic/value_builder.hpp"

#include <atomic>

#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// Each builder counts within a range of its own, so that a writer can take records from several.
std::uint64_t take_serial_range() {
  static std::atomic<std::uint64_t> builders{0};
  return builders.fetch_add(1, std::memory_order_relaxed) << 40;
}

}  // namespace

ValueBuilder::ValueBuilder(std::size_t memory_limit)
    : memory_limit_(memory_limit), last_serial_(take_serial_range()) {}

void ValueBuilder::begin_record(Arena& arena, std::size_t kept_objects) {
  arena_ = &arena;
  used_before_ = arena.used();
  is_next_numbered_ = false;
  items_.clear();
  open_.clear();
  numbered_.resize(kept_objects);
}

void ValueBuilder::fail_memory() const {
  throw Error(ErrorKind::limit, concat("the record takes over ", memory_limit_, " bytes of memory"),
              raise_record_limit);
}

}  // namespace kryopp::detail
