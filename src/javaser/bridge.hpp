#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <kryopp/detail/runtime/decoder.hpp>

#include "javaser/java_decoder.hpp"
#include "javaser/java_encoder.hpp"

// Kryo's JavaSerializer. Each of its instances begins a Java stream when a record first uses it, and goes on
// with that stream for the rest of the record. `serializer` stands for the instance.
namespace kryopp::detail {

class BridgeReader {
 public:
  explicit BridgeReader(StreamClasses& classes) : classes_(classes) {}

  void begin_record() { begun_.clear(); }
  Node& read(Decoder<AnySettings>& decoder, Arena& arena, const Registration& type, const void* serializer,
             JavaDecoder::Reporter& report);

  /// For the streams that a hand-written serializer opens itself. The second gives a token.
  void read_header(Decoder<AnySettings>& decoder, const void* stream, JavaDecoder::Reporter& report);
  Value read_token(Decoder<AnySettings>& decoder, Arena& arena, const void* stream,
                   JavaDecoder::Reporter& report);

 private:
  StreamClasses& classes_;
  std::map<const void*, JavaDecoder> streams_;
  std::vector<const void*> begun_;
};

class BridgeWriter {
 public:
  BridgeWriter(const Plan& plan, LossGuard& losses) : plan_(plan), losses_(losses) {}

  void begin_record() { begun_.clear(); }
  /// `forms` are those of the value's record. The bytes last until the next call.
  Bytes write(Value value, const std::shared_ptr<const void>& forms, const void* serializer,
              ErrorPath& error_path);
  /// Gives the header of a stream that a hand-written serializer opens itself.
  Bytes begin_stream(const void* stream);

 private:
  const Plan& plan_;
  LossGuard& losses_;
  std::map<const void*, JavaEncoder> streams_;
  std::vector<const void*> begun_;
  std::optional<Output> output_;
};

}  // namespace kryopp::detail
