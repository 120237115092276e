#include "interp/machine.hpp"

#include <algorithm>
#include <ranges>

#include "interp/linking.hpp"
#include "interp/models/model.hpp"
#include "interp/platform.hpp"
#include "model/class_names.hpp"
#include "plan/plan.hpp"

namespace kryopp::detail::interp {
namespace {

bool is_initialiser(const Frame& frame) { return frame.invocation.dispatch == Dispatch::initialise; }

bool makes_serializer(const Frame& frame, Classes& classes) {
  const MethodRef& method = *frame.invocation.method;
  if (method.name != "<init>") return false;
  const Class& base = *classes.lineage(*method.owner).back();
  const auto is_kryos = [](const Class* type) { return type->model_name == "kryo.Serializer"; };
  return (base.info == nullptr && base.name.ends_with("Serializer")) ||
         std::ranges::any_of(classes.lineage(*method.owner), is_kryos);
}

std::string why_not_followed(const Invocation& invocation, Classes& classes) {
  const MethodRef& method = *invocation.method;
  const bool has_receiver =
      invocation.dispatch == Dispatch::on_receiver && invocation.arguments[0].object != nullptr;
  const Class& last =
      *classes.lineage(has_receiver ? *invocation.arguments[0].object->type : *method.owner).back();
  if (last.info != nullptr || last.is_library)
    return concat("calls ", name_of(method), ", which kryopp cannot follow");
  return concat("calls ", name_of(method), ", but ", last.name, " is not on the classpath");
}

// An empty collection in a static field is there for others to fill.
void lose_if_empty(Word value, const Field& field, Heap& heap) {
  const Object* object = value.object;
  if (object == nullptr || object->nature != Nature::collection || object->access != Access::writable ||
      !object->items.empty())
    return;
  heap.lose(value,
            heap.opaque(concat("only the running job can have filled ", field.owner->name, '.', field.name)));
}

}  // namespace

std::string name_of(const MethodRef& method) { return concat(method.owner->name, '.', excerpt(method.name)); }

Machine::Machine(const World& given)
    : world(given),
      budget(given.limits),
      classes(given.library, given.source, budget),
      heap(classes, budget) {}

const MethodRef& Machine::method(Class& owner, std::string name, std::string descriptor) {
  std::ranges::replace(descriptor, '.', '/');
  const std::string key = concat(owner.name, '.', name, descriptor);
  if (!methods_.contains(key)) {
    budget.allocate(sizeof(MethodRef) + 4 * key.size());
    methods_[key] = method_ref(owner, std::move(name), std::move(descriptor));
  }
  return methods_.at(key);
}

const Class* Machine::caller() const {
  const auto frames = frames_ | std::views::reverse;
  const auto found = std::ranges::find_if(frames, [](const Frame& frame) { return frame.method != nullptr; });
  return found != frames.end() ? found->method->ref.owner : nullptr;
}

std::string Machine::place() const {
  for (const Frame& frame : frames_ | std::views::reverse) {
    if (frame.method != nullptr) return name_of(frame.method->ref);
  }
  return "it";
}

// Of a chain of causes, the first says most.
Object* Machine::opaque(const Unknown& unknown) {
  if (unknown.cause == nullptr) return heap.opaque(concat(place(), ' ', unknown.what));
  Object* root = unknown.cause->source != nullptr ? unknown.cause->source : unknown.cause;
  Object* made = heap.opaque(concat(place(), ' ', unknown.what, " that is not known, as ", root->text));
  made->source = root;
  return made;
}

Action Machine::raise_new(std::string_view class_name, const std::string& message) {
  Object* exception = heap.make(Nature::instance, class_name);
  exception->items = {
      Word::of(message.empty() ? opaque({"reads the JVM's own message"}) : heap.string(message))};
  return raise(exception);
}

std::size_t Machine::call_site() const {
  constexpr std::size_t most_callers = 6;
  std::size_t hash = 0;
  for (std::size_t end = frames_.size(); end > floor_ && end + most_callers > frames_.size(); --end)
    hash = hash * 1000003 + std::hash<const void*>()(frames_[end - 1].method) + frames_[end - 1].pc;
  return hash;
}

Word Machine::run(Invocation invocation) {
  const std::size_t floor = floor_;
  const std::size_t lowest_depth = lowest_depth_;
  const std::optional<Word> result = resume(invoke(std::move(invocation)), frames_.size());
  if (!result) fail_class_file("it reads its input while a class is being initialised");
  floor_ = floor;
  lowest_depth_ = lowest_depth;
  return *result;
}

std::optional<Word> Machine::resume(Action action, std::size_t floor) {
  floor_ = floor;
  lowest_depth_ = frames_.size();
  try {
    do {
      try {
        action = step(std::move(action));
      } catch (const Unknown& unknown) {
        action = give_up(unknown);
      }
      if (action.kind == Action::Kind::pause) return std::nullopt;
    } while (frames_.size() > floor);
  } catch (const Error& error) {
    const std::string where = place();
    while (frames_.size() > floor) pop_frame();
    const bool is_limit = error.kind() == ErrorKind::limit && error.advice().empty();
    throw Error(error.kind(), concat(where, is_limit ? " " : ": ", error.problem()), error.advice(),
                error.where());
  }
  if (action.kind != Action::Kind::raise) return action.value;
  Object* exception = action.value.object;
  while (exception->type->name == "java.lang.ExceptionInInitializerError" && exception->source != nullptr)
    exception = exception->source;
  const Object* message = exception->items.empty() ? nullptr : exception->items[0].object;
  const bool has_message = message != nullptr && message->nature == Nature::string;
  throw Error(
      reading != nullptr ? ErrorKind::damaged : ErrorKind::unsupported,
      concat(thrower_, " throws ", exception->type->name, has_message ? ": " + excerpt(message->text) : ""));
}

Action Machine::step(Action action) {
  constexpr std::size_t action_cost = 8;
  budget.spend(action_cost);
  switch (action.kind) {
    case Action::Kind::call: return begin(std::move(action.invocation));
    case Action::Kind::give: return deliver(action.value);
    case Action::Kind::raise: return unwind(action.value.object);
    case Action::Kind::go_on:
    case Action::Kind::pause: break;
  }
  Action next = execute(*this, frames_.back());
  if (next.kind == Action::Kind::raise) thrower_ = place();
  if (next.kind == Action::Kind::give) pop_frame();
  return next;
}

void Machine::pop_frame() {
  if (is_initialiser(frames_.back())) {
    --initialisers_;
    heap.end_lasting();
  }
  frames_.pop_back();
  lowest_depth_ = std::min(lowest_depth_, frames_.size());
}

// The calls that have begun since the last pause are given up, or else the one that goes on for so long.
void Machine::give_up_long_work() {
  constexpr std::size_t for_the_caller = 10'000;
  instructions_left_ = for_the_caller;
  given_up_depth_ = std::max(lowest_depth_, floor_ + 1);
  throw Unknown{"works for a long time without reading"};
}

// A model's result comes from its arguments, unless it is one of them or says so itself.
Action Machine::call_model(Model model, const Invocation& invocation) {
  const Words& arguments = invocation.arguments;
  if (invocation.method->name == "<init>" && heap.is_in_record() && !arguments[0].object->is_new())
    fail_class_file("it constructs an object twice");
  Action action = model(Call(*this, invocation));
  if (heap.parts.empty()) return action;
  const PartTag given = action.kind == Action::Kind::give ? action.value.any_tag() : PartTag();
  PartTag tag;
  for (const Word argument : arguments) {
    if (!given || given.is_derived || argument.any_tag().part != given.part)
      tag = heap.parts.use(argument, tag);
  }
  const Object* result = action.value.object;
  const bool is_value = result == nullptr ? !given && invocation.method->result != "void" &&
                                                is_primitive_name(invocation.method->result)
                                          : !given && result->is_new() && result->nature == Nature::string;
  if (action.kind == Action::Kind::give && is_value) action.value = action.value.derived_from(tag);
  return action;
}

Action Machine::begin(Invocation invocation) {
  budget.check_depth(frames_.size());
  const Invocation& called = frames_.emplace_back(Frame{std::move(invocation)}).invocation;
  const MethodRef& named = *called.method;
  if (called.dispatch == Dispatch::initialise) {
    ++initialisers_;
    heap.begin_lasting();
    return from_model(initialise(*named.owner));
  }
  const bool has_receiver = called.dispatch == Dispatch::on_receiver || called.dispatch == Dispatch::exact;
  if (called.arguments.size() != named.parameters.size() + (has_receiver ? 1 : 0))
    fail_class_file("a call has the wrong number of arguments");
  if (has_receiver && called.arguments[0].object == nullptr)
    return from_model(raise_new("java.lang.NullPointerException"));
  if (!has_receiver && is_absent(*named.owner, "java.lang.NoClassDefFoundError"))
    return from_model(raise_new("java.lang.NoClassDefFoundError", named.owner->name));
  if (const std::optional<Invocation> first = has_receiver ? std::nullopt : initialisation(*named.owner))
    return from_model(invoke(*first, [called](Word /*none*/) { return invoke(called); }));
  if (called.dispatch == Dispatch::construct) {
    Invocation constructor{Dispatch::exact, &named, called.arguments};
    Object* made = heap.make(Nature::instance, *named.owner);
    constructor.arguments.insert(constructor.arguments.begin(), Word::of(made));
    return from_model(invoke(std::move(constructor), [made](Word /*none*/) { return give(made); }));
  }
  const Target target = link(*this, called);
  if (target.code != nullptr) return enter(*target.code);
  if (target.model != nullptr) return from_model(call_model(target.model, called));
  if (PartUse& part = heap.parts.exactly(called.arguments.empty() ? Word() : called.arguments.back());
      named.parameters.size() == 1 && part.taken_by == nullptr)
    part.taken_by = &named;
  if (has_receiver && called.arguments[0].is_opaque()) {
    heap.parts.use(called.arguments[0]);
    throw Unknown{concat("calls ", name_of(named), " on a value"), called.arguments[0].object};
  }
  throw Unknown{why_not_followed(called, classes)};
}

Action Machine::enter(Method& code) {
  Frame& frame = frames_.back();
  const Words& arguments = frame.invocation.arguments;
  const std::size_t first = code.is_static() ? 0 : 1;
  if (arguments.size() != first + code.ref.parameters.size())
    fail_class_file("a static method has a receiver");
  constexpr std::size_t usual_stack = 8;
  frame.stack.reserve(usual_stack);
  frame.locals.reserve(code.max_locals);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    frame.locals.push_back(arguments[i]);
    if (i >= first && width_of(code.ref.parameters[i - first]) == 2) frame.locals.emplace_back();
  }
  budget.spend(code.max_locals / 2);
  constexpr std::size_t usual_locals = 256;
  if (code.max_locals > usual_locals) budget.allocate(code.max_locals * sizeof(Word));
  frame.locals.resize(code.max_locals);
  frame.method = &code;
  return {};
}

