#pragma once

#include <string>

#include <kryopp/stream.hpp>

namespace kryopp::detail {

/// A file, or standard input for `-`.
class FileSource final : public Source {
 public:
  explicit FileSource(const std::string& path);
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  ~FileSource() override;

  /// The first bytes, fewer only if the file is shorter. They are still to be read.
  std::string_view peek(std::size_t count);
  std::size_t read(std::span<std::uint8_t> into) override;

 private:
  std::size_t read_file(void* into, std::size_t size) const;

  int descriptor_;
  std::string peeked_;
};

}  // namespace kryopp::detail
