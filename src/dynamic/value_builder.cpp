#include "dynamic/value_builder.hpp"

#include "wire/message.hpp"

namespace kryopp::detail {

ValueBuilder::ValueBuilder(std::size_t memory_limit, StreamClasses& java_classes)
    : memory_limit_(memory_limit), last_serial_(take_serial_range()), bridge_(java_classes) {}

void ValueBuilder::begin_record(Arena& arena, std::size_t kept_objects) {
  arena_ = &arena;
  used_before_ = arena.used();
  is_next_numbered_ = false;
  items_.clear();
  open_.clear();
  bridge_.begin_record();
  numbered_.resize(kept_objects);
}

void ValueBuilder::fail_memory() const {
  throw Error(ErrorKind::limit, concat("the record takes over ", memory_limit_, " bytes of memory"),
              raise_record_limit);
}

}  // namespace kryopp::detail
