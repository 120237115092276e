#include <kryopp/compression.hpp>

#include <array>
#include <random>

#include <kryopp/spark.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace kryopp::test {
namespace {

Buffer drained(Source& source) {
  Buffer bytes;
  std::array<std::uint8_t, 1000> piece{};
  while (const std::size_t count = source.read(piece))
    bytes.insert(bytes.end(), piece.begin(), piece.begin() + count);
  return bytes;
}

Buffer unpacked(Bytes packed, std::size_t step = 5000) {
  TrickleSource source(packed, step);
  DecompressingSource plain(source);
  return drained(plain);
}

Buffer packed(Bytes plain, const Compression& compression) {
  MemorySink sink;
  CompressingSink packer(sink, compression);
  packer.write(plain);
  packer.flush();
  packer.finish();
  return sink.received;
}

Buffer random_bytes(std::size_t size, unsigned distinct) {
  std::minstd_rand random(size);
  Buffer bytes;
  while (bytes.size() < size) bytes.push_back(static_cast<std::uint8_t>(random() % distinct));
  return bytes;
}

class EachCodec : public testing::TestWithParam<BlockCodec> {
 protected:
  static Buffer sparks_partition() { return read_file(data_path("spark/partition.") += name_of(GetParam())); }
};

INSTANTIATE_TEST_SUITE_P(Compression, EachCodec,
                         testing::Values(BlockCodec::lz4, BlockCodec::snappy, BlockCodec::zstd,
                                         BlockCodec::lzf),
                         [](const auto& test) { return std::string(name_of(test.param)); });

TEST_P(EachCodec, CompressesAShufflePartitionToSparksSize) {
  const Buffer sparks = sparks_partition();
  Compression compression = spark_compression("4.1", {}, GetParam());
  compression.flush_interval = kryo_flush_interval;
  const Buffer ours = packed(unpacked(sparks), compression);
  EXPECT_NEAR(static_cast<double>(ours.size()) / static_cast<double>(sparks.size()), 1, 0.02);
  EXPECT_EQ(Buffer(ours.first(3)), Buffer(sparks.first(3)));
}

TEST_P(EachCodec, ReadsWhatItWroteAsStreamsInARow) {
  MemorySink sink;
  CompressingSink packer(sink, {GetParam()});
  Buffer all;
  for (const std::size_t size : {1U, 0U, 15U, 16U, 32768U, 65535U, 65536U, 150'000U}) {
    for (const unsigned distinct : {1U, 4U, 256U}) {
      const Buffer plain = random_bytes(size, distinct);
      packer.write(plain);
      packer.finish();
      all = std::move(all) + plain;
    }
  }
  TrickleSource source(sink.received, 777);
  DecompressingSource plain(source);
  EXPECT_EQ(plain.codec(), GetParam());
  EXPECT_TRUE(drained(plain) == all);
}

TEST_P(EachCodec, ACutStreamIsAnError) {
  const Buffer whole = packed(random_bytes(300, 4), {GetParam()});
  // Snappy's header alone is an empty stream.
  for (std::size_t size = 17; size < whole.size(); ++size)
    EXPECT_ERROR(truncated, "stream ends", unpacked(whole.first(size), 1)) << size;
}

TEST_P(EachCodec, DamageIsAnErrorOrOtherBytesButNeverACrash) {
  const Buffer plain = random_bytes(300, 4), whole = packed(plain, {GetParam()});
  int errors = 0;
  for (std::size_t at = 8; at < whole.size(); ++at) {
    Buffer damaged = whole, result;
    damaged[at] ^= 0xc4;
    if (error_from([&] { result = unpacked(damaged); })) {
      ++errors;
    } else if (GetParam() == BlockCodec::lz4) {
      EXPECT_EQ(result, plain) << at;
    }
  }
  EXPECT_GT(errors, 0);
  EXPECT_ERROR(damaged, "compressed byte", unpacked(whole + hex(repeated("00", 30))));
}

TEST_P(EachCodec, StopsAtTheLimit) {
  TrickleSource source(packed(random_bytes(100'000, 1), {GetParam()}), 100);
  DecompressingSource plain(source, GetParam(), 99'999);
  EXPECT_ERROR(limit, "over 99999 bytes", drained(plain));
}

TEST(Compression, FramesBlocksAsLz4JavaDoes) {
  const Buffer sparks = read_file(data_path("spark/partition.lz4")), ours = packed(unpacked(sparks), {});
  // The magic and the token; the plain size and the checksum; the end mark.
  EXPECT_EQ(Buffer(ours.first(9)), Buffer(sparks.first(9)));
  EXPECT_EQ(Buffer(ours.first(21).last(8)), Buffer(sparks.first(21).last(8)));
  EXPECT_EQ(Buffer(Bytes(ours).last(21)), Buffer(Bytes(sparks).last(21)));
}

TEST(Compression, FindsTheMatchesThatCompressLzfDoes) {
  const Buffer sparks = read_file(data_path("spark/partition.lzf"));
  const Buffer chunk = packed(unpacked(sparks).first(65535), {BlockCodec::lzf});
  EXPECT_TRUE(chunk == Buffer(sparks.first(chunk.size())));
}

TEST(Compression, AClaimedSizeTakesNoMemory) {
  const Buffer header = packed({}, {BlockCodec::snappy});
  EXPECT_ERROR(limit, "claims a block", unpacked(header + hex("7f ff ff ff")));
  EXPECT_ERROR(damaged, "corrupt", unpacked(header + hex("00 00 00 04  ff ff ff 3f")));
}

TEST(Compression, PassesOnPlainBytesWithoutWaitingForMore) {
  TrickleSource source(bytes_of("LZ5"));
  DecompressingSource plain(source);
  EXPECT_EQ(source.starved, 0);
  EXPECT_EQ(plain.codec(), BlockCodec::none);
  EXPECT_EQ(drained(plain).text(), "LZ5");
  EXPECT_EQ(packed(bytes_of("LZ5"), {BlockCodec::none}).text(), "LZ5");
}

TEST(Compression, FollowsSparksSettings) {
  const auto of = [](const char* release, const char* text) {
    return spark_compression(release, SparkSettings().parse(text));
  };
  EXPECT_EQ(of("3.5", "spark.io.compression.lz4.blockSize 128k").block_size, 128U << 10);
  EXPECT_EQ(of("3.5", "spark.io.compression.codec org.apache.spark.io.SnappyCompressionCodec").codec,
            BlockCodec::snappy);
  EXPECT_EQ(of("4.1", "spark.io.compression.codec ZSTD\nspark.io.compression.zstd.level 9").level, 9);
  EXPECT_FALSE(of("4.0.1", "spark.io.compression.codec lzf").is_parallel);
  EXPECT_TRUE(of("4.1.2", "spark.io.compression.codec lzf").is_parallel);
  EXPECT_ERROR(bad_setup, "lz4, snappy", of("4.1", "spark.io.compression.codec gzip"));
  EXPECT_ERROR(bad_setup, "not a number",
               of("4.1", "spark.io.compression.codec zstd\nspark.io.compression.zstd.level 1.5"));
  EXPECT_ERROR(bad_setup, "64 bytes to 32m", packed({}, of("4.1", "spark.io.compression.lz4.blockSize 32")));
}

}  // namespace
}  // namespace kryopp::test
