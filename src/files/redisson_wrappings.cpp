#include "files/redisson_wrappings.hpp"

#include <bit>
#include <cmath>

#include "compression/lone_blocks.hpp"

namespace kryopp::detail {
namespace {

// LZ4Codec, LZ4CodecV2 and ZStdCodec write the plain size as an int. A bare value begins with 0 only if it is
// null.
std::optional<Wrapping> sized_block_at(Lookahead& source, std::size_t offset) {
  if (source.peek(offset + 1)[offset] != 0 || ends_reply(source, offset + 1) ||
      source.peek(offset + 5).size() < offset + 5)
    return std::nullopt;
  const std::size_t size = big_endian_at<std::uint32_t>(source.peek(offset + 4), offset);
  for (const BlockCodec codec : {BlockCodec::zstd, BlockCodec::lz4}) {
    const std::optional<std::size_t> stored =
        size > 0 ? lone_block_size(codec, source, offset + 4, size) : std::nullopt;
    if (stored) return Wrapping{codec, offset + 4, offset + 4 + *stored, size};
  }
  return std::nullopt;
}

// SnappyCodecV2 begins with the plain size as a varint, which could as well be a class's id.
std::optional<Wrapping> snappy_block_at(Lookahead& source, std::size_t offset) {
  std::size_t size = 0;
  for (std::size_t i = 0; i < 5 && source.peek(offset + i + 1).size() > offset + i; ++i) {
    const std::uint8_t byte = source.peek(offset + i + 1)[offset + i];
    size |= std::size_t{byte & 0x7fU} << (7 * i);
    if (byte >= 0x80) continue;
    const std::optional<std::size_t> stored =
        size > 0 ? lone_block_size(BlockCodec::snappy, source, offset + i + 1, size) : std::nullopt;
    return stored ? std::optional(Wrapping{BlockCodec::snappy, offset, offset + i + 1 + *stored, size})
                  : std::nullopt;
  }
  return std::nullopt;
}

// An RMapCache's scripts put the idle time before a value, as a double, and then its length in eight bytes.
std::optional<Wrapping> cache_entry_at(Lookahead& source, std::size_t offset) {
  const std::size_t start = offset + 2 * sizeof(std::uint64_t);
  if (source.peek(offset + 1)[offset] != 0 || ends_reply(source, offset + 1) ||
      source.peek(start).size() < start)
    return std::nullopt;
  const auto word = [&](std::size_t index) {
    return in_byte_order(load<std::uint64_t>(source.peek(start).data() + offset + 8 * index), true);
  };
  const auto idle_time = std::bit_cast<double>(word(0));
  if (!(idle_time >= 0) || idle_time != std::floor(idle_time) || word(0) % 0x10000 != 0 || word(1) == 0 ||
      word(1) > INT32_MAX)
    return std::nullopt;
  const Wrapping entry{BlockCodec::none, start, start + word(1), word(1)};
  return ends_reply(source, entry.end) ? std::optional(entry) : std::nullopt;
}

}  // namespace

bool ends_reply(Lookahead& source, std::size_t offset) {
  const Bytes ahead = source.peek(offset + 1);
  return ahead.size() == offset ||
         (ahead.size() > offset && (ahead[offset] == '\n' || ahead[offset] == '\r'));
}

std::optional<Wrapping> wrapping_at(Lookahead& source, std::size_t offset) {
  const std::optional<Wrapping> entry = cache_entry_at(source, offset);
  const std::size_t start = entry ? entry->start : offset;
  std::optional<Wrapping> block = sized_block_at(source, start);
  if (!block) block = snappy_block_at(source, start);
  return block && (entry ? block->end == entry->end : ends_reply(source, block->end)) ? block : entry;
}

}  // namespace kryopp::detail