std::optional<Invocation> Machine::initialisation(Class& type) {
  if (type.state != Class::State::fresh || !type.has_code()) return std::nullopt;
  return Invocation{Dispatch::initialise, &method(type, "<clinit>", "()V")};
}

Action Machine::initialise(Class& type) {
  type.state = Class::State::initialising;
  for (auto& [name, field] : type.fields) {
    if (field.constant != 0) field.value = constant(type, field.constant);
  }
  const Continuation finish = [this, &type](Word /*none*/) {
    type.state = Class::State::initialised;
    for (auto& [name, field] : type.fields) {
      if (field.value) lose_if_empty(*field.value, field, heap);
      // A reader's JVM has run any amount of code by the time that it makes an object.
      if (field.value && world.properties == nullptr && !name.starts_with("$SwitchMap$"))
        heap.lose(*field.value, heap.opaque("a static field holds what can change"));
      if (name != "MODULE$" || !field.value || field.value->object == nullptr) continue;
      field.value->object->is_global = true;
      for (const auto& [member, value] : field.value->object->fields) lose_if_empty(value, *member, heap);
    }
    return give();
  };
  const Continuation fail = [this](Word cause) {
    Action action = raise_new("java.lang.ExceptionInInitializerError");
    action.value.object->source = cause.object;
    return action;
  };
  const Continuation run_own = [this, &type, finish, fail](Word none) {
    if (type.find_method("<clinit>()V") == nullptr) return finish(none);
    return invoke({Dispatch::without_receiver, &method(type, "<clinit>", "()V")}, finish, fail);
  };
  const std::vector<Class*>& lineage = classes.lineage(type);
  const std::optional<Invocation> first = lineage.size() > 1 ? initialisation(*lineage[1]) : std::nullopt;
  return first ? invoke(*first, run_own) : run_own({});
}

