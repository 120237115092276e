#pragma once

#include <vector>

#include "model/arena.hpp"

namespace kryopp::detail {

/// What a reader keeps for a record's views and `ArenaPtr`s.
class KeptMemory {
 public:
  KeptMemory() = default;
  KeptMemory(const KeptMemory&) = delete;
  KeptMemory& operator=(const KeptMemory&) = delete;
  ~KeptMemory() { destroy_objects(); }

  std::uint8_t* allocate(std::size_t size) { return arena_.allocate<std::uint8_t>(size); }

  void destroy_later(void* object, void (*destroy)(void*)) {
    try {
      objects_.push_back({object, destroy});
    } catch (...) {
      destroy(object);
      throw;
    }
  }

  void clear() {
    destroy_objects();
    arena_.clear();
  }

 private:
  struct Object {
    void* address;
    void (*destroy)(void*);
  };

  void destroy_objects() {
    for (const Object& object : objects_) object.destroy(object.address);
    objects_.clear();
  }

  Arena arena_;
  std::vector<Object> objects_;
};

}  // namespace kryopp::detail
