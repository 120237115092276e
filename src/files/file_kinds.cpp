#include "files/file_kinds.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

using namespace std::string_view_literals;

struct OtherKind {
  std::string_view signature;
  std::string_view name;
  const char* advice;
};

constexpr const char* give_records =
    "Give it a stream of records, plain or under Zstandard, such as a cached block (rdd_*).";

constexpr std::array other_kinds{
    OtherKind{"\xac\xed\x00\x05"sv, "Java serialization", give_records},
    OtherKind{"LZ4Block", "compressed with LZ4", give_records},
    OtherKind{"\x82SNAPPY\0"sv, "compressed with Snappy", give_records},
    OtherKind{"ZV\0"sv, "compressed with LZF", give_records},
    OtherKind{"ZV\1", "compressed with LZF", give_records},
    OtherKind{"SEQ\6", "a Hadoop SequenceFile", give_records},
    OtherKind{"PAR1", "a Parquet file", "Export a binary column as hex or base64, and give --framing."},
    OtherKind{"\x1f\x8b\x08", "compressed with gzip", "Pipe it in through gunzip."},
    OtherKind{"PK\3\4", "a zip or jar file", "Give the application's jar with --classpath."},
};

Error unread_kind(std::string_view name, const char* advice) {
  return {ErrorKind::unsupported, concat("this is ", name, ", which kryopp does not read"), advice};
}

bool is_plain_text(std::string_view start) {
  constexpr std::size_t shortest = 8;
  if (start.starts_with("\xef\xbb\xbf")) start.remove_prefix(3);
  return start.size() >= shortest && std::ranges::all_of(start, [](char c) {
           return (c >= ' ' && c <= '~') || c == '\n' || c == '\r' || c == '\t';
         });
}

}  // namespace

bool is_zstd(std::string_view start) { return start.starts_with("\x28\xb5\x2f\xfd"); }

void refuse_by_name(std::string_view path) {
  const std::string name = std::filesystem::path(path).filename();
  if (name.starts_with("shuffle_") && name.ends_with(".data"))
    throw unread_kind("a shuffle file", give_records);
}

std::optional<Error> other_kind_of(std::string_view start) {
  const auto* other = std::ranges::find_if(
      other_kinds, [&](const OtherKind& kind) { return start.starts_with(kind.signature); });
  if (other != other_kinds.end()) return unread_kind(other->name, other->advice);
  if (!is_plain_text(start)) return std::nullopt;
  return Error(ErrorKind::damaged, "this looks like text, not like serialized records",
               "For one value a line, give --framing hex or --framing base64.");
}

}  // namespace kryopp::detail
