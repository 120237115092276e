#include "files/object_file.hpp"

#include <algorithm>
#include <utility>

#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

constexpr std::string_view sequence_file_magic = "SEQ\6";
constexpr const char* ends_early = "the SequenceFile is cut off";

}  // namespace

// The magic alone could be Kryo bytes. A class name follows it.
bool ObjectFile::is_at(Lookahead& file) {
  constexpr std::size_t name_start = sequence_file_magic.size() + 1;
  if (!file.starts_with(sequence_file_magic)) return false;
  const Bytes start = file.peek(name_start + 1);
  return start.size() > name_start && start[name_start] >= 'a' && start[name_start] <= 'z';
}

ObjectFile::ObjectFile(Lookahead& file) : file_(file) {
  take(sequence_file_magic.size());
  const std::string key_class = take_text();
  const std::string value_class = take_text();
  if (key_class != "org.apache.hadoop.io.NullWritable" ||
      value_class != "org.apache.hadoop.io.BytesWritable") {
    throw Error(
        ErrorKind::unsupported,
        concat("this is a Hadoop SequenceFile of ", excerpt(key_class), " and ", excerpt(value_class)),
        "kryopp reads those that saveAsObjectFile writes, of NullWritable and BytesWritable.");
  }
  if (const Bytes compression = take(2); compression[0] != 0 || compression[1] != 0) {
    throw Error(
        ErrorKind::unsupported,
        concat("this SequenceFile is compressed with ", excerpt(take_text()), ", which kryopp does not read"),
        "Save it with spark.hadoop.mapreduce.output.fileoutputformat.compress=false.");
  }
  for (std::uint64_t texts = std::uint64_t{2} * take_int(); texts > 0; --texts) take_text();
  std::ranges::copy(take(sync_mark_.size()), sync_mark_.begin());
}

bool ObjectFile::next() {
  constexpr std::uint32_t sync_escape = UINT32_MAX;
  while (!file_.at_end()) {
    const std::uint32_t record_size = take_int();
    if (record_size == sync_escape) {
      if (!std::ranges::equal(take(sync_mark_.size()), sync_mark_))
        fail(ErrorKind::damaged, "the SequenceFile has a wrong sync mark");
      continue;
    }
    const std::uint32_t key_size = take_int();
    unread_ = take_int();
    if (key_size != 0 || unread_ + sizeof(std::uint32_t) != record_size)
      fail(ErrorKind::damaged, "the lengths of a SequenceFile's record do not agree");
    return true;
  }
  return false;
}

std::size_t ObjectFile::read(std::span<std::uint8_t> into) {
  if (unread_ == 0 || into.empty()) return 0;
  const std::size_t count = file_.read(into.first(std::min(into.size(), unread_)));
  if (count == 0) throw Error(ErrorKind::truncated, ends_early, "Copy the file again.");
  unread_ -= count;
  return count;
}

Bytes ObjectFile::take(std::size_t count) {
  const Bytes bytes = file_.peek(count);
  if (bytes.size() < count) fail(ErrorKind::truncated, ends_early);
  file_.skip(count);
  framing_bytes_ += count;
  return bytes.first(count);
}

std::uint32_t ObjectFile::take_int() { return big_endian_at<std::uint32_t>(take(4), 0); }

// Hadoop's Text. A length above 127 follows a byte that counts its bytes down from 0x90.
std::string ObjectFile::take_text() {
  std::size_t size = take(1)[0];
  if (size > 0x7f) {
    if (size < 0x8d || size > 0x8f) fail(ErrorKind::damaged, "the SequenceFile has a bad header");
    for (const std::uint8_t byte : take(0x90 - std::exchange(size, 0))) size = size << 8 | byte;
  }
  return std::string(text_of(take(size).data(), size));
}

void ObjectFile::fail(ErrorKind kind, std::string problem) const {
  fail_at(file_.position(), kind, std::move(problem), "Copy the file again.");
}

}  // namespace kryopp::detail
