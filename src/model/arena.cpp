#include "model/arena.hpp"

#include <algorithm>

namespace kryopp::detail {

void Arena::clear() {
  blocks_.erase(blocks_.begin(), blocks_.end() - 1);
  room_ = block_size_;
  used_ = 0;
}

void Arena::add_block(std::size_t least) {
  constexpr std::size_t smallest = 512;
  constexpr std::size_t largest = std::size_t{16} << 20;
  const std::size_t size = std::max(least, std::clamp(block_size_ * 2, smallest, largest));
  blocks_.push_back(std::make_unique_for_overwrite<std::byte[]>(size));
  block_size_ = room_ = size;
}

}  // namespace kryopp::detail
