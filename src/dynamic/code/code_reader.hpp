#pragma once

#include <memory>
#include <optional>

#include "dynamic/code/held_observer.hpp"
#include "javaser/bridge.hpp"
#include "plan/wire_call.hpp"
#include "runtime/walk_state.hpp"

namespace kryopp::detail {

/// Reads the objects of hand-written serializers for a `ValueBuilder`. It runs their code, answers its calls
/// for numbers and text from the bytes, and leaves the objects that it asks for to the walker.
class CodeReader {
 public:
  CodeReader(const Plan& plan, FormStore& forms, BridgeReader& bridge);
  ~CodeReader();

  /// Returns false if the last record did not end, which leaves this of no more use.
  bool begin_record(Arena& arena);
  void begin(CodeNode& node, const Registration& type, HeldObserver* observer);
  /// Whether the innermost object is waiting for what it has asked for.
  bool is_waiting() const;
  /// Goes on with the innermost object, and gives nothing once that has ended.
  std::optional<WantedObject> run(Decoder<AnySettings>& decoder, ByteReporter<ByteObserver>& report,
                                  Value answer);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace kryopp::detail
