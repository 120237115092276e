#pragma once

#include <cstddef>

#include <kryopp/compression.hpp>

#include "support/bytes.hpp"

namespace kryopp::test {

/// Under Zstandard: `start`, and so many mebibytes of `pattern`, whose size must be a power of two.
inline Buffer packed_repeats(const Buffer& start, const Buffer& pattern, std::size_t mebibytes) {
  const auto frame_of = [](Bytes plain) {
    MemorySink packed;
    CompressingSink sink(packed, {.codec = BlockCodec::zstd});
    sink.write(plain);
    sink.finish();
    return packed.received;
  };
  std::string block = pattern.text();
  while (block.size() < 1 << 20) block += block;
  return Buffer(bytes_of(frame_of(start).text() + repeated(frame_of(bytes_of(block)).text(), mebibytes)));
}

}  // namespace kryopp::test
