#include "interp/models/kryo_state.hpp"

#include <algorithm>
#include <array>

#include "model/class_names.hpp"
#include "plan/default_serializers.hpp"
#include "plan/linker.hpp"
#include "plan/serializer_names.hpp"

namespace kryopp::detail::interp {
namespace {

SerializerChoice with_options(std::string name, SerializerOptions options, bool has_any) {
  return {.name = std::move(name),
          .is_explicit = true,
          .options = has_any ? std::make_shared<const SerializerOptions>(std::move(options)) : nullptr};
}

SerializerChoice unknown_choice(std::string_view jvm_class, SerializerOptions options = {}) {
  options.jvm_class = jvm_class;
  return with_options(std::string(unknown_serializer), std::move(options), true);
}

const ConfigState* known_config(const Object* config) {
  return config->lost == nullptr ? std::any_cast<ConfigState>(&config->state) : nullptr;
}

// The subclass writes as Kryo's serializer does if it overrides nothing that has a part in that.
bool writes_as_its_superclass(const Class& type) {
  constexpr auto harmless = std::to_array<std::string_view>({"<init>", "create", "createCopy", "copy"});
  return type.has_code() && std::ranges::all_of(type.methods, [&](const auto& entry) {
           const Method& method = entry.second;
           return (method.modifiers & (modifier::is_static | modifier::is_private)) != 0 ||
                  std::ranges::count(harmless, method.ref.name) > 0;
         });
}

bool has_string_field(const Plan& plan, const std::string& class_name) {
  return std::ranges::any_of(plan.classes().lineage(class_name), [](const ClassInfo* type) {
    return std::ranges::any_of(type->fields, [](const FieldInfo& field) {
      return field.type == "java.lang.String" && (field.modifiers & modifier::is_static) == 0;
    });
  });
}

// Whatever is in doubt becomes an unknown serializer, so that only the records that hold its class are
// refused.
class Translator {
 public:
  Translator(Machine& machine, const KryoState& kryo)
      : machine_(machine), kryo_(kryo), recipe_(kryo.recipe) {}

  Recipe recipe() {
    const std::size_t earlier = recipe_.calls.size();
    for (const KryoCall& made : kryo_.calls) {
      RegisterCall& call = recipe_.calls.emplace_back(made.call);
      if (made.serializer != nullptr) call.serializer = choice_of(*made.serializer, call.class_name, 0);
    }
    for (const KryoRule& rule : kryo_.rules)
      recipe_.default_rules.push_back({rule.supertype, choice_of(rule), earlier + rule.earlier_calls});
    return recipe_;
  }

  SerializerChoice choice_of(const Object& serializer, std::string_view subject, int depth,
                             bool as_base = false) {
    constexpr int deepest = 8;
    machine_.budget.spend(deepest);
    if (serializer.nature == Nature::opaque) return unknown_choice("a serializer that only the JVM can make");
    const auto* state = std::any_cast<SerializerState>(&serializer.state);
    if (!as_base && serializer.type->has_code() &&
        (state == nullptr || !is_kryos_own(*serializer.type, state->name) || state->name == "Serializer")) {
      SerializerOptions options;
      options.maker = recipe_.code.get();
      options.instance = serializer.number;
      return unknown_choice(serializer.type->name, std::move(options));
    }
    if (state == nullptr || depth > deepest || (state->accepts_null && !as_base) ||
        !is_known_serializer(state->name, recipe_) ||
        (state->subject != nullptr && state->subject->name != subject) ||
        (serializer.lost != nullptr && !is_built_in(state->name)))
      return unknown_choice(serializer.type->name);
    SerializerOptions options = state->options;
    bool has_any = state->has_options;
    if (state->config != nullptr) {
      const ConfigState* config = known_config(state->config);
      if (config == nullptr) return unknown_choice(serializer.type->name);
      options.chunked_encoding = config->options.chunked_encoding;
      options.read_unknown_data = config->options.read_unknown_data;
      has_any |= config->is_changed;
    }
    if (is_field_serializer(state->name) && !state->had_references && recipe_.references) {
      options.bare_strings = true;
      has_any = true;
    }
    // A string that was bound while references were on keeps its binding, which no recipe can say.
    const bool may_bind_string = state->had_references && !recipe_.references && !state->fields.empty();
    if (may_bind_string || !add_bindings(*state, options, depth))
      return unknown_choice(serializer.type->name);
    return with_options(state->name, std::move(options), has_any);
  }

 private:
  bool is_built_in(std::string_view name) const {
    return std::ranges::count(recipe_.dialect->built_in_classes, name, &DefaultSerializer::serializer) > 0;
  }

