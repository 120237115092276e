#include "interp/linking.hpp"

#include <algorithm>
#include <array>

#include "interp/library_names.hpp"
#include "model/class_names.hpp"

namespace kryopp::detail::interp {
namespace {

// As the JVM's lambdas convert between a functional interface and their body.
Word converted(Heap& heap, Word value, std::string_view from, std::string_view to) {
  if (value.is_opaque() || to == "void" || from == "void") return value;
  if (primitive_named(to) == nullptr) return heap.boxed(value, from);
  if (primitive_named(from) == nullptr) {
    if (value.object == nullptr || value.object->nature != Nature::box)
      throw Unknown{"unboxes what is no number"};
    from = unboxed_name(value.object->type->name);
    value = value.object->items[0];
  }
  const auto is_real = [](std::string_view type) { return type == "float" || type == "double"; };
  if (is_real(from) != is_real(to)) throw Unknown{"passes an integer to a lambda of real numbers"};
  return value;
}

Action call_lambda(const Call& call) {
  enum : std::uint8_t { of_static = 6, of_special = 7, of_constructor = 8 };
  Heap& heap = call.heap();
  const Object& self = call.object(0);
  const auto& lambda = std::any_cast<const Lambda&>(self.state);
  const MethodRef& body = *lambda.body.method;
  const std::uint8_t kind = lambda.body.kind;
  std::vector<std::string> wanted = body.parameters;
  if (kind != of_static && kind != of_constructor) wanted.insert(wanted.begin(), body.owner->name);
  Words arguments = self.items;
  if (wanted.size() != arguments.size() + call.size() - 1)
    throw Unknown{"calls a lambda with other arguments"};
  for (std::size_t i = 1; i < call.size(); ++i)
    arguments.push_back(converted(heap, call[i], call.type(i), wanted[arguments.size()]));
  const Dispatch dispatch = kind == of_static        ? Dispatch::without_receiver
                            : kind == of_constructor ? Dispatch::construct
                            : kind == of_special     ? Dispatch::exact
                                                     : Dispatch::on_receiver;
  return invoke({dispatch, &body, std::move(arguments)}, [&heap, &body, &named = call.method()](Word result) {
    return give(converted(heap, result, body.result, named.result));
  });
}

// Scala calls a method of a value class, such as ArrayOps, on its companion, with the value as first
// argument.
Action call_extension(const Call& call) {
  const MethodRef& method = call.method();
  Machine& machine = call.machine();
  const std::string name = method.name.substr(0, method.name.rfind("$extension"));
  const MethodRef& whole = machine.method(*method.owner, name, method.descriptor);
  if (const Model model = find_model(method.owner->name, whole))
    return model(Call(machine, {Dispatch::without_receiver, &whole, call.from(1)}));
  std::string descriptor = "(";
  for (std::size_t i = 1; i < method.parameters.size(); ++i)
    descriptor += array_of(method.parameters[i], 1).substr(1);
  descriptor += method.descriptor.substr(method.descriptor.rfind(')'));
  call.object(1);
  return invoke({Dispatch::on_receiver, &machine.method(*method.owner, name, descriptor), call.from(1)});
}

// Scala 2.12 puts the array or the string in an instance instead.
Action call_on_wrapped(const Call& call) {
  Words arguments = call.from(0);
  if (call.method().name == "<init>") {
    call.object(0, Nature::instance).items = {call[1]};
    return give();
  }
  if (call.object(0).items.empty()) call.give_up(call.object(0).lost);
  arguments[0] = call.object(0).items[0];
  return invoke({Dispatch::on_receiver, &call.method(), std::move(arguments)});
}

// Of an enum of the tables.
Action list_constants(const Call& call) {
  Class& type = *call.method().owner;
  if (type.info == nullptr) call.give_up();
  Words constants;
  for (const EnumConstant& each : type.info->constants)
    constants.push_back(call.machine().get_static(call.machine().classes.field(type, each.name)));
  return give(call.heap().make(Nature::array, array_of(type.name, 1), std::move(constants)));
}

Action log(const Call& call) {
  return give(call.machine().opaque({concat("asks its logger ", name_of(call.method()))}));
}

std::string_view family_of(const Object& object) {
  return object.nature == Nature::collection || object.nature == Nature::array ? collection_family : "";
}

// That of its interface, if it is a lambda.
bool is_own_method(const Object& object, const MethodRef& method) {
  const auto* lambda = object.nature == Nature::lambda ? std::any_cast<Lambda>(&object.state) : nullptr;
  return lambda != nullptr && (lambda->site->name == method.name ||
                               (method.name.starts_with("apply") && lambda->site->name.starts_with("apply")));
}

// Once it is set up, a Kryo has only the methods that a serializer may call.
Model model_in(const Machine& machine, const Class& type, const MethodRef& method) {
  if (machine.reading != nullptr) {
    if (const Model model = find_model(concat(when_reading, type.model_name), method)) return model;
    const bool is_of_setup = type.model_name == "kryo.Kryo" || type.model_name == "kryo.Registration";
    if (is_of_setup && method.name != "getClassLoader" && method.name != "getDefaultSerializer")
      return nullptr;
  }
  return find_model(type.model_name, method);
}

Target find_target(Machine& machine, const Invocation& invocation, bool takes_classes) {
  const MethodRef& method = *invocation.method;
  const std::string key = method.name + method.descriptor;
  machine.budget.spend(key.size() / 4);
  const auto target_in = [&](Class& type) {
    const Model model = model_in(machine, type, method);
    if (model != nullptr || (type.has_code() && !takes_classes))
      return Target{model != nullptr ? nullptr : type.find_method(key), model};
    const Model fallback = find_model(concat(if_missing, type.name), method);
    return Target{fallback != nullptr ? nullptr : type.find_method(key), fallback};
  };
  const auto is_found = [](Target target) { return target.code != nullptr || target.model != nullptr; };
  if (method.owner->model_name == logger_model) return {.model = log};
  if (method.owner->is_library && method.name.find("$extension") != std::string::npos &&
      invocation.dispatch == Dispatch::on_receiver && !method.parameters.empty())
    return {.model = call_extension};
  Object* receiver =
      invocation.dispatch == Dispatch::without_receiver ? nullptr : invocation.arguments[0].object;
  if (receiver != nullptr && receiver->nature == Nature::opaque) return {};
  if (receiver != nullptr && receiver->nature == Nature::instance && receiver->type->is_library &&
      (receiver->type->name.starts_with("scala.collection.mutable.ArrayOps$of") ||
       receiver->type->name == "scala.collection.immutable.StringOps"))
    return {.model = call_on_wrapped};
  if (method.name.starts_with('<')) {
    const Target own = target_in(*method.owner);
    return is_found(own) ? own : Target{.model = constructor_model(*method.owner, machine.classes)};
  }
  // A private method is not overridden, although Java 11 calls it as if it could be.
  if (Method* own = method.owner->find_method(key);
      own != nullptr && (own->modifiers & modifier::is_private) != 0)
    return {own};
  const bool is_virtual = invocation.dispatch == Dispatch::on_receiver;
  if (is_virtual && is_own_method(*receiver, method)) return {.model = call_lambda};
  Class& start = is_virtual ? *receiver->type : *method.owner;
  const std::vector<Class*>& lineage = machine.classes.lineage(start);
  for (Class* type : lineage) {
    if (type->name == "java.lang.Object") break;
    if (const Target target = target_in(*type); is_found(target)) return target;
  }
  if (const Model model = receiver != nullptr ? find_model(family_of(*receiver), method) : nullptr)
    return {.model = model};
  // A missing superclass may have the method, and would then win over an interface.
  if (lineage.back()->info != nullptr || lineage.back()->is_library) {
    Class* best = nullptr;
    for (Class* type : machine.classes.supertypes(start)) {
      if (type->name == "java.lang.Object" || !is_found(target_in(*type))) continue;
      if (best == nullptr || machine.classes.is_subtype(*type, *best) == true) best = type;
    }
    if (best != nullptr) return target_in(*best);
  }
  if (method.shape == "values()" && start.info != nullptr && !start.info->constants.empty())
    return {.model = list_constants};
  if (method.name == "$init$" && method.owner->is_library) return {.model = do_nothing};
  return {.model = receiver != nullptr ? find_model("java.lang.Object", method) : nullptr};
}

}  // namespace

Target link(Machine& machine, const Invocation& invocation) {
  constexpr std::size_t most_links = 8;
  // Guava's own code would ask for the hash codes of classes.
  const bool takes_classes = std::ranges::any_of(invocation.arguments, [](Word each) {
    return each.object != nullptr && each.object->nature == Nature::mirror;
  });
  const MethodRef& method = *invocation.method;
  const Object* receiver =
      invocation.dispatch == Dispatch::without_receiver ? nullptr : invocation.arguments[0].object;
  unsigned circumstances = static_cast<unsigned>(invocation.dispatch) << 8;
  if (receiver != nullptr)
    circumstances |=
        static_cast<unsigned>(receiver->nature) << 4 | (is_own_method(*receiver, method) ? 4 : 0);
  circumstances |= (takes_classes ? 2U : 0U) | (machine.reading != nullptr ? 1U : 0U);
  const Class* type = receiver != nullptr ? receiver->type : nullptr;
  for (const MethodRef::Link& known : method.links) {
    if (known.type == type && known.circumstances == circumstances) return known.target;
  }
  const Target target = find_target(machine, invocation, takes_classes);
  if (method.links.size() < most_links) method.links.push_back({type, circumstances, target});
  return target;
}

bool only_looks(const Instruction& instruction, Class& user, Classes& classes) {
  using namespace opcode;
  const std::uint8_t op = instruction.op;
  if (op == putfield || op == putstatic || (op >= iastore && op <= sastore)) return false;
  if (!instruction.is_call()) return true;
  const MethodRef& method = classes.method_at(user, instruction.index);
  if (op == invokedynamic) return !lambda_body(classes, user, instruction.index);
  constexpr auto owners =
      std::to_array<std::string_view>({logger_model, "java.lang.StringBuilder", "java.lang.Integer",
                                       "java.lang.Long", "scala.runtime.BoxesRunTime"});
  constexpr auto getters = std::to_array<std::string_view>(
      {"getName()", "getSimpleName()", "getClass()", "getMessage()", "size()", "valueOf(L)", "valueOf(I)",
       "getId()", "getType()", "getNextRegistrationId()"});
  return std::ranges::count(owners, method.owner->model_name) > 0 ||
         (method.owner->is_library && std::ranges::count(getters, method.shape) > 0);
}

}  // namespace kryopp::detail::interp
