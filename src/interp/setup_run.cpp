#include "interp/setup_run.hpp"

#include <algorithm>

#include "model/class_names.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::interp {
namespace {

constexpr std::uint16_t is_bridge = 0x0040;

bool is_kryo(const std::string& type) { return is_kryo_class(type, "Kryo"); }

const Method& chosen_method(Class& type, std::string_view name) {
  std::vector<const Method*> found;
  for (const auto& [key, method] : type.methods) {
    if (method.ref.name == name && !method.code.empty() && (method.modifiers & is_bridge) == 0)
      found.push_back(&method);
  }
  if (found.empty())
    throw Error(ErrorKind::bad_setup, concat(type.name, " has no method ", excerpt(name)),
                "Name it as the class file does, in the class that declares it.");
  const auto needs_more = [](const Method* method) {
    return !std::ranges::all_of(method->ref.parameters, is_kryo);
  };
  if (!std::ranges::all_of(found, needs_more)) std::erase_if(found, needs_more);
  if (found.size() == 1) return *found[0];
  throw Error(ErrorKind::bad_setup, concat(type.name, " has several methods of this name"),
              "Name a method that calls the right one.");
}

}  // namespace

SetupRun::SetupRun(const std::shared_ptr<const SetupCode>& code, const RunLimits& limits)
    : recipe_(code->before),
      library_(recipe_.classes, recipe_.framework.class_tables),
      machine({library_, recipe_.classes.get(), &recipe_, &code->properties, limits}) {
  recipe_.code = code;
  const std::string_view method = code->method;
  const std::size_t dot = method.rfind('.');
  method.empty() ? registrators(code->registrators)
                 : configuration(method.substr(0, dot), method.substr(dot + 1));
}

void SetupRun::registrators(const std::string& names) {
  kryo = machine.heap.make(Nature::instance, "com.esotericsoftware.kryo.Kryo");
  kryo->is_exact = false;
  begin_kryo(machine, *kryo);
  for (std::string_view rest = names; !rest.empty();) {
    Class& type = machine.classes.named(take_until(rest, ','));
    const Word registrator = call({Dispatch::construct, &machine.method(type, "<init>", "()V")});
    call({Dispatch::on_receiver,
          &machine.method(type, "registerClasses", "(Lcom/esotericsoftware/kryo/Kryo;)V"),
          {registrator, Word::of(kryo)}});
  }
}

void SetupRun::configuration(std::string_view class_name, std::string_view method_name) {
  Class& type = machine.classes.named(class_name);
  const Method& method = chosen_method(type, method_name);
  const bool is_constructor = method_name == "<init>";
  Words arguments = arguments_for(method.ref);
  if (!method.is_static() && !is_constructor) arguments.insert(arguments.begin(), instance_of(type));
  if (method_name != "<clinit>") initialise(type);
  const std::size_t earlier = method_name == "<clinit>" ? 0 : machine.kryos.size();
  const Dispatch dispatch = is_constructor       ? Dispatch::construct
                            : method.is_static() ? Dispatch::without_receiver
                                                 : Dispatch::exact;
  const Word result =
      method_name == "<clinit>" ? initialise(type) : call({dispatch, &method.ref, std::move(arguments)});
  if (result.is_opaque() && !is_constructor) throw Error(ErrorKind::unsupported, result.object->text);
  if (result.object != nullptr && result.object->state.type() == typeid(KryoState)) kryo = result.object;
  // It has put its Kryo in a field, or has set up the one that was there.
  const std::size_t first = machine.kryos.size() > earlier ? earlier : 0;
  if (kryo == nullptr && machine.kryos.size() == first + 1) kryo = machine.kryos.back();
  if (kryo != nullptr) return;
  throw Error(ErrorKind::bad_setup,
              machine.kryos.empty() ? "it makes no Kryo" : "it makes several Kryos, and returns none",
              "Name the method that returns the Kryo, or that takes it and makes the calls.");
}

Recipe SetupRun::final_recipe() { return interp::final_recipe(machine, state()); }

const KryoState& SetupRun::state() const {
  check_kryo();
  const auto* state = std::any_cast<KryoState>(&kryo->state);
  if (state == nullptr) fail_class_file("it constructs an object twice");
  return *state;
}

void SetupRun::check_kryo() const {
  if (kryo != nullptr && kryo->lost != nullptr) throw Error(ErrorKind::unsupported, kryo->lost->text);
}

// What went wrong first says more than what followed from it.
Word SetupRun::call(Invocation invocation) {
  Word result;
  try {
    result = machine.run(std::move(invocation));
  } catch (const Error&) {
    check_kryo();
    throw;
  }
  check_kryo();
  return result;
}

Word SetupRun::initialise(Class& type) {
  std::optional<Invocation> first = machine.initialisation(type);
  return first ? call(std::move(*first)) : Word();
}

Words SetupRun::arguments_for(const MethodRef& method) {
  Words arguments;
  for (const std::string& type : method.parameters) {
    const bool takes_kryo = is_kryo(type) && method.name != "<init>";
    arguments.push_back(
        takes_kryo
            ? call({Dispatch::construct, &machine.method(machine.classes.named(type), "<init>", "()V")})
            : Word::of(machine.heap.opaque(concat(name_of(method), " is given a ", type))));
    if (takes_kryo) kryo = arguments.back().object;
  }
  return arguments;
}

Word SetupRun::instance_of(Class& type) {
  if (type.fields.contains("MODULE$")) {
    initialise(type);
    return machine.get_static(type.fields.at("MODULE$"));
  }
  std::vector<const Method*> constructors;
  for (const auto& [key, method] : type.methods) {
    if (method.ref.name == "<init>") constructors.push_back(&method);
  }
  // With several constructors, which one made it is not known.
  Word made = Word::of(machine.heap.opaque(concat("it is not known how its ", type.name, " was made")));
  const Method* chosen = constructors.size() == 1 ? constructors[0] : nullptr;
  if (chosen != nullptr) made = call({Dispatch::construct, &chosen->ref, arguments_for(chosen->ref)});
  if (!made.is_opaque()) return made;
  Object* lost = machine.heap.make(Nature::instance, type);
  lost->lost = made.object;
  return Word::of(lost);
}

}  // namespace kryopp::detail::interp
