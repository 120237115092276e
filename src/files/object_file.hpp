#pragma once

#include <array>
#include <cstdint>
#include <string>

#include <kryopp/error.hpp>

#include "compression/lookahead.hpp"

namespace kryopp::detail {

/// What `saveAsObjectFile` writes: a Hadoop SequenceFile of `NullWritable` and `BytesWritable`. As a source
/// it gives the bytes of the current value, which is one batch.
class ObjectFile final : public Source {
 public:
  static bool is_at(Lookahead& file);

  /// Reads the header.
  explicit ObjectFile(Lookahead& file);

  /// Moves to the next batch; false at the end.
  bool next();
  std::size_t read(std::span<std::uint8_t> into) override;

  /// Bytes so far that are in no batch.
  std::uint64_t framing_bytes() const { return framing_bytes_; }

 private:
  Bytes take(std::size_t count);
  std::uint32_t take_int();
  std::string take_text();
  [[noreturn]] void fail(ErrorKind kind, std::string problem) const;

  Lookahead& file_;
  std::array<std::uint8_t, 16> sync_mark_{};
  std::uint64_t framing_bytes_ = 0;
  std::size_t unread_ = 0;
};

}  // namespace kryopp::detail
