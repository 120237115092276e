#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>
#include <string_view>

#include <kryopp/stream.hpp>

namespace kryopp::detail {

/// Such as `/dev/stdout`. It may lead to a regular file, such as a log, which is added to and not replaced.
bool names_an_open_file(std::string_view path);

/// Who may read a new file, beside its owner.
struct Readers {
  bool is_everyone = true;
  std::optional<gid_t> group;  ///< If not everyone may.

  /// Keeps only those who may read this file too.
  void narrow_to(const struct stat& file);
};

/// A file that appears only when it is whole: until `commit()` the bytes go to a temporary one beside
/// it. A symbolic link is followed. Standard output (`-`), a device or a pipe is written directly.
class FileSink final : public Sink {
 public:
  /// `announce`, if given, is told the temporary file's path before that exists.
  explicit FileSink(std::string path, void (*announce)(const std::string&) = nullptr,
                    const Readers& readers = {});
  FileSink(const FileSink&) = delete;
  FileSink& operator=(const FileSink&) = delete;
  ~FileSink() override;

  void write(Bytes bytes) override;
  void commit();
  bool is_terminal() const;
  /// Whether the bytes reach their reader before `commit()`.
  bool is_direct() const { return temporary_path_.empty(); }
  /// Whether `commit()` would replace a file that has content.
  bool replaces_data() const { return replaces_data_; }

 private:
  void open_temporary(const struct stat* replaced, const Readers& readers);
  [[noreturn]] void fail() const;

  std::string path_;
  std::string temporary_path_;
  int descriptor_ = -1;
  bool replaces_data_ = false;
};

}  // namespace kryopp::detail
