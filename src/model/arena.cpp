#include "model/arena.hpp"

#include <algorithm>

namespace kryopp::detail {

void Arena::clear() {
  if (blocks_.size() > 1) blocks_.erase(blocks_.begin(), blocks_.end() - 1);
  given_ = room_ = block_size_;
}

Arena::Mark Arena::mark(std::size_t room) {
  if (room_ < room) add_block(2 * room);
  return {blocks_.size(), block_size_, room_, given_};
}

void Arena::release_to(const Mark& mark) {
  blocks_.resize(mark.blocks);
  block_ = blocks_.back().get();
  block_size_ = mark.block_size;
  room_ = mark.room;
  given_ = mark.given;
}

void Arena::add_block(std::size_t least) {
  constexpr std::size_t smallest = 512;
  constexpr std::size_t largest = std::size_t{16} << 20;
  const std::size_t size = std::max(least, std::clamp(block_size_ * 2, smallest, largest));
  blocks_.push_back(std::make_unique_for_overwrite<std::byte[]>(size));
  block_ = blocks_.back().get();
  given_ = used() + size;
  block_size_ = room_ = size;
}

}  // namespace kryopp::detail
