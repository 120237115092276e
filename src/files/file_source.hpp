#pragma once

#include <functional>
#include <string>

#include <kryopp/stream.hpp>

namespace kryopp::detail {

/// A file, or standard input for `-`.
class FileSource final : public Source {
 public:
  /// `before_waiting`, if given, is called when a pipe has no bytes ready.
  explicit FileSource(const std::string& path, std::function<void()> before_waiting = {});
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  ~FileSource() override;

  /// At least `count` of the first bytes, if the file has them. They are still to be read.
  std::string_view peek(std::size_t count);
  std::size_t read(std::span<std::uint8_t> into) override;

 private:
  std::size_t read_file(void* into, std::size_t size) const;

  int descriptor_;
  std::function<void()> before_waiting_;
  std::string peeked_;
};

}  // namespace kryopp::detail
