#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "interp/setup_run.hpp"
#include "plan/wire_call.hpp"

namespace kryopp::detail::interp {

/// Runs the `read` methods of a setup's serializers. It never sees a byte: it pauses at each call on the
/// `Input` or the `Kryo`, and its user answers. After an error it is of no more use.
class Reading {
 public:
  /// One call of `read` by Kryo.
  struct Read {
    const Registration* type;
    const Class* serializer;
    std::size_t floor;
    Object* referenced = nullptr;  ///< By `Kryo.reference`.
    Object* java_stream = nullptr;
  };

  explicit Reading(const Plan& its_plan);

  /// The object that writes this class. Null if its code is missing.
  Object* serializer_for(const Registration& type, const SerializerChoice& choice);
  /// That of a class whose serializer is interpreted. It is not linked.
  Layout layout_under(Object& serializer, const SerializerChoice& choice);

  void begin_record();
  void end_record();
  /// Whether a later `read` in this record could depend on what the earlier ones have left.
  bool has_state() const { return graph_context != nullptr || machine.heap.has_changes(); }
  /// Each gives the result of the innermost `read`, or nothing if that is waiting for `wanted`.
  std::optional<Word> begin(Object& serializer, const Registration& type);
  std::optional<Word> answer(Word value);
  /// Lets the code do the work that so many bytes or objects of input need.
  void allow_work(std::size_t bytes, std::size_t objects);

  // For models.
  Action ask(const Call& call, const WireCall& wire, Continuation then = {});
  /// For `WireCall::serializer`. Gives up if kryopp has nothing for it.
  const std::shared_ptr<const SerializerChoice>* choice_of(const Call& call, Object& serializer,
                                                           const Registration& type, bool as_base);

  const Plan& plan;
  SetupRun setup;
  Machine& machine = setup.machine;
  Object* input = nullptr;
  std::vector<Read> reads;
  WireCall wanted;
  PartTag wanted_tag;
  Word count;  ///< Where `wanted.count` comes from.
  /// Every answer is opaque, to find out whether the calls depend on them.
  bool is_symbolic = false;
  /// The hand-written serializer that the wanted call passes to Kryo.
  Object* given = nullptr;
  bool has_references = false;
  bool are_references_suspended = false;
  Object* graph_context = nullptr;

 private:
  std::optional<Word> resume(Action action);
  Object* construct(Class& serializer, const Registration& type, bool is_as_kryo_does);
  Object* ask_factory(Object& factory, const Registration& type);
  void require_known_input() const;

  std::map<std::tuple<const Object*, const Registration*, bool>,
           const std::shared_ptr<const SerializerChoice>*>
      choices_;
  std::map<const Class*, const MethodRef*> read_methods_;
};

/// The nearest method with code that has this name and so many parameters. Null if only a library has one.
const MethodRef* own_method(Classes& classes, Class& type, std::string_view name, std::size_t parameters);

}  // namespace kryopp::detail::interp
