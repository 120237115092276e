#include "compression/lone_blocks.hpp"

#include <lz4.h>
#include <snappy.h>
#include <zstd.h>

#include "compression/framing.hpp"

namespace kryopp::detail {
namespace {

// Looks at one byte after another. Past the end there are zeros, and `is_short` is set.
struct Scanner {
  Lookahead& source;
  std::size_t offset;
  bool is_short = false;

  std::size_t little_endian(std::size_t count) {
    const Bytes ahead = source.peek(offset += count);
    is_short |= ahead.size() < offset;
    std::size_t number = 0;
    for (std::size_t i = 1; i <= count && !is_short; ++i) number = number << 8 | ahead[offset - i];
    return number;
  }
};

// Each of these returns the plain size up to where it stops.
std::size_t scan_lz4(Scanner& block, std::size_t wanted) {
  const auto length = [&block](std::size_t start) {
    for (std::size_t more = start == 15 ? 255 : 0; more == 255; start += more) more = block.little_endian(1);
    return start;
  };
  for (std::size_t size = 0;;) {
    const std::size_t token = block.little_endian(1);
    const std::size_t literals = length(token >> 4);
    block.offset += literals;
    size += literals;
    if (size >= wanted || block.is_short) return size;
    block.offset += 2;
    size += length(token & 15) + 4;
  }
}

std::size_t scan_snappy(Scanner& block, std::size_t wanted) {
  std::size_t size = 0;
  while (size < wanted && !block.is_short) {
    const std::size_t tag = block.little_endian(1);
    const std::size_t kind = tag & 3;
    std::size_t length = (tag >> 2) + 1;
    if (kind == 0 && length > 60) length = block.little_endian(length - 60) + 1;
    if (kind == 1) length = (tag >> 2 & 7) + 4;
    // A copy needs something to copy from.
    if ((kind != 0 && size == 0) || length > wanted - size) return 0;
    block.offset += kind == 0 ? length : kind == 3 ? 4 : kind;
    size += length;
  }
  return size;
}

bool scan_zstd(Scanner& frame) {
  if (frame.little_endian(4) != ZSTD_MAGICNUMBER) return false;
  const std::size_t flags = frame.little_endian(1);
  const bool has_window = (flags & 0x20) == 0;
  const std::size_t size_bytes = flags >> 6 == 0 ? (has_window ? 0 : 1) : std::size_t{1} << (flags >> 6);
  frame.offset += (has_window ? 1 : 0) + ((flags & 3) == 3 ? 4 : flags & 3) + size_bytes;
  for (bool is_last = false; !is_last && !frame.is_short;) {
    const std::size_t header = frame.little_endian(3);
    is_last = (header & 1) != 0;
    frame.offset += (header >> 1 & 3) == 1 ? 1 : header >> 3;
  }
  frame.offset += (flags & 4) != 0 ? 4 : 0;
  return true;
}

}  // namespace

std::optional<std::size_t> lone_block_size(BlockCodec codec, Lookahead& source, std::size_t offset,
                                           std::size_t plain_size) {
  Scanner block{source, offset};
  const bool fits = codec == BlockCodec::zstd ? scan_zstd(block)
                                              : (codec == BlockCodec::lz4 ? scan_lz4 : scan_snappy)(
                                                    block, plain_size) == plain_size;
  if (fits) block.little_endian(0);
  return fits && !block.is_short ? std::optional(block.offset - offset) : std::nullopt;
}

bool unpack_lone_block(BlockCodec codec, Bytes block, std::span<std::uint8_t> plain) {
  if (block.size() > INT32_MAX || plain.size() > INT32_MAX) return false;
  if (codec == BlockCodec::zstd)
    return ZSTD_decompress(plain.data(), plain.size(), block.data(), block.size()) == plain.size();
  if (codec == BlockCodec::lz4) {
    const auto size = static_cast<int>(plain.size());
    return LZ4_decompress_safe(as_chars(block), as_writable_chars(plain), static_cast<int>(block.size()),
                               size) == size;
  }
  std::size_t size = 0;
  return snappy::GetUncompressedLength(as_chars(block), block.size(), &size) && size == plain.size() &&
         snappy::RawUncompress(as_chars(block), block.size(), as_writable_chars(plain));
}

}  // namespace kryopp::detail
