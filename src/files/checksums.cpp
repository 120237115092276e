#include "files/checksums.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>

#include <kryopp/compression.hpp>

#include "compression/lookahead.hpp"
#include "files/shuffle_files.hpp"
#include "files/stored_bytes.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t checked_piece_size = 64 << 10;

// zlib has no CRC-32C.
std::uint64_t extend_crc32c(std::uint64_t checksum, Bytes bytes) {
  static constexpr auto remainders = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
      table[byte] = byte;
      for (int bit = 0; bit < 8; ++bit) table[byte] = (table[byte] >> 1) ^ (table[byte] & 1) * 0x82f63b78;
    }
    return table;
  }();
  auto state = ~static_cast<std::uint32_t>(checksum);
  for (const std::uint8_t byte : bytes) state = remainders[(state ^ byte) & 0xff] ^ (state >> 8);
  return ~state;
}

std::uint64_t extend_checksum(ChecksumKind kind, std::uint64_t checksum, Bytes bytes) {
  if (kind == ChecksumKind::crc32c) return extend_crc32c(checksum, bytes);
  return (kind == ChecksumKind::adler32 ? adler32_z : crc32_z)(checksum, bytes.data(), bytes.size());
}

bool has_its_checksum(const InputSplit& partition, const RecordFiles& files) {
  const ChecksumKind kind = partition.checksum->kind;
  StoredBytes stored(partition, &files);
  std::vector<std::uint8_t> buffer(std::min<std::uint64_t>(*partition.stored_size, checked_piece_size));
  std::uint64_t checksum = kind == ChecksumKind::adler32 ? 1 : 0;
  while (const std::size_t count = stored.read(buffer))
    checksum = extend_checksum(kind, checksum, Bytes(buffer).first(count));
  return checksum == partition.checksum->value;
}

// Of Spark's codecs, only LZ4 has checksums of its own.
bool is_sound_lz4(const InputSplit& partition, const RecordFiles& files) {
  StoredBytes stored(partition, &files);
  std::vector<std::uint8_t> buffer(checked_piece_size);
  try {
    DecompressingSource unpacked(stored, BlockCodec::lz4);
    while (unpacked.read(buffer) > 0) continue;
    return true;
  } catch (const Error&) {
    return false;
  }
}

// UnsafeShuffleWriter's slow merge compresses the spills anew, but keeps the checksums that they had.
void verify_partition(const InputSplit& partition, const RecordFiles& files) {
  if (has_its_checksum(partition, files) || files.has_slow_merge || is_sound_lz4(partition, files)) return;
  throw Error(ErrorKind::damaged,
              concat("the bytes do not have the checksum that the ",
                     checksum_suffixes[static_cast<std::size_t>(partition.checksum->kind)],
                     " file gives, so they are damaged or that file or the index is another's"),
              concat(copy_all_three,
                     " If the job had spark.shuffle.unsafe.fastMergeEnabled=false, give that with --conf. To "
                     "read them regardless, move the checksum file away."));
}

// ChecksumFileSystem: a signature, the size of a chunk, and then each chunk's CRC-32.
void verify_hadoop_crc(const InputSplit& split, const RecordFiles& files) {
  const auto fail = [&split](ErrorKind kind, std::string_view problem) {
    throw Error(kind, concat(problem, " Hadoop's checksum file ", split.hadoop_crc_path),
                "Copy both files again. If you have changed the file yourself, delete the checksum file.");
  };
  constexpr std::string_view signature("crc\0", 4);
  constexpr std::size_t sum_size = 4, header_size = signature.size() + 4;
  FileSource crc_file(split.hadoop_crc_path);
  Lookahead sums(crc_file);
  const bool has_header = sums.starts_with(signature) && sums.peek(header_size).size() >= header_size;
  const std::size_t chunk_size =
      has_header ? big_endian_at<std::uint32_t>(sums.peek(header_size), signature.size()) : 0;
  if (chunk_size == 0) fail(ErrorKind::damaged, "there is no header in");
  sums.skip(header_size);

  StoredBytes stored(split, &files);
  Lookahead bytes(stored);
  while (!bytes.at_end()) {
    const std::uint64_t start = bytes.position();
    std::uint64_t checksum = 0;
    while (bytes.position() < start + chunk_size && !bytes.at_end()) {
      const Bytes arrived = bytes.peek(1);
      const Bytes piece = arrived.first(std::min(arrived.size(), start + chunk_size - bytes.position()));
      checksum = extend_checksum(ChecksumKind::crc32, checksum, piece);
      bytes.skip(piece.size());
    }
    const Bytes sum = sums.peek(sum_size);
    if (sum.size() < sum_size || big_endian_at<std::uint32_t>(sum, 0) != checksum)
      fail(ErrorKind::damaged, concat("bytes ", start, " to ", bytes.position() - 1, " do not agree with"));
    sums.skip(sum_size);
  }
  if (!sums.at_end())
    fail(ErrorKind::truncated, concat("it has only ", bytes.position(), " bytes, too few for"));
}

}  // namespace

void verify_checksums(const InputSplit& split, const RecordFiles& files) {
  if (split.checksum) verify_partition(split, files);
  if (!split.hadoop_crc_path.empty()) verify_hadoop_crc(split, files);
}

}  // namespace kryopp::detail
