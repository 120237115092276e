// The framings of Spark's four codecs. The first byte chooses how the rest is handed over and packed again.

#include <array>

#include <kryopp/compression.hpp>

#include "support.hpp"
#include "target.hpp"

namespace kryopp::fuzz {
namespace {

constexpr std::array all_codecs{BlockCodec::lz4, BlockCodec::snappy, BlockCodec::zstd, BlockCodec::lzf};

std::string unpack(Bytes packed, std::size_t step) {
  SteppedSource source(packed, step);
  DecompressingSource unpacked(source, tight_limits.record_bytes);
  StringSink plain;
  std::array<std::uint8_t, 1000> buffer{};
  while (const std::size_t count = unpacked.read(buffer)) plain.write(Bytes(buffer).first(count));
  return std::move(plain.text);
}

std::string pack(std::string_view plain, const Compression& compression) {
  StringSink packed;
  CompressingSink sink(packed, compression);
  sink.write(bytes_of(plain));
  sink.finish();
  return std::move(packed.text);
}

void run_codecs(Bytes input) {
  const std::size_t choice = take_byte(input);
  const std::string plain = unpack(input, 1 + choice * choice);
  must("packing and unpacking again", [&] {
    const Compression compression{
        .codec = all_codecs[choice % 4], .block_size = 64 + choice * 16, .flush_interval = choice / 4 * 100};
    require_same(plain, unpack(bytes_of(pack(plain, compression)), SIZE_MAX), "the plain bytes");
  });
}

Seeds codec_seeds(const std::filesystem::path& data) {
  Seeds seeds{'\x40' + read_file(data / "spark/broadcast_0")};
  for (const BlockCodec codec : all_codecs) {
    const std::string real = read_file(data / "spark/partition." += name_of(codec));
    const std::string plain = unpack(bytes_of(real), SIZE_MAX);
    for (const std::size_t size : {0U, 10U, 300U, 2500U}) {
      const std::string packed = pack(plain.substr(0, size), {.codec = codec, .block_size = 1024});
      seeds.push_back(static_cast<char>(seeds.size()) + packed);
      seeds.push_back(seeds.back() + packed);
    }
  }
  return seeds;
}

}  // namespace

const Target codecs{"codecs", run_codecs, codec_seeds};

}  // namespace kryopp::fuzz
