#pragma once

#include <memory>
#include <optional>

#include "dynamic/code/held_observer.hpp"
#include "javaser/bridge.hpp"
#include "plan/wire_call.hpp"
#include "runtime/walk_state.hpp"

namespace kryopp::detail {

/// Where the answers to a serializer's calls come from.
class CallSource {
 public:
  virtual ~CallSource() = default;
  /// Answers any call but one for an object or a body, and notes in it how the value was written.
  virtual Value take(WireCall& call, NodeMaker& maker) = 0;
  /// Grows with the input that has been taken.
  virtual std::uint64_t position() const = 0;
  virtual ReadState& state() = 0;
};

/// Answers from the bytes.
class CallsOnBytes final : public CallSource {
 public:
  CallsOnBytes(Decoder<AnySettings>& decoder, ByteReporter<ByteObserver>& report, BridgeReader& bridge,
               Arena& arena)
      : decoder_(decoder), report_(report), bridge_(bridge), arena_(arena) {}

  Value take(WireCall& call, NodeMaker& maker) override;
  std::uint64_t position() const override { return decoder_.position(); }
  ReadState& state() override { return decoder_.state(); }

 private:
  Decoder<AnySettings>& decoder_;
  ByteReporter<ByteObserver>& report_;
  BridgeReader& bridge_;
  Arena& arena_;
};

/// Reads the objects of hand-written serializers. It runs their code, has its calls
/// for numbers and text answered, and leaves the objects that it asks for to the walker.
class CodeReader {
 public:
  CodeReader(const Plan& plan, FormStore& forms);
  ~CodeReader();

  /// Returns false if the last record did not end, which leaves this of no more use.
  bool begin_record(Arena& arena);
  void begin(CodeNode& node, const Registration& type, HeldObserver* observer);
  /// Whether the innermost object is waiting for what it has asked for.
  bool is_waiting() const;
  /// Goes on with the innermost object, and gives nothing once that has ended.
  std::optional<WantedObject> run(CallSource& source, Value answer);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace kryopp::detail
