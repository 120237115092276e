#pragma once

#include <cstddef>
#include <optional>

#include <kryopp/compression.hpp>

#include "compression/lookahead.hpp"

// What Redisson's compressing codecs and its RMapCache put around a value.
namespace kryopp::detail {

/// Where a value is within the bytes ahead.
struct Wrapping {
  BlockCodec codec = BlockCodec::none;
  std::size_t start = 0;
  std::size_t end = 0;
  std::size_t plain_size = 0;
};

/// Whether a newline or the input's end is `offset` bytes ahead.
bool ends_reply(Lookahead& source, std::size_t offset);

/// That of the reply which begins `offset` bytes ahead. A short bare value can pass for Snappy's by chance.
std::optional<Wrapping> wrapping_at(Lookahead& source, std::size_t offset);

}  // namespace kryopp::detail
