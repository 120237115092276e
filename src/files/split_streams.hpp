#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include <kryopp/compression.hpp>
#include <kryopp/error.hpp>
#include <kryopp/limits.hpp>

#include "files/input_splits.hpp"

namespace kryopp::detail {

/// For all the splits that one thread reads, as a shuffle file can have one for every few bytes.
struct WorkQuotas {
  explicit WorkQuotas(const RecordFiles& files)
      : unpacking(WorkQuota::unpacking, files.unpacked_bytes),
        expansion(WorkQuota::expansion, files.expansion_bytes) {}

  WorkQuota unpacking;
  WorkQuota expansion;
};

/// The uncompressed streams of serialized objects that a split holds: one, or one for each line or each
/// batch of an object file. Objects of this class share nothing, so each thread may have its own.
class SplitStreams {
 public:
  /// Opens the file and verifies the split's checksum. All but `limits` must outlive this object.
  SplitStreams(const InputSplit& split, const RecordFiles& files, const Limits& limits, WorkQuotas& quotas);
  ~SplitStreams();

  SplitKind kind() const;
  BlockCodec codec() const;

  /// The next stream, or null at the end. The one before must have been read to its end.
  Source* next();
  /// All the bytes of the current stream, if it is a line.
  Bytes line_value() const;
  /// Whether it is compressed, and neither its name nor an option says what it is.
  bool may_be_shuffle() const;
  /// The file, with the partition or the current line.
  std::string place() const;
  /// What to say of bytes that no setup reads, if they look like something else.
  std::optional<Error> other_kind() const;

  /// Uncompressed bytes so far that are in no stream: an object file's header, lengths and sync marks.
  std::uint64_t framing_bytes() const;

  /// An error from reading a stream, with the file and the partition or line. Where the bytes are of
  /// another kind, such as a DataFrame's shuffle, it says that instead. Its offset is taken to be in the
  /// current stream.
  Error explain(const Error& error) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace kryopp::detail