// Of one that is not final. A warning can tell of an assumption while a Kryo is set up, but not later.
bool Machine::is_known(Field& field) {
  if (reading != nullptr) return field.is_private && !is_set_elsewhere(field, classes, budget);
  if (world.properties != nullptr)
    assumptions.unchanged_statics.insert(concat(field.owner->name, '.', field.name));
  return world.properties != nullptr;
}

Word Machine::get_static(Field& field) {
  Class& owner = *field.owner;
  Object* lost = heap.check_static(field);
  if (!field.value &&
      (!field.is_declared || (field.name == "MODULE$" && owner.state == Class::State::initialised))) {
    heap.begin_lasting();
    field.value = library_static(*this, field);
    heap.end_lasting();
  }
  if (lost != nullptr && field.is_declared) return Word::of(lost);
  const bool is_ready = owner.state == Class::State::initialised;
  if (!field.value && is_ready && !field.name.starts_with("bitmap$")) {
    return Word::of(
        heap.opaque(field.is_final && field.set_by_lost_code != nullptr
                        ? field.set_by_lost_code->text
                        : concat("only the running job can have set ", owner.name, '.', field.name)));
  }
  if (is_ready && field.is_from_initialiser && !field.is_final && !field.value->is_opaque() &&
      !is_known(field))
    return Word::of(opaque({concat("reads ", owner.name, '.', field.name, ", which the job can change")}));
  return field.value.value_or(Word::of(field.set_by_lost_code));
}

