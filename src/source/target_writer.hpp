#pragma once

#include <optional>

#include <kryopp/dynamic.hpp>
#include <kryopp/files.hpp>

#include "runtime/work_quota.hpp"

namespace kryopp::detail {

/// Writes with Kryo or with Java serialization, which the first record may decide.
class TargetWriter {
 public:
  /// All three must outlive this object.
  TargetWriter(const Setup& target, Sink& output, const ConvertOptions& options);

  void write(const Record& record, WorkQuota* expansion = nullptr);
  void flush();
  /// Flushes, and lets the next record begin another stream.
  void end_stream();
  bool may_be_java() const { return java_ || options_.keeps_java; }

 private:
  template <class Writer>
  void begin(std::optional<Writer>& writer, const Setup& setup);

  const Setup& target_;
  Sink& output_;
  const ConvertOptions& options_;
  std::optional<JavaWriter> java_;
  std::optional<ValueWriter> kryo_;
  BasicWriter* writer_ = nullptr;
};

}  // namespace kryopp::detail
