#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <kryopp/compression.hpp>

#include "compression/lookahead.hpp"

// One block of LZ4, Snappy or Zstandard with nothing around it, not even its stored size.
namespace kryopp::detail {

/// How many bytes the block takes that begins `offset` bytes ahead, and unpacks to `plain_size`. Nothing if
/// there is no such block. Snappy's begins with that size, which is not counted.
std::optional<std::size_t> lone_block_size(BlockCodec codec, Lookahead& source, std::size_t offset,
                                           std::size_t plain_size);

/// False unless the block fills `plain` exactly. Snappy's has its size in front.
bool unpack_lone_block(BlockCodec codec, Bytes block, std::span<std::uint8_t> plain);

}  // namespace kryopp::detail
