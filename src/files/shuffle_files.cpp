#include "files/shuffle_files.hpp"

#include <zlib.h>

#include <algorithm>

#include "compression/lookahead.hpp"
#include "files/stored_bytes.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr const char* copy_all_three = "Copy the data, index and checksum files of one map task again.";

std::vector<std::uint64_t> longs_in(const std::string& path) {
  FileSource file(path);
  Lookahead bytes(file);
  std::vector<std::uint64_t> numbers;
  constexpr std::size_t most = (std::size_t{1} << 24) + 1;
  for (; bytes.peek(8).size() >= 8 && numbers.size() < most; bytes.skip(8))
    numbers.push_back(big_endian_at<std::uint64_t>(bytes.peek(8), 0));
  if (!bytes.at_end()) {
    fail_in(path, ErrorKind::damaged, concat("this is not a list of up to ", most, " 64-bit numbers"),
            copy_all_three);
  }
  return numbers;
}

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

ChecksumKind kind_of_checksum_file(std::string_view path) {
  const auto is_suffix = [path](std::string_view suffix) { return path.ends_with(suffix); };
  return static_cast<ChecksumKind>(std::ranges::find_if(checksum_suffixes, is_suffix) -
                                   checksum_suffixes.begin());
}

}  // namespace

std::vector<std::uint64_t> read_shuffle_index(const std::string& path) {
  std::vector<std::uint64_t> offsets = longs_in(path);
  if (offsets.empty() || offsets.front() != 0 || !std::ranges::is_sorted(offsets))
    fail_in(path, ErrorKind::damaged, "this is not a shuffle index, whose offsets rise from 0",
            copy_all_three);
  return offsets;
}

std::vector<Unit> partitions_of(const Unit& input, std::optional<std::uint32_t> only) {
  const std::vector<std::uint64_t> offsets = read_shuffle_index(input.index_path);
  const auto count = static_cast<std::uint32_t>(offsets.size() - 1);
  if (const std::uint64_t size = input.stored_size.value_or(0); size != offsets.back()) {
    fail_in(input.name, size < offsets.back() ? ErrorKind::truncated : ErrorKind::damaged,
            concat("it has ", size, " bytes, but its index says ", offsets.back(),
                   size < offsets.back() ? ": it is truncated, or the index is another file's" : ""),
            copy_all_three);
  }
  std::vector<std::uint64_t> checksums;
  if (!input.checksum_path.empty()) {
    checksums = longs_in(input.checksum_path);
    if (checksums.size() != count) {
      fail_in(input.checksum_path, ErrorKind::damaged,
              concat("it has ", checksums.size(), " checksums, but the index has ", count, " partitions"),
              copy_all_three);
    }
  }
  std::vector<Unit> units;
  for (std::uint32_t partition = 0; partition < count; ++partition) {
    const std::uint64_t size = offsets[partition + 1] - offsets[partition];
    if (size == 0 || only.value_or(partition) != partition) continue;
    Unit& unit = units.emplace_back(
        Unit{input.name, input.kind, input.paths, partition, count, offsets[partition], size});
    if (!checksums.empty())
      unit.checksum = {kind_of_checksum_file(input.checksum_path), checksums[partition]};
  }
  return units;
}

void verify_checksum(const Unit& partition) {
  const ChecksumKind kind = partition.checksum->kind;
  StoredBytes stored(partition);
  std::vector<std::uint8_t> buffer(std::min<std::uint64_t>(*partition.stored_size, 64 << 10));
  std::uint64_t checksum = kind == ChecksumKind::adler32 ? 1 : 0;
  while (const std::size_t count = stored.read(buffer))
    checksum = extend_checksum(kind, checksum, Bytes(buffer).first(count));
  if (checksum == partition.checksum->value) return;
  throw Error(ErrorKind::damaged,
              concat("the bytes do not have the checksum that the ",
                     checksum_suffixes[static_cast<std::size_t>(kind)],
                     " file gives, so they are damaged or that file or the index is another's"),
              concat(copy_all_three, " To read them regardless, move the checksum file away."));
}

}  // namespace kryopp::detail