  bool is_kryos_own(Class& type, std::string_view name) {
    for (Class* each : machine_.classes.lineage(type)) {
      if (each->is_library) return true;
      if (!writes_as_its_superclass(*each)) return false;
      const auto creates = [](const auto& entry) { return entry.second.ref.name == "create"; };
      if (is_field_serializer(name) && std::ranges::any_of(each->methods, creates))
        recipe_.instantiator = Instantiator::unknown;
    }
    return false;
  }

  bool add_bindings(const SerializerState& state, SerializerOptions& options, int depth) {
    const auto settled = [&](const LiveBinding& live) {
      Binding binding = live.binding;
      if (live.serializer != nullptr)
        binding.serializer = choice_of(*live.serializer, binding.class_name, depth + 1);
      return binding;
    };
    for (const auto& [name, live] : state.fields) options.fields[name] = settled(live);
    for (const auto& [role, live] : state.items) {
      // Kryo asks for the class of items only if it has their serializer, and cannot read them without it.
      if (live.serializer != nullptr && live.binding.class_name.empty()) return false;
      Binding& binding = (role == "element" ? options.elements
                          : role == "key"   ? options.keys
                                            : options.values)
                             .emplace(settled(live));
      if (live.serializer == nullptr) binding.class_name.clear();
    }
    return true;
  }

  SerializerChoice choice_of(const KryoRule& rule) {
    const FactoryState& factory = rule.factory;
    if (factory.instance != nullptr) {
      // One that was made for a class would write only that class's part of a subclass.
      const ClassInfo* info = rule.supertype.empty() ? nullptr : machine_.classes.named(rule.supertype).info;
      return choice_of(*factory.instance,
                       info != nullptr && (info->modifiers & modifier::is_final) != 0 ? rule.supertype : "",
                       0);
    }
    if (factory.config != nullptr) {
      const ConfigState* config = known_config(factory.config);
      return config != nullptr ? with_options(factory.name, config->options, config->is_changed)
                               : unknown_choice(factory.name);
    }
    const std::string name = catalogue_name(factory.serializer_class->name);
    if (!factory.serializer_class->is_library || !is_known_serializer(name, recipe_) ||
        factory.serializer_class->name.ends_with("Factory")) {
      SerializerOptions options;
      options.is_made_by_kryo = true;
      return unknown_choice(factory.serializer_class->name, std::move(options));
    }
    const ConfigState& config = usual_config(kryo_, name);
    return with_options(name, config.options, is_field_serializer(name) && config.is_changed);
  }

  Machine& machine_;
  const KryoState& kryo_;
  Recipe recipe_;
};

// A default serializer keeps what it was given when its class was registered. Where the recipe's last
// settings would give it something else, the call has to name it.
void pin_default(const Plan& plan, const KryoState& kryo, const KryoCall& made, Recipe& recipe) {
  const Registration& type = plan.registration(made.call.class_name);
  const bool lacks_marks = !made.had_references && recipe.references;
  const bool is_configured =
      usual_config(kryo, "").is_changed || usual_config(kryo, "TaggedFieldSerializer").is_changed;
  if ((!lacks_marks && !is_configured) || is_array(type.name) || type.serializer.is_explicit) return;
  SerializerChoice choice = unknown_choice("a default serializer that depends on a missing class");
  try {
    choice = default_choice(plan, made);
    if (!is_field_serializer(choice.name) || (!is_configured && !has_string_field(plan, type.name))) return;
    SerializerOptions options = options_of(choice);
    if (lacks_marks) options.bare_strings = true;
    choice = with_options(choice.name, std::move(options), true);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::unknown_class) throw;
    if (!type.serializer.name.empty() && !is_field_serializer(type.serializer.name)) return;
  }
  recipe.calls.push_back({.class_name = type.name, .serializer = std::move(choice), .replaces = true});
}

}  // namespace

KryoState& begin_kryo(Machine& machine, Object& kryo) {
  const Recipe& recipe = *machine.world.recipe;
  machine.budget.allocate(sizeof(RegisterCall) * 2 *
                          (recipe.framework.calls_after.size() + recipe.calls.size()));
  KryoState& state =
      kryo.state.emplace<KryoState>(KryoState{recipe, recipe.references, recipe.registration_required});
  for (Object** config : {&state.field_config, &state.tagged_config}) {
    *config = machine.heap.make(
        Nature::instance, "com.esotericsoftware.kryo.serializers.FieldSerializerConfig", {Word::of(&kryo)});
    (*config)->state = ConfigState();
    (*config)->is_exact = false;
  }
  machine.kryos.push_back(&kryo);
  return state;
}

