#pragma once

#include <kryopp/stream.hpp>

namespace kryopp::detail {

/// A sink that has thrown may have taken some of the bytes, so it is not given any again.
class GuardedSink {
 public:
  explicit GuardedSink(Sink* sink = nullptr) : sink_(sink) {}

  explicit operator bool() const { return sink_ != nullptr; }
  void write(Bytes bytes);
  void flush() { sink_->flush(); }
  /// For a new stream.
  void forgive() { has_failed_ = false; }

 private:
  Sink* sink_;
  bool has_failed_ = false;
};

}  // namespace kryopp::detail