Word Machine::constant(Class& user, std::uint16_t index) {
  const ConstantPool& pool = *user.pool;
  const std::uint8_t tag = pool.tag_of(index);
  ClassBytes body = pool.body(index, tag);
  switch (tag) {
    case ConstantPool::int32: return Word::of_integer(pool.integer(index));
    case ConstantPool::int64: return Word::of_integer(pool.long_integer(index));
    case ConstantPool::float32: return Word::of_real(double{std::bit_cast<float>(body.u4())});
    case ConstantPool::float64: {
      const std::uint64_t high = body.u4();
      return Word::of_real(std::bit_cast<double>(high << 32 | body.u4()));
    }
    case ConstantPool::string_ref: {
      Object*& literal = user.literals[index];
      return Word::of(literal != nullptr ? literal : literal = heap.interned(pool.text(body.u2())));
    }
    case ConstantPool::class_ref: return Word::of(heap.mirror(classes.class_at(user, index)));
    default: return Word::of(opaque({"loads a constant that the JVM computes"}));
  }
}

// The top frame is the model's. It stays for as long as the model has more to do.
Action Machine::from_model(Action action) {
  Frame& frame = frames_.back();
  frame.then = std::move(action.then);
  frame.on_throw = std::move(action.on_throw);
  if (action.kind == Action::Kind::raise && !is_initialiser(frame)) thrower_ = place();
  if (action.kind < Action::Kind::call && !frame.then) pop_frame();
  return action;
}

Action Machine::deliver(Word value) {
  Frame& frame = frames_.back();
  if (frame.method == nullptr) {
    const Continuation then = std::exchange(frame.then, {});
    return from_model(then ? then(value) : give(value));
  }
  frame.pc = frame.pc_after_call;
  if (frame.result_width > 0) frame.stack.push_back(value);
  if (frame.result_width > 1) frame.stack.emplace_back();
  return {};
}

// False also if the handler does not cover the frame's place.
std::optional<bool> Machine::catches(const Frame& frame, const Handler& handler, Class* exception) {
  budget.spend(1);
  if (frame.pc < handler.start || frame.pc >= handler.end) return false;
  if (handler.type == 0) return true;
  Class& caught = classes.class_at(*frame.method->ref.owner, handler.type);
  if (caught.name == "java.lang.Throwable") return true;
  return exception == nullptr ? std::nullopt : classes.is_subtype(*exception, caught);
}

Action Machine::unwind(Object* exception) {
  Frame& frame = frames_.back();
  if (frame.on_throw) return from_model(Continuation(frame.on_throw)(Word::of(exception)));
  for (const Handler& handler :
       frame.method != nullptr ? std::span(frame.method->handlers) : std::span<Handler>()) {
    const std::optional<bool> is_caught = catches(frame, handler, exception->type);
    if (!is_caught)
      throw Unknown{concat("may catch ", exception->type->name, ", whose superclasses are not known")};
    if (!*is_caught) continue;
    frame.stack.assign(1, Word::of(exception));
    frame.pc = handler.target;
    return {};
  }
  pop_frame();
  return raise(exception);
}