const ConfigState& usual_config(const KryoState& kryo, std::string_view serializer) {
  static const ConfigState none;
  const auto* config = std::any_cast<ConfigState>(
      &(serializer == "TaggedFieldSerializer" ? kryo.tagged_config : kryo.field_config)->state);
  return config != nullptr ? *config : none;
}

KryoCall call_now(const KryoState& kryo, RegisterCall call, Object* serializer) {
  return {std::move(call), serializer, kryo.recipe.references, usual_config(kryo, ""),
          usual_config(kryo, "TaggedFieldSerializer")};
}

SerializerChoice default_choice(const Plan& plan, const KryoCall& made_by) {
  SerializerChoice choice = chosen_serializer(plan, plan.registration(made_by.call.class_name));
  if (!is_field_serializer(choice.name)) return choice;
  const ConfigState& config =
      choice.name == "TaggedFieldSerializer" ? made_by.tagged_config : made_by.field_config;
  const bool has_own_config = plan.dialect().reads_generics;
  SerializerOptions options = has_own_config ? options_of(choice) : config.options;
  const bool writes_synthetic = plan.recipe().framework.knows_scala && !choice.is_explicit;
  if (writes_synthetic) options.ignore_synthetic_fields = false;
  return with_options(choice.name, std::move(options),
                      writes_synthetic || config.is_changed || choice.options);
}

Recipe recipe_so_far(Machine& machine, const KryoState& kryo) {
  constexpr std::size_t call_cost = 16;
  machine.budget.spend(call_cost * (kryo.calls.size() + kryo.rules.size() + kryo.recipe.calls.size() +
                                    kryo.recipe.framework.calls_after.size() + call_cost));
  return Translator(machine, kryo).recipe();
}

SerializerChoice choice_of(Machine& machine, const KryoState& kryo, const Object& serializer,
                           std::string_view subject, bool as_base) {
  return Translator(machine, kryo).choice_of(serializer, subject, 0, as_base);
}

Plan plan_so_far(Machine& machine, const KryoState& kryo) {
  Recipe recipe = recipe_so_far(machine, kryo);
  recipe.framework.calls_after.clear();
  recipe.framework.late_defaults.clear();
  return Plan(std::move(recipe));
}

Recipe final_recipe(Machine& machine, const KryoState& kryo) {
  Recipe recipe = recipe_so_far(machine, kryo);
  const Plan plan(recipe);
  std::set<std::string> seen;
  const auto pin = [&](const KryoCall& made) {
    if (!made.call.replaces && seen.insert(made.call.class_name).second)
      pin_default(plan, kryo, made, recipe);
  };
  for (const RegisterCall& call : recipe.framework.calls_before) {
    if (!kryo.began_with_references) pin({call, nullptr, false});
  }
  for (const RegisterCall& call : kryo.recipe.calls) pin({call, nullptr, kryo.began_with_references});
  for (const KryoCall& made : kryo.calls) pin(made);

  for (const auto& [name, serializer] : kryo.defaults) {
    const auto* state = std::any_cast<SerializerState>(&serializer->state);
    const bool is_changed =
        state == nullptr || state->is_changed ||
        (serializer->lost != nullptr && !is_primitive_name(name) && name != "java.lang.String");
    if (!is_changed) continue;
    if (kryo.implicit.contains(name))
      throw Unknown{concat("changes the serializer of ", name, ", which has no id")};
    recipe.calls.push_back({.class_name = name,
                            .serializer = Translator(machine, kryo).choice_of(*serializer, name, 0),
                            .replaces = true});
  }
  for (const std::string& name : kryo.implicit) {
    const std::string usual = chosen_serializer(plan_so_far(machine, kryo), plan.registration(name)).name;
    if (plan.find_registered(name) != nullptr ||
        chosen_serializer(plan, plan.registration(name)).name != usual)
      throw Unknown{
          concat("asks for the serializer of ", name, " before it is registered, so that it never is")};
  }
  const bool has_last_resort = std::ranges::count(kryo.rules, "", &KryoRule::supertype) > 0;
  const ConfigState& config = usual_config(kryo, "");
  if ((config.is_changed || usual_config(kryo, "TaggedFieldSerializer").is_changed) && !has_last_resort)
    recipe.default_rules.push_back(
        {"", with_options("FieldSerializer", config.options, true), recipe.calls.size()});
  return recipe;
}

}  // namespace kryopp::detail::interp
