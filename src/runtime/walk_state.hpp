#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <kryopp/detail/runtime/collection_head.hpp>

#include "model/stack.hpp"
#include "runtime/byte_reporter.hpp"
#include "runtime/generic_scope.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {

/// How far a walk has got in one object.
struct WalkFrame {
  KRYOPP_INLINE void follow(const std::vector<Step>& row) {
    next = row.data();
    stop = std::to_address(row.end());
  }

  const Layout* layout;
  const GenericType* generic;
  std::size_t scope;
  const Step* next;
  const Step* stop;
  std::size_t items = 0;  ///< That have begun.
  LoopHead loop = {};     ///< Its count is that of the turns that are left.
  std::uint64_t loop_start = UINT64_MAX;
};

/// A sink that is told before each turn of a loop, and may pass over some that are not the last.
template <class Sink>
concept WatchesTurns =
    requires(Sink sink, Decoder<AnySettings> decoder, WalkFrame frame) { sink.begin_turn(decoder, frame); };

/// What the code of a hand-written serializer wants next.
struct WantedObject {
  Placement place;
  bool is_body = false;  ///< With no class and no mark.
};

/// A sink that runs hand-written serializers, for which it needs all values. Any other throws at one.
template <class Sink>
concept RunsCode = requires { &Sink::run_code; };

/// What a `RecordWalker` shares with its inner loop, `UsualSteps`.
template <class Sink, class Observer>
struct WalkState {
  WalkState(const Decoder<AnySettings>& its_decoder, Sink& its_sink)
      : state(its_decoder.state()),
        sink(its_sink),
        decoder(its_decoder),
        string_layout(state.plan.layout(state.string_class)),
        generics(state.plan) {}

  KRYOPP_INLINE void begin_steps(const Layout& layout, const GenericType* generic) {
    push_frame(layout, generic);
    sink.begin_object(layout.form);
  }

  KRYOPP_INLINE void end_steps() {
    pop_frame();
    sink.end_object();
  }

  KRYOPP_INLINE void push_frame(const Layout& layout, const GenericType* generic) {
    if (frames.size() >= state.limits.depth) [[unlikely]] {
      fail_nested_over(state.limits.depth);
    }
    // Kryo looks the final class of an array's elements up even if there are none.
    if (report.is_on() && !layout.loop.empty()) {
      const Step& element = layout.loop.front();
      if (element.type != nullptr && !element.serializer) report.uses(*element.type);
    }
    frames.push({&layout, generic, generics.enter(layout, generic), layout.head.data(),
                 std::to_address(layout.head.end())});
  }

  KRYOPP_INLINE void pop_frame() {
    generics.leave(frames.top().scope);
    frames.pop();
    report.end_value();
  }

  ReadState& state;
  Sink& sink;
  Decoder<AnySettings> decoder;
  const Layout& string_layout;
  /// Whether `String` has Kryo's own serializer, as the handlers of its fields assume.
  bool has_plain_strings = string_layout.shape == Shape::string && string_layout.traits == string_traits &&
                           state.string_class.has_one_byte_id();
  GenericScope generics;
  Stack<WalkFrame> frames;
  TextRoom text_room{};
  ByteReporter<Observer> report;
};

}  // namespace kryopp::detail
