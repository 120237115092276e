#include "compression/lzf_compressor.hpp"

#include <algorithm>
#include <utility>

namespace kryopp::detail {

// As in compress-lzf, a block's last four bytes begin no copy, its last two are in none, and only the last
// two positions of a copy are noted.
Bytes LzfCompressor::compress(Bytes plain) {
  constexpr std::size_t shortest = 3, longest = 264, farthest = 8192;
  packed_.clear();
  std::size_t done = 0;
  for (std::size_t position = 0; position + 4 < plain.size(); ++position) {
    const std::size_t earlier = visit(plain, position);
    if (earlier >= position || position - earlier > farthest) continue;
    const Bytes wanted = plain.subspan(position, std::min(longest, plain.size() - 2 - position));
    const auto size =
        static_cast<std::size_t>(std::ranges::mismatch(wanted, plain.subspan(earlier)).in1 - wanted.begin());
    if (size < shortest) continue;
    put_literals(plain.first(position).subspan(done));
    put_copy(position - earlier, size);
    done = position + size;
    visit(plain, done - 2);
    visit(plain, done - 1);
    position = done - 1;
  }
  put_literals(plain.subspan(done));
  return packed_;
}

// The hash and the table's size are those of compress-lzf.
std::size_t LzfCompressor::visit(Bytes plain, std::size_t position) {
  const auto triple =
      static_cast<std::uint32_t>(plain[position] << 16 | plain[position + 1] << 8 | plain[position + 2]);
  return std::exchange(last_seen_[(triple * 57321 >> 9) & (last_seen_.size() - 1)],
                       static_cast<std::uint16_t>(position));
}

void LzfCompressor::put_literals(Bytes literals) {
  while (!literals.empty()) {
    const Bytes run = literals.first(std::min<std::size_t>(literals.size(), 32));
    packed_.push_back(static_cast<std::uint8_t>(run.size() - 1));
    packed_.insert(packed_.end(), run.begin(), run.end());
    literals = literals.subspan(run.size());
  }
}

// Three bits of size, which go on in a byte of their own if all are set, and thirteen of distance.
void LzfCompressor::put_copy(std::size_t distance, std::size_t size) {
  const std::size_t size_bits = std::min<std::size_t>(size - 2, 7);
  packed_.push_back(static_cast<std::uint8_t>(size_bits << 5 | (distance - 1) >> 8));
  if (size_bits == 7) packed_.push_back(static_cast<std::uint8_t>(size - 2 - size_bits));
  packed_.push_back(static_cast<std::uint8_t>(distance - 1));
}

}  // namespace kryopp::detail
