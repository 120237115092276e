#pragma once

#include <cstdint>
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

  void seek(std::uint64_t offset) const;
  std::size_t read(std::span<std::uint8_t> into) override;

 private:
  std::string name_;
  int descriptor_;
  std::function<void()> before_waiting_;
};

/// As messages give it.
inline std::string name_of_file(const std::string& path) { return path == "-" ? "standard input" : path; }

}  // namespace kryopp::detail