std::optional<std::size_t> Machine::survivor_of(Class* exception, std::size_t end,
                                                bool may_be_missing_class) {
  if (reading != nullptr && exception == nullptr) return std::nullopt;
  budget.spend(end - floor_);
  for (std::size_t index = end; index-- > floor_;) {
    const Frame& frame = frames_[index];
    // A class whose initialiser fails is of no use to anyone, so only its absence is asked about.
    if (is_initialiser(frame) && exception == nullptr) break;
    // The other model that catches is Scala's Try, which lets errors of linking pass.
    const bool is_of_linking = exception != nullptr && exception->name == "java.lang.NoClassDefFoundError";
    if (frame.on_throw && !is_initialiser(frame) && !is_of_linking) return index;
    if (frame.method == nullptr) continue;
    for (const Handler& handler : frame.method->handlers) {
      if (catches(frame, handler, exception) == false) continue;
      if (!may_be_missing_class && handler.type != 0 &&
          frame.method->ref.owner->pool->class_name(handler.type) == "java.lang.ClassNotFoundException")
        continue;
      if (can_return(*frame.method, handler.target, budget)) return index;
      // It may throw another.
      if (handler.type != 0) exception = nullptr;
    }
  }
  return std::nullopt;
}

bool Machine::is_absent(Class& type, std::string_view exception) {
  Class* element = &type;
  while (is_array(element->name)) element = &classes.named(component_of(element->name));
  // To link a class takes its supertypes. The job had Kryo, and whatever else it logs with or is written in.
  const bool is_looked_up = exception == "java.lang.ClassNotFoundException";
  if (is_primitive_name(element->name)) return false;
  if (!is_looked_up && element->is_library &&
      (element->info != nullptr || !element->name.starts_with("java")))
    return false;
  if (!survivor_of(&classes.named(exception), frames_.size())) return false;
  const std::string_view release = world.recipe != nullptr ? world.recipe->framework.spark_release : "";
  for (Class* needed : is_looked_up ? std::vector{element} : classes.supertypes(*element)) {
    if (needed->has_code() || (needed != element && needed->is_library)) continue;
    // The tables of classes do not count, as releases share them.
    constexpr std::size_t search_cost = 500;
    budget.spend(search_cost);
    const Presence presence = presence_in_platform(needed->name, release);
    if (presence == Presence::present || (world.source != nullptr && world.source->class_file(needed->name)))
      continue;
    const bool has_sparks_jars = !release.empty() && !needed->name.starts_with("java") &&
                                 classes.named("org.apache.spark.SparkContext").has_code();
    const bool may_be_kryos = needed->model_name.starts_with("kryo.") &&
                              classes.named("com.esotericsoftware.kryo.Kryo").info == nullptr;
    // Whatever the bytes name was there when they were written.
    const auto is_read = [](Word each) { return each.any_tag().part != 0; };
    if (reading != nullptr &&
        (!is_looked_up || std::ranges::any_of(frames_.back().invocation.arguments, is_read)))
      return false;
    if (world.properties == nullptr || reading != nullptr || may_be_kryos ||
        (presence == Presence::unknown && !has_sparks_jars)) {
      throw Unknown{concat("asks whether there is a class ", needed->name,
                           ", which only the jars of the JVM that ran it can tell")};
    }
    assumptions.absent_classes.insert(needed->name);
    return true;
  }
  return false;
}

