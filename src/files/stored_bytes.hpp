#pragma once

#include <optional>

#include "files/file_source.hpp"
#include "files/input_splits.hpp"

namespace kryopp::detail {

/// A split's bytes as they are on disk.
class StoredBytes final : public Source {
 public:
  /// Both must outlive this object. `files`, if given, are told before a read and before a wait.
  explicit StoredBytes(const InputSplit& split, const RecordFiles* files = nullptr)
      : split_(split), files_(files) {}

  std::size_t read(std::span<std::uint8_t> into) override;

 private:
  std::size_t read_started_pipe(std::span<std::uint8_t> into);
  std::size_t read_files(std::span<std::uint8_t> into);
  std::size_t read_from(Source& source, std::span<std::uint8_t> into);

  const InputSplit& split_;
  const RecordFiles* files_;
  std::optional<FileSource> file_;
  std::size_t opened_ = 0;
  std::uint64_t position_ = 0;
};

}  // namespace kryopp::detail
