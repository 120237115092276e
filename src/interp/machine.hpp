#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <kryopp/configure.hpp>

#include "interp/heap.hpp"

namespace kryopp::detail::interp {

class Reading;

enum class Dispatch : std::uint8_t {
  on_receiver,
  exact,  ///< From the named class up, as `invokespecial` does.
  without_receiver,
  construct,   ///< Makes the receiver, and gives it.
  initialise,  ///< The named class, if that has not begun.
};

struct Invocation {
  Dispatch dispatch = Dispatch::exact;
  const MethodRef* method = nullptr;
  Words arguments = {};  ///< One for each, whatever its width, and the receiver first.
};

using Continuation = std::function<Action(Word)>;

/// What the machine does next. A model never calls back into the machine: it returns a call and what is to
/// follow it. So all that is under way lies in the machine's frames, and a run can be left between two
/// actions.
struct Action {
  /// A `pause` leaves the run, which is then resumed with a value.
  enum class Kind : std::uint8_t { go_on, give, raise, call, pause };

  Kind kind = Kind::go_on;
  Word value = {};
  Invocation invocation = {};
  Continuation then = {};      ///< Takes the value, which is otherwise the model's result.
  Continuation on_throw = {};  ///< Takes what the call throws.
};

inline Action give(Word value = {}, Continuation then = {}) {
  return {.kind = Action::Kind::give, .value = value, .then = std::move(then)};
}
inline Action give(Object* object) { return give(Word::of(object)); }
inline Action give_integer(std::int64_t number) { return give(Word::of_integer(number)); }
inline Action give_truth(bool truth) { return give_integer(truth ? 1 : 0); }
inline Action raise(Object* exception) { return {.kind = Action::Kind::raise, .value = Word::of(exception)}; }
inline Action invoke(Invocation invocation, Continuation then = {}, Continuation on_throw = {}) {
  return {Action::Kind::call, {}, std::move(invocation), std::move(then), std::move(on_throw)};
}

struct Frame {
  Invocation invocation;
  Method* method = nullptr;  ///< Null in the frame of a model.
  Words locals = {};
  Words stack = {};
  std::size_t pc = 0;
  std::size_t pc_after_call = 0;
  std::size_t result_width = 0;
  Continuation then = {};
  Continuation on_throw = {};
};

/// What a run took for granted, by name.
struct Assumptions {
  std::set<std::string> absent_classes;
  std::set<std::string> unset_properties;
  std::set<std::string> unchanged_statics;
  std::set<std::string>
      sound_serializers;  ///< Their constructors, which are not followed to the end, throw nothing.
};

/// The JVM that the code ran in.
struct World {
  const ClassLibrary& library;
  const ClassSource* source = nullptr;
  const Recipe* recipe = nullptr;  ///< What a `new Kryo()` is. Without it, Kryo is not followed.
  /// Null if the JVM is another than the job's, so that no property is known and no class is known to be
  /// absent.
  const SystemProperties* properties = nullptr;
  RunLimits limits = {};
};

/// Between two reads. Building an object of what has been read takes far fewer.
inline constexpr std::size_t quiet_instructions = 20'000;

/// Interprets bytecode. Where it cannot follow a call, it gives the call up: the result is opaque, and all
/// that the call could have changed is lost. So whatever is still known at the end is what the JVM would
/// have.
class Machine {
 public:
  explicit Machine(const World& given);

  /// Throws if the code throws, is damaged or passes a limit.
  Word run(Invocation invocation);
  /// The same for a run that may pause, and then gives nothing. `floor` is the `depth()` at which it began.
  /// Another run may take place during the pause.
  std::optional<Word> resume(Action action, std::size_t floor);
  std::size_t depth() const { return frames_.size(); }
  /// The class whose code made the innermost call. Null if no code is under way.
  const Class* caller() const;
  /// A hash of where the innermost calls were made.
  std::size_t call_site() const;

  /// Code that goes on for longer than this without a pause is given up, as a blob's parser should be.
  void allow_instructions(std::size_t count) { instructions_left_ = count; }
  void add_instructions(std::size_t count) { instructions_left_ += count; }
  void count_instruction() {
    if (reading != nullptr && initialisers_ == 0 && instructions_left_-- == 0) give_up_long_work();
  }

  /// Lasts as long as the machine. The descriptor may spell its classes with dots.
  const MethodRef& method(Class& owner, std::string name, std::string descriptor);
  /// A value that is not known because of what the current method does, such as "reads the environment".
  Object* opaque(const Unknown& unknown);
  Action raise_new(std::string_view class_name, const std::string& message = {});
  /// Whether the JVM lacked the class. That is in question only where the code would survive `exception`.
  bool is_absent(Class& type, std::string_view exception);
  /// The value of a static field, once its class is initialised.
  Word get_static(Field& field);
  Word constant(Class& user, std::uint16_t index);
  /// The call that must come before a class is used, if there is one.
  std::optional<Invocation> initialisation(Class& type);
  /// Goes on after a branch on an opaque value, with all that its arms can change lost.
  Action pass_over(Frame& frame, const Instruction& branch, Object* condition);

  const World world;
  Budget budget;
  Classes classes;
  Heap heap;
  Assumptions assumptions;
  std::vector<Object*> kryos;
  /// Set once the Kryo is set up, and its serializers are run. What is not followed is then taken to throw
  /// nothing, as the bytes are those of a `write` that ran to its end.
  Reading* reading = nullptr;

 private:
  Action call_model(Model model, const Invocation& invocation);
  void pop_frame();
  void lose_frame(Frame& frame, Object* reason);
  [[noreturn]] void give_up_long_work();
  bool is_known(Field& field);
  Action step(Action action);
  Action begin(Invocation invocation);
  Action enter(Method& code);
  Action initialise(Class& type);
  Action from_model(Action action);
  Action deliver(Word value);
  Action unwind(Object* exception);
  Action give_up(const Unknown& unknown);
  /// The outermost frame below `end` that could catch an exception and go on. With no type, it is any.
  std::optional<std::size_t> survivor_of(Class* exception, std::size_t end, bool may_be_missing_class = true);
  std::optional<bool> catches(const Frame& frame, const Handler& handler, Class* exception);
  std::string place() const;

  std::deque<Frame> frames_;
  std::size_t floor_ = 0;
  std::size_t lowest_depth_ = 0;  // Since the last pause.
  std::size_t given_up_depth_ = SIZE_MAX;
  std::size_t instructions_left_ = 0;
  std::size_t initialisers_ = 0;
  std::map<std::string, MethodRef> methods_;
  std::string thrower_;
};

/// Runs a frame of bytecode until it calls, returns or throws.
Action execute(Machine& machine, Frame& frame);

/// `a.B.c`, for messages.
std::string name_of(const MethodRef& method);

}  // namespace kryopp::detail::interp
