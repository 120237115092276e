#include "files/record_files.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "files/file_source.hpp"
#include "files/zstd_source.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  std::string_view name;
};

constexpr std::string_view zstd_signature = "\x28\xb5\x2f\xfd";
constexpr std::size_t longest_signature = 8;

// Read as Kryo, these would give a misleading error about some class id.
constexpr std::array other_formats{
    Signature{"\xac\xed\x00\x05"sv, "Java serialization"},
    Signature{"LZ4Block", "compressed with LZ4"},
    Signature{"\x82SNAPPY\0"sv, "compressed with Snappy"},
    Signature{"ZV\0"sv, "compressed with LZF"},
    Signature{"ZV\1", "compressed with LZF"},
    Signature{"SEQ\6", "a Hadoop SequenceFile"},
};

void refuse_other_formats(const fs::path& path, std::string_view start) {
  const auto* other =
      std::ranges::find_if(other_formats, [&](const Signature& s) { return start.starts_with(s.bytes); });
  const bool is_shuffle = path.filename().string().starts_with("shuffle_") && path.extension() == ".data";
  if (other == other_formats.end() && !is_shuffle) return;
  throw Error(ErrorKind::unsupported,
              concat("this is ", is_shuffle ? "a shuffle file" : other->name, ", which kryopp does not read"),
              "Give it a stream of Kryo records, plain or under Zstandard, such as a cached block (rdd_*).");
}

std::vector<std::string> files_of(const std::string& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<std::string> parts;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
    if (entry.path().filename().string().starts_with("part-")) parts.push_back(entry.path());
  }
  if (parts.empty()) {
    fail_in(path, ErrorKind::io, error ? error.message() : "this folder has no part-* files",
            "Name the files to read.");
  }
  // By length first, as part-100000 follows part-99999.
  std::ranges::sort(parts, {},
                    [](const std::string& part) { return std::pair(part.size(), std::string_view(part)); });
  return parts;
}

class FileReader {
 public:
  FileReader(const RecordFiles& files, const Setup& setup, const std::function<void(const Record&)>& use)
      : files_(files), longest_value_(setup.limits().record_bytes), reader_(setup, Bytes()), use_(use) {}

  void read(const std::string& path) {
    place_ = {};
    place_.file = path == "-" ? "standard input" : path;
    lines_.reset();
    try {
      FileSource file(path);
      files_.framing == Framing::none ? read_stream(path, file) : read_lines(file);
    } catch (const Error& error) {
      Location where = error.where();
      where.file = lines_ ? concat(place_.file, ':', lines_->line_number()) : place_.file;
      where.record = place_.record;
      if (!where.offset) where.offset = place_.offset;
      throw error.at(where);
    }
  }

 private:
  void read_stream(const std::string& path, FileSource& file) {
    const std::string_view start = file.peek(longest_signature);
    refuse_other_formats(path, start);
    const std::unique_ptr<Source> unpacked = start.starts_with(zstd_signature) ? unpack_zstd(file) : nullptr;
    reader_.open(unpacked ? *unpacked : file);
    for (begin_record(); read_record(); begin_record()) use_(record_);
  }

  void read_lines(FileSource& file) {
    lines_.emplace(file, files_.framing, longest_value_);
    for (begin_record(); place_.offset.reset(), lines_->next(); begin_record()) {
      const Bytes value = lines_->value();
      refuse_other_formats({}, {reinterpret_cast<const char*>(value.data()), value.size()});
      reader_.open(value);
      read_record();
      if (reader_.total() != value.size()) {
        fail_at(
            reader_.total(), ErrorKind::damaged,
            concat("the value ends before the last ", value.size() - reader_.total(), " bytes of its line"),
            check_the_setup);
      }
      use_(record_);
    }
  }

  void begin_record() {
    place_.record = place_.record.value_or(0) + 1;
    place_.offset = reader_.total();
  }

  bool read_record() {
    return files_.root_class.empty() ? reader_.read(record_)
                                     : reader_.read_object(files_.root_class, record_);
  }

  const RecordFiles& files_;
  std::size_t longest_value_;
  ValueReader reader_;
  const std::function<void(const Record&)>& use_;
  Record record_;
  Location place_;
  std::optional<EncodedLines> lines_;
};

}  // namespace

void for_each_record(const RecordFiles& files, const Setup& setup,
                     const std::function<void(const Record&)>& use) {
  FileReader reader(files, setup, use);
  for (const std::string& path : files.paths) {
    for (const std::string& file : files_of(path)) reader.read(file);
  }
}

}  // namespace kryopp::detail
