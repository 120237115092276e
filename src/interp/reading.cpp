#include "interp/reading.hpp"

#include <algorithm>

#include "model/class_names.hpp"
#include "plan/catalogue/catalogue.hpp"
#include "plan/linker.hpp"
#include "plan/serializer_names.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::interp {
namespace {

constexpr RunLimits record_limits{.depth = 20'000};
constexpr std::size_t instructions_per_object = 200;

constexpr const char* describe_or_rewrite =
    "If a class is missing, add its jar to --classpath. Otherwise describe the serializer's steps in a setup "
    "file, which kryopp-spark.jar can export from the job (see docs/serializers.md).";

std::shared_ptr<const SetupCode> code_of(const Recipe& recipe) {
  return recipe.code ? recipe.code : std::make_shared<const SetupCode>(SetupCode{recipe});
}

// What tells one instance from another that writes differently.
std::string fingerprint(const Object& object, int depth = 3) {
  if (object.nature == Nature::string) return object.text;
  if (object.nature == Nature::mirror) return object.denoted->name;
  const auto of = [depth](Word value) {
    return value.object != nullptr ? fingerprint(*value.object, depth - 1) : std::to_string(value.bits);
  };
  constexpr std::size_t most_items = 8;
  std::vector<std::string> parts;
  if (depth == 0 || object.state.type() == typeid(KryoState)) return object.type->name;
  for (const auto& [field, value] : object.fields) {
    if (parts.size() < most_items * most_items) parts.push_back(concat(field->name, '=', of(value)));
  }
  std::ranges::sort(parts);
  for (std::size_t i = 0; i < std::min(object.items.size(), most_items); ++i)
    parts.push_back(of(object.items[i]));
  return parts.empty() ? object.type->name : concat(object.type->name, '(', joined(parts, ","), ')');
}

bool accepts_null(const Object& serializer, const Plan& plan) {
  const auto* state = std::any_cast<SerializerState>(&serializer.state);
  if (state == nullptr) return false;
  const Layout* base = find_in_catalogue(resolved(plan, {state->name}).name);
  return state->accepts_null.value_or(state->name == "ObjectArraySerializer" ||
                                      (base != nullptr && base->traits.null_form != NullForm::none));
}

bool calls_own_read(std::string_view serializer) {
  return serializer == "KryoSerializableSerializer" || serializer == "ExternalizableSerializer";
}

}  // namespace

const MethodRef* own_method(Classes& classes, Class& type, std::string_view name, std::size_t parameters) {
  for (const Class* each : classes.supertypes(type)) {
    const MethodRef* found = nullptr;
    for (auto at = each->methods.lower_bound(name); at != each->methods.end() && at->first.starts_with(name);
         ++at) {
      const MethodRef& method = at->second.ref;
      const bool is_usual = parameters == 0 ||
                            is_kryo_class(method.parameters.empty() ? "" : method.parameters[0], "Kryo") ||
                            (!method.parameters.empty() && method.parameters[0] == "java.io.ObjectInput");
      if (method.name == name && method.parameters.size() == parameters && is_usual &&
          !at->second.is_static() && !at->second.code.empty() &&
          (parameters != 3 || method.parameters[2] == "java.lang.Class"))
        found = &method;
    }
    if (found != nullptr) return found;
  }
  return nullptr;
}

Reading::Reading(const Plan& its_plan) : plan(its_plan), setup(code_of(plan.recipe()), {}) {
  machine.reading = this;
  has_references = plan.recipe().references;
}

// With a constructor that Kryo would choose; or else with the only one, and arguments that are not known.
Object* Reading::construct(Class& serializer, const Registration& type, bool is_as_kryo_does) {
  const MethodRef* best = nullptr;
  std::size_t constructors = 0;
  const auto rank = [](const MethodRef* method) {
    const std::vector<std::string>& wants = method->parameters;
    const bool takes_kryo = !wants.empty() && is_kryo_class(wants.front(), "Kryo");
    const bool takes_class = !wants.empty() && wants.back() == "java.lang.Class";
    return wants.size() != std::size_t{takes_kryo} + std::size_t{takes_class}
               ? 0
               : 1 + 2 * int{takes_kryo} + int{takes_class};
  };
  for (const auto& [key, method] : serializer.methods) {
    if (method.ref.name != "<init>") continue;
    ++constructors;
    if (best == nullptr || rank(&method.ref) > rank(best)) best = &method.ref;
  }
  if (best == nullptr) return nullptr;
  is_as_kryo_does &= rank(best) > 0;
  Object* reason =
      machine.heap.opaque(concat("only the job's own code can say how its ", serializer.name, " was made"));
  Words arguments;
  for (const std::string& wants : best->parameters) {
    const bool is_subject = wants == "java.lang.Class" && is_as_kryo_does;
    arguments.push_back(Word::of(is_kryo_class(wants, "Kryo") ? setup.kryo
                                 : is_subject
                                     ? machine.heap.mirror(machine.classes.named(boxed_name(type.name)))
                                     : reason));
  }
  Object* made = machine.run({Dispatch::construct, best, std::move(arguments)}).object;
  if (is_as_kryo_does || made->nature != Nature::instance) return made;
  // Setters may have been called, or another constructor.
  std::erase_if(made->fields, [&](const auto& entry) {
    return entry.second.object != setup.kryo && (constructors > 1 || !entry.first->is_final);
  });
  machine.heap.forget(*made, reason);
  return made;
}

Object* Reading::ask_factory(Object& factory, const Registration& type) {
  for (const char* name : {"newSerializer", "makeSerializer"}) {
    if (const MethodRef* make = own_method(machine.classes, *factory.type, name, 2)) {
      Object* mirror = machine.heap.mirror(machine.classes.named(boxed_name(type.name)));
      return machine
          .run({Dispatch::on_receiver, make, {Word::of(&factory), Word::of(setup.kryo), Word::of(mirror)}})
          .object;
    }
  }
  return &factory;
}

Object* Reading::serializer_for(const Registration& type, const SerializerChoice& choice) {
  const SerializerOptions& options = options_of(choice);
  std::string name = options.jvm_class.empty() ? choice.name : options.jvm_class;
  if (name.starts_with("chill.")) name.insert(0, "com.twitter.");
  if (!is_valid_class_name(name)) return nullptr;
  const bool is_alone = reads.empty();
  if (is_alone) machine.budget.restart(record_limits);
  machine.allow_instructions(record_limits.steps);
  machine.heap.begin_lasting();
  Object* made = nullptr;
  if (calls_own_read(catalogue_name(name))) {
    if (machine.classes.named(type.name).has_code()) {
      made = machine.heap.make(Nature::instance,
                               "com.esotericsoftware.kryo.serializers." + catalogue_name(name));
      made->state = SerializerState{catalogue_name(name)};
    }
  } else if (Class& serializer = machine.classes.named(name); serializer.has_code()) {
    if (options.maker != nullptr && options.maker == plan.recipe().code.get())
      made = machine.heap.numbered(options.instance);
    if (serializer.fields.contains("MODULE$") && made == nullptr) {
      if (std::optional<Invocation> first = machine.initialisation(serializer))
        machine.run(std::move(*first));
      made = machine.get_static(serializer.fields.at("MODULE$")).object;
    }
    if (made == nullptr || made->type != &serializer)
      made = construct(serializer, type, options.is_made_by_kryo || options.jvm_class.empty());
    if (made != nullptr) made = ask_factory(*made, type);
  }
  machine.heap.end_lasting();
  return made;
}

Layout Reading::layout_under(Object& serializer, const SerializerChoice& choice) {
  Layout layout;
  layout.shape = Shape::code;
  layout.scheme = FieldScheme::by_code;
  if (accepts_null(serializer, plan)) layout.traits.null_form = NullForm::in_body;
  layout.form.only_for = fingerprint(serializer);
  layout.hand_written = std::make_shared<const SerializerChoice>(choice);
  return layout;
}

const std::shared_ptr<const SerializerChoice>* Reading::choice_of(const Call& call, Object& serializer,
                                                                  const Registration& type, bool as_base) {
  const auto* state = std::any_cast<SerializerState>(&serializer.state);
  const bool is_hand_written =
      !as_base && (serializer.type->has_code() || (state != nullptr && calls_own_read(state->name)));
  given = is_hand_written ? &serializer : nullptr;
  const auto key = std::tuple(&serializer, &type, as_base);
  if (const auto known = choices_.find(key); known != choices_.end()) return known->second;
  SerializerChoice choice{std::string(unknown_serializer)};
  std::string name;
  if (is_hand_written) {
    SerializerOptions options;
    Layout layout = layout_under(serializer, choice);
    layout.is_given = true;
    options.given_layout = std::make_shared<const Layout>(std::move(layout));
    name = options.given_layout->form.only_for;
    choice.options = std::make_shared<const SerializerOptions>(std::move(options));
  } else {
    choice = interp::choice_of(machine, setup.state(), serializer, type.name, true);
    if (choice.name == unknown_serializer || (choice.options && serializer.is_new()))
      call.give_up(serializer.lost);
    name = concat(choice.name, ' ',
                  choice.options ? concat(type.name, ' ', fingerprint(serializer), serializer.number) : "");
  }
  const auto* kept = &plan.keep(name, std::make_shared<const SerializerChoice>(std::move(choice)));
  if (!serializer.is_new()) choices_[key] = kept;
  return kept;
}

void Reading::begin_record() {
  machine.budget.restart(record_limits);
  machine.heap.begin_record();
  input = machine.heap.make(Nature::instance, "com.esotericsoftware.kryo.io.Input");
  input->is_exact = false;
  graph_context = nullptr;
}

void Reading::end_record() {
  machine.heap.end_record();
  input = nullptr;
}

void Reading::allow_work(std::size_t bytes, std::size_t objects) {
  constexpr std::size_t per_byte = 64, per_object = 2048;
  RunLimits& limits = machine.budget.limits();
  limits.steps += per_byte * bytes + per_object * objects;
  limits.memory = std::min(limits.memory + per_byte * bytes + per_object * objects,
                           std::max(plan.recipe().limits.record_bytes, record_limits.memory));
  machine.add_instructions(instructions_per_object * objects);
}

std::optional<Word> Reading::begin(Object& serializer, const Registration& type) {
  reads.push_back({&type, serializer.type, machine.depth()});
  machine.allow_instructions(quiet_instructions);
  const MethodRef*& read = read_methods_[serializer.type];
  if (read == nullptr) read = own_method(machine.classes, *serializer.type, "read", 3);
  if (read == nullptr) {
    read = &machine.method(*serializer.type, "read",
                           "(Lcom.esotericsoftware.kryo.Kryo;Lcom.esotericsoftware.kryo.io.Input;Ljava.lang."
                           "Class;)Ljava.lang.Object;");
  }
  Object* mirror = machine.heap.mirror(machine.classes.named(boxed_name(type.name)));
  return resume(invoke({Dispatch::on_receiver,
                        read,
                        {Word::of(&serializer), Word::of(setup.kryo), Word::of(input), Word::of(mirror)}}));
}

std::optional<Word> Reading::answer(Word value) {
  value.tag = wanted_tag;
  machine.allow_instructions(quiet_instructions + instructions_per_object * machine.heap.parts.size());
  return resume(give(value));
}

Action Reading::ask(const Call& call, const WireCall& wire, Continuation then) {
  wanted = wire;
  wanted_tag = wire.has_value() ? machine.heap.parts.add({&call.method(), machine.call_site()}) : PartTag();
  return {.kind = Action::Kind::pause, .then = std::move(then)};
}

void Reading::require_known_input() const {
  if (const Object* reason = input->lost != nullptr ? input->lost : setup.kryo->lost) {
    throw Error(ErrorKind::unsupported,
                concat("cannot follow the serializer of ", reads.back().type->name, ": ", reason->text),
                describe_or_rewrite);
  }
}

std::optional<Word> Reading::resume(Action action) {
  std::optional<Word> result;
  try {
    result = machine.resume(std::move(action), reads.back().floor);
  } catch (const Error& error) {
    require_known_input();
    const char* advice = error.kind() == ErrorKind::damaged ? check_the_setup : describe_or_rewrite;
    throw Error(error.kind(), concat("in the serializer of ", reads.back().type->name, ", ", error.problem()),
                error.advice().empty() ? advice : error.advice());
  }
  require_known_input();
  return result;
}

}  // namespace kryopp::detail::interp
