#pragma once

#include <cstdint>
#include <vector>

#include <kryopp/stream.hpp>

namespace kryopp::detail {

/// liblzf's own compressor finds other matches than compress-lzf does, and so misses Spark's sizes by up to
/// 4%.
class LzfCompressor {
 public:
  /// `plain` has under 64 KiB. The result lasts until the next call, and may be the longer.
  Bytes compress(Bytes plain);

 private:
  /// Notes the three bytes at `position`, and returns where their hash was last seen.
  std::size_t visit(Bytes plain, std::size_t position);
  void put_literals(Bytes literals);
  void put_copy(std::size_t distance, std::size_t size);

  std::vector<std::uint16_t> last_seen_ = std::vector<std::uint16_t>(std::size_t{1} << 14);
  std::vector<std::uint8_t> packed_;
};

}  // namespace kryopp::detail
