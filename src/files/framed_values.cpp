#include "files/framed_values.hpp"

#include <bit>
#include <cmath>
#include <vector>

#include "compression/lone_blocks.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

void check_value_size(std::size_t size, std::size_t longest) {
  if (size > longest)
    throw Error(ErrorKind::limit, concat("the value has over ", longest, " bytes"), raise_record_limit);
}

class CountedValues : public FramedValues {
 public:
  CountedValues(Lookahead& source, std::size_t longest_value)
      : source_(source), longest_value_(longest_value) {}

  Bytes decode() override { return value_; }
  std::uint64_t line_number() const override { return std::max<std::uint64_t>(number_, 1); }

 protected:
  Lookahead& source_;
  std::size_t longest_value_;
  std::vector<std::uint8_t> value_;
  std::uint64_t number_ = 0;
};

class LengthPrefixed final : public CountedValues {
 public:
  using CountedValues::CountedValues;

  bool next() override {
    for (value_.clear(); value_.empty() && !source_.at_end();) {
      ++number_;
      const auto length = big_endian_at<std::uint32_t>(require(4), 0);
      source_.skip(4);
      // Kafka's tools give a null value the length -1.
      if (length == UINT32_MAX) continue;
      check_value_size(length, longest_value_);
      const Bytes bytes = require(length);
      value_.assign(bytes.begin(), bytes.end());
      source_.skip(length);
    }
    return !value_.empty();
  }

 private:
  Bytes require(std::size_t count) {
    const Bytes ahead = source_.peek(count);
    if (ahead.size() >= count) return ahead.first(count);
    throw Error(ErrorKind::truncated, concat("the input ends after ", ahead.size(), " of ", count, " bytes"),
                "Check that each value has its length before it, in four bytes, big-endian.");
  }
};

/// Where a value is within the bytes ahead.
struct Wrapping {
  BlockCodec codec = BlockCodec::none;
  std::size_t start = 0;
  std::size_t end = 0;
  std::size_t plain_size = 0;
};

bool ends_reply(Lookahead& source, std::size_t offset) {
  const Bytes ahead = source.peek(offset + 1);
  return ahead.size() == offset ||
         (ahead.size() > offset && (ahead[offset] == '\n' || ahead[offset] == '\r'));
}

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
std::optional<Wrapping> snappy_block_at(Lookahead& source, std::size_t offset, std::size_t least_size) {
  std::size_t size = 0;
  for (std::size_t i = 0; i < 5 && source.peek(offset + i + 1).size() > offset + i; ++i) {
    const std::uint8_t byte = source.peek(offset + i + 1)[offset + i];
    size |= std::size_t{byte & 0x7fU} << (7 * i);
    if (byte >= 0x80) continue;
    const std::optional<std::size_t> stored =
        size >= least_size ? lone_block_size(BlockCodec::snappy, source, offset + i + 1, size) : std::nullopt;
    return stored ? std::optional(Wrapping{BlockCodec::snappy, offset, offset + i + 1 + *stored, size})
                  : std::nullopt;
  }
  return std::nullopt;
}

// An RMapCache's scripts put the idle time before a value, as a double, and then its length in eight bytes.
std::optional<Wrapping> cache_entry_at(Lookahead& source) {
  constexpr std::size_t header_size = 16;
  if (!source.starts_with(std::string_view("\0\0", 2)) || source.peek(header_size).size() < header_size)
    return std::nullopt;
  const auto word = [&source](std::size_t offset) {
    return in_byte_order(load<std::uint64_t>(source.peek(header_size).data() + offset), true);
  };
  const auto idle_time = std::bit_cast<double>(word(0));
  if (!(idle_time >= 0) || idle_time != std::floor(idle_time) || word(8) == 0 || word(8) > INT32_MAX)
    return std::nullopt;
  const Wrapping entry{BlockCodec::none, header_size, header_size + word(8), word(8)};
  return ends_reply(source, entry.end) ? std::optional(entry) : std::nullopt;
}

// A short value can pass for Snappy by chance, so that takes an earlier one to vouch for it.
std::optional<Wrapping> wrapping_ahead(Lookahead& source, bool expects_snappy) {
  constexpr std::size_t least_sure_size = 16;
  const std::optional<Wrapping> entry = cache_entry_at(source);
  const std::size_t start = entry ? entry->start : 0;
  std::optional<Wrapping> block = sized_block_at(source, start);
  if (!block) block = snappy_block_at(source, start, expects_snappy ? 1 : least_sure_size);
  return block && (entry ? block->end == entry->end : ends_reply(source, block->end)) ? block : entry;
}

class RedissonValues final : public CountedValues {
 public:
  RedissonValues(Lookahead& source, std::size_t longest_value, WorkQuota& unpacking)
      : CountedValues(source, longest_value), unpacking_(unpacking) {}

  bool next() override {
    if (source_.at_end()) return false;
    ++number_;
    const std::optional<Wrapping> found = wrapping_ahead(source_, was_snappy_);
    if (!found) fail("it is not wrapped as the first one is, or is cut off");
    was_snappy_ = found->codec == BlockCodec::snappy;
    check_value_size(found->plain_size, longest_value_);
    const Bytes stored = source_.peek(found->end).subspan(found->start, found->end - found->start);
    if (found->codec == BlockCodec::none) {
      value_.assign(stored.begin(), stored.end());
    } else {
      unpacking_.spend(found->plain_size);
      value_.resize(found->plain_size);
      if (!unpack_lone_block(found->codec, stored, value_)) fail("it does not decompress");
    }
    source_.skip(found->end);
    for (const std::string_view mark : {"\r", "\n"}) source_.skip(source_.starts_with(mark) ? 1 : 0);
    return true;
  }

 private:
  [[noreturn]] static void fail(std::string_view problem) {
    throw Error(ErrorKind::damaged, concat("cannot unwrap this value of Redisson's, as ", problem),
                "Fetch it again with redis-cli --raw, and leave missing keys out of an MGET.");
  }

  WorkQuota& unpacking_;
  bool was_snappy_ = false;
};

}  // namespace

std::unique_ptr<FramedValues> length_prefixed_values(Lookahead& source, std::size_t longest_value) {
  return std::make_unique<LengthPrefixed>(source, longest_value);
}

std::unique_ptr<FramedValues> wrapped_redisson_values(Lookahead& source, std::size_t longest_value,
                                                      WorkQuota& unpacking) {
  if (source.at_end() || !wrapping_ahead(source, false)) return nullptr;
  return std::make_unique<RedissonValues>(source, longest_value, unpacking);
}

}  // namespace kryopp::detail
