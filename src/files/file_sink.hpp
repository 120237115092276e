#pragma once

#include <string>

#include <kryopp/stream.hpp>

namespace kryopp::detail {

/// A file that appears only when it is whole: until `commit()` the bytes go to a temporary one beside
/// it. Standard output (`-`), a device or a pipe is written directly.
class FileSink final : public Sink {
 public:
  /// `announce`, if given, is told the temporary file's path before that exists.
  explicit FileSink(std::string path, void (*announce)(const std::string&) = nullptr);
  FileSink(const FileSink&) = delete;
  FileSink& operator=(const FileSink&) = delete;
  ~FileSink() override;

  void write(Bytes bytes) override;
  void commit();
  bool is_terminal() const;

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::string temporary_path_;
  int descriptor_ = -1;
};

}  // namespace kryopp::detail