Action Machine::pass_over(Frame& frame, const Instruction& branch, Object* condition) {
  const Unknown unknown{"branches on a value", condition};
  if (reading != nullptr) {
    std::set<std::size_t> ways(branch.targets.begin(), branch.targets.end());
    if (branch.falls_through()) ways.insert(branch.next);
    std::erase_if(ways, [&](std::size_t pc) { return !can_return(*frame.method, pc, budget); });
    if (ways.size() == 1) {
      frame.pc = *ways.begin();
      return {};
    }
  }
  const std::optional<Arms> arms = arms_of(*frame.method, branch, classes, budget);
  if (!arms || arms->popped > frame.stack.size()) throw Unknown(unknown);
  Class& user = *frame.method->ref.owner;
  const auto is_harmless = [&](const Instruction& each) { return only_looks(each, user, classes); };
  const bool has_effects = !std::ranges::all_of(arms->instructions, is_harmless);
  const bool may_throw =
      has_effects || std::ranges::count(arms->instructions, opcode::athrow, &Instruction::op) > 0;
  const auto begins_within = [&](const Handler& handler) {
    return handler.start > frame.pc && handler.start < arms->join.value_or(SIZE_MAX);
  };
  if (std::ranges::any_of(frame.method->handlers, begins_within) ||
      (may_throw && survivor_of(nullptr, frames_.size())))
    throw Unknown(unknown);
  Object* reason = opaque(unknown);
  // Strings are put together in builders, which is harmless only for those that the arms make.
  const auto lose_if_used = [&](Word value) {
    if (has_effects || (value.object != nullptr && value.object->type->name == "java.lang.StringBuilder"))
      heap.lose(value, reason);
  };
  for (const Instruction& each : arms->instructions) {
    const bool stores = (each.op >= opcode::istore && each.op <= opcode::astore) || each.op == opcode::iinc;
    if (each.index >= frame.locals.size() && (stores || each.op == opcode::aload))
      fail_class_file("it uses a local variable that it does not have");
    if (each.op == opcode::aload) lose_if_used(frame.locals[each.index]);
    // The variable may still hold its old object, which can then be changed through an opaque value.
    if (stores) heap.lose(std::exchange(frame.locals[each.index], Word::of(reason)), reason);
  }
  // An object that an arm stores or leaves behind goes on as an opaque value.
  const bool leaks = arms->pushed > 0 ||
                     std::ranges::count(arms->instructions, opcode::astore, &Instruction::op) > 0 ||
                     (!arms->join && frame.method->ref.result != "void");
  for (const Instruction& each : arms->instructions) {
    if (leaks && each.op == opcode::aload) heap.lose(frame.locals[each.index], reason);
    if (leaks || has_effects) heap.lose(user, each, reason);
  }
  for (std::size_t count = 0; count < arms->popped; ++count, frame.stack.pop_back())
    heap.lose(frame.stack.back(), reason);
  if (!arms->join) return give(reason);
  frame.stack.insert(frame.stack.end(), arms->pushed, Word::of(reason));
  frame.pc = *arms->join;
  return {};
}

// A serializer may have read all that it will, so its input is lost only if the rest of the code uses it.
void Machine::lose_frame(Frame& frame, Object* reason) {
  for (const Word value : frame.stack) heap.lose(value, reason);
  if (reading == nullptr || frame.method == nullptr) {
    for (const Words* words : {&frame.invocation.arguments, &frame.locals}) {
      for (const Word value : *words) heap.lose(value, reason);
    }
    if (frame.method != nullptr) heap.lose(*frame.method, reason);
    return;
  }
  for (const Instruction& each : reachable_from(*frame.method, frame.pc, budget)) {
    if (each.op >= opcode::iload && each.op <= opcode::aload && each.index < frame.locals.size())
      heap.lose(frame.locals[each.index], reason);
    heap.lose(*frame.method->ref.owner, each, reason);
  }
}

// Whether the call throws is not known either, so a caller that would catch that is given up too.
Action Machine::give_up(const Unknown& unknown) {
  Object* reason = opaque(unknown);
  const MethodRef& innermost = *frames_.back().invocation.method;
  const bool may_be_missing_class =
      frames_.back().method != nullptr ||
      (innermost.name != "<init>" &&
       (!innermost.owner->is_library || innermost.owner->name.starts_with("java.lang.Class") ||
        innermost.owner->name.starts_with("java.lang.reflect.")));
  std::size_t first = std::min(frames_.size() - 1, std::exchange(given_up_depth_, SIZE_MAX));
  while (const std::optional<std::size_t> survivor = survivor_of(nullptr, first, may_be_missing_class)) {
    if (is_initialiser(frames_[first])) break;
    // A whole registrator is often within a try, and its serializers make what they like.
    const auto frames =
        std::ranges::subrange(frames_.begin() + static_cast<std::ptrdiff_t>(*survivor) + 1, frames_.end());
    const auto maker =
        std::ranges::find_if(frames, [this](const Frame& frame) { return makes_serializer(frame, classes); });
    if (maker != frames.end() && world.properties != nullptr) {
      assumptions.sound_serializers.insert(maker->invocation.method->owner->name);
      break;
    }
    first = *survivor;
  }
  for (; frames_.size() > first; pop_frame()) {
    Frame& frame = frames_.back();
    lose_frame(frame, reason);
    if (is_initialiser(frame)) frame.invocation.method->owner->state = Class::State::initialised;
  }
  return give(reason);
}

}  // namespace kryopp::detail::interp
