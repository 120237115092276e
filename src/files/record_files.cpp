#include "files/record_files.hpp"

#include <algorithm>
#include <filesystem>

#include "files/file_kinds.hpp"
#include "files/file_source.hpp"
#include "files/redis_replies.hpp"
#include "files/zstd_source.hpp"
#include "plan/plan.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

namespace fs = std::filesystem;

// part-100000 follows part-99999, whatever comes after the number.
std::pair<std::size_t, std::string> order_of_part(const std::string& path) {
  std::string name = fs::path(path).filename();
  const std::size_t digits = name.find_first_of("0123456789");
  return {std::min(name.find_first_not_of("0123456789", digits), name.size()), std::move(name)};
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
  std::ranges::sort(parts, {}, order_of_part);
  return parts;
}

class FileReader {
 public:
  FileReader(const RecordFiles& files, const Setup& setup, const std::function<void(const Record&)>& use)
      : files_(files),
        longest_value_(setup.limits().record_bytes),
        is_from_redis_(Plan::of(setup).recipe().framework.preset == "redisson"),
        reader_(setup, Bytes()),
        use_(use) {}

  void read(const std::string& path) {
    place_ = {};
    place_.file = path == "-" ? "standard input" : path;
    lines_.reset();
    start_.clear();
    try {
      FileSource file(path, files_.before_waiting);
      files_.framing == Framing::none ? read_stream(path, file) : read_lines(file);
    } catch (const Error& error) {
      Location where = error.where();
      where.file = lines_ ? concat(place_.file, ':', lines_->line_number()) : place_.file;
      where.record = place_.record;
      if (!where.offset) where.offset = place_.offset;
      throw(error.kind() == ErrorKind::io ? error : other_kind_of(start_).value_or(error)).at(where);
    }
  }

 private:
  void read_stream(const std::string& path, FileSource& file) {
    refuse_by_name(path);
    start_ = file.peek(signature_size);
    const std::unique_ptr<Source> unpacked = is_zstd(start_) ? unpack_zstd(file) : nullptr;
    reader_.open(unpacked ? *unpacked : file);
    std::optional<RedisReplies> replies;
    if (is_from_redis_) replies.emplace(start_);
    for (begin_record(); read_record(); begin_record()) {
      if (replies) replies->skip_newline(reader_);
      use_(record_);
    }
  }

  void read_lines(FileSource& file) {
    lines_.emplace(file, files_.framing, longest_value_);
    for (begin_record(); place_.offset.reset(), lines_->next(); begin_record()) {
      const Bytes value = lines_->value();
      start_ = text_of(value.data(), std::min<std::size_t>(value.size(), 64));
      reader_.open(value);
      read_line_value();
      start_.clear();
      if (reader_.total() != value.size()) {
        fail_at(
            reader_.total(), ErrorKind::damaged,
            concat("the value ends before the last ", value.size() - reader_.total(), " bytes of its line"),
            check_the_setup);
      }
      use_(record_);
    }
  }

  void read_line_value() {
    try {
      read_record();
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::truncated) throw;
      throw Error(error.kind(), error.problem(),
                  concat("A value must be on one line, as `base64 -w0` writes it. ", check_the_setup),
                  error.where());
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
  bool is_from_redis_;
  ValueReader reader_;
  const std::function<void(const Record&)>& use_;
  Record record_;
  Location place_;
  std::string start_;  // Of the file or the line, to explain a failure.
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
