// The methods of Kryo 4 and 5 that set it up.

#include <algorithm>
#include <array>
#include <ranges>

#include "interp/models/kryo_state.hpp"
#include "model/class_names.hpp"
#include "plan/annotations.hpp"
#include "plan/default_serializers.hpp"
#include "plan/serializer_names.hpp"

namespace kryopp::detail::interp {
namespace {

KryoState& kryo_of(const Call& call) { return state_of<KryoState>(call, 0); }

// A registration, a class resolver and a context have their Kryo as their first item.
Call on_owner(const Call& call, const char* name, const char* descriptor, Words arguments) {
  const Words& items = call.object(0, Nature::instance).items;
  if (items.empty() || items[0].object == nullptr) call.give_up();
  arguments.insert(arguments.begin(), items[0]);
  return {call.machine(),
          {Dispatch::exact, &call.machine().method(*items[0].object->type, name, descriptor),
           std::move(arguments)}};
}

Call on_owner(const Call& call) { return on_owner(call, "getRegistration", "()V", {}); }

Action give_part(const Call& call, std::string text = {}) {
  Object* part = call.heap().make(Nature::instance, call.method().result, {call[0]});
  part->text = std::move(text);
  part->is_exact = false;
  return give(part);
}

bool is_kryos(const Object& object, std::initializer_list<std::string_view> models) {
  return object.is_exact && std::ranges::count(models, object.type->model_name) > 0;
}

void require_usual_references(const Call& call, std::size_t index) {
  if (!is_kryos(call.object(index),
                {"kryo.MapReferenceResolver", "kryo.ListReferenceResolver", "kryo.HashMapReferenceResolver"}))
    throw Unknown{concat("tracks references with ", call.object(index).type->name)};
}

// A subclass may add methods, but not change how classes and serializers are found.
void require_usual_kryo(const Call& call, Recipe& recipe) {
  constexpr std::array hooks{"getRegistration", "getSerializer", "getDefault", "newDefault", "getNext",
                             "write",           "isFinal",       "isClosure",  "reset"};
  for (const Class* type : call.machine().classes.lineage(*call.object(0).type)) {
    for (const auto& entry : type->methods) {
      const std::string& name = entry.second.ref.name;
      if (std::ranges::any_of(hooks, [&name](const char* hook) { return name.starts_with(hook); }))
        throw Unknown{concat("makes a subclass of Kryo that has its own ", name)};
      if (name.starts_with("newInstan")) recipe.instantiator = Instantiator::unknown;
    }
  }
}

Action construct_kryo(const Call& call) {
  if (call.machine().world.recipe == nullptr) call.give_up();
  KryoState& kryo = begin_kryo(call.machine(), call.object(0, Nature::instance));
  const Dialect& dialect = *kryo.recipe.dialect;
  if (call.method().owner->name.find("kryo5.") != std::string::npos && &dialect != &kryo5_dialect)
    throw Unknown{"makes a Kryo 5, but the setup is of Kryo 4"};
  require_usual_kryo(call, kryo.recipe);
  if (call.size() > 2 && !is_kryos(call.object(1), {"kryo.DefaultClassResolver"}))
    throw Unknown{concat("writes classes with ", call.object(1).type->name)};
  const std::size_t resolver = std::min<std::size_t>(call.size() - 1, 2);
  if (resolver > 0 && call[resolver].object != nullptr) require_usual_references(call, resolver);
  kryo.began_with_references = kryo.recipe.references =
      resolver == 0 ? dialect.references_by_default : call[resolver].object != nullptr;
  kryo.requires_registration = dialect.requires_registration_by_default;
  return give();
}

Action add_call(const Call& call, const std::string& class_name, Object* serializer,
                std::optional<std::int32_t> id) {
  KryoState& kryo = kryo_of(call);
  if (id && (*id < 0 || *id > highest_id))
    return call.machine().raise_new("java.lang.IllegalArgumentException", "the id is out of range");
  call.machine().budget.allocate(2 * sizeof(KryoCall) + class_name.size());
  kryo.calls.push_back(
      call_now(kryo, {.class_name = class_name, .id = id, .replaces = serializer != nullptr}, serializer));
  if (serializer != nullptr) kryo.defaults.erase(std::string(unboxed_name(class_name)));
  call.machine().budget.spend(kryo.rules.size());
  for (const KryoRule& rule : kryo.rules) {
    auto* config =
        rule.factory.config != nullptr ? std::any_cast<ConfigState>(&rule.factory.config->state) : nullptr;
    if (config != nullptr && serializer == nullptr) config->is_in_use = true;
  }
  return call.returns("void") ? give() : give_part(call, class_name);
}

// The constructor of a default serializer that is the application's, if it takes the Kryo and so could change
// it.
const MethodRef* default_constructor(const Call& call, Class& type) {
  Classes& classes = call.machine().classes;
  const KryoState& kryo = kryo_of(call);
  const auto is_own = [](const KryoRule& rule) {
    return rule.factory.serializer_class != nullptr && rule.factory.serializer_class->has_code();
  };
  if (type.info == nullptr || (!annotated_serializer(*type.info) && std::ranges::none_of(kryo.rules, is_own)))
    return nullptr;
  const Plan plan = plan_so_far(call.machine(), kryo);
  if (plan.find_registered(type.name) != nullptr || classes.lineage(type).back()->info == nullptr)
    return nullptr;
  const SerializerChoice choice = chosen_serializer(plan, plan.registration(type.name));
  const std::string& name = choice.name == unknown_serializer ? options_of(choice).jvm_class : choice.name;
  const MethodRef* found = nullptr;
  if (!is_valid_class_name(name)) return nullptr;
  for (const auto& [key, method] : classes.named(name).methods) {
    const std::vector<std::string>& parameters = method.ref.parameters;
    const bool fits =
        method.ref.name == "<init>" && !parameters.empty() && is_kryo_class(parameters[0], "Kryo") &&
        (parameters.size() == 1 || (parameters.size() == 2 && parameters[1] == "java.lang.Class"));
    if (fits && (found == nullptr || parameters.size() == 2)) found = &method.ref;
  }
  return found;
}

Action register_class(const Call& call) {
  if (call.size() == 2 && call.type(1) != "java.lang.Class") {
    const Words& parts = call.object(1, Nature::instance).items;
    if (parts.size() != 3) call.give_up();
    const MethodRef& spelled_out =
        call.machine().method(*call.method().owner, "register", "(Ljava/lang/Class;Ljava/lang/Object;I)V");
    return invoke({Dispatch::exact, &spelled_out, {call[0], parts[0], parts[1], parts[2]}},
                  [call](Word /*none*/) { return give(call[1]); });
  }
  Class& type = call.denoted(1);
  const bool has_id = call.type(call.size() - 1) == "int";
  const std::optional<std::int32_t> id =
      has_id ? std::optional(static_cast<std::int32_t>(call.integer(call.size() - 1))) : std::nullopt;
  const auto add = [call, &type, id](Word serializer) {
    return add_call(call, type.name, serializer.object, id);
  };
  if (call.size() > (has_id ? 3 : 2)) {
    if (call[2].object == nullptr) call.give_up();
    return add(call[2]);
  }
  const MethodRef* constructor = default_constructor(call, type);
  if (constructor == nullptr) return add({});
  Words arguments{call[0], call[1]};
  arguments.resize(constructor->parameters.size());
  return invoke({Dispatch::construct, constructor, std::move(arguments)}, add);
}

Action add_rule(const Call& call) {
  const std::size_t last = call.size() - 1;
  if (call[last].object == nullptr) call.give_up();
  Object& given = *call[last].object;
  FactoryState factory{.instance = &given};
  if (given.nature == Nature::mirror) {
    factory = {.serializer_class = given.denoted};
  } else if (const auto* known = std::any_cast<FactoryState>(&given.state);
             known != nullptr && given.type->is_library && given.lost == nullptr) {
    factory = *known;
  }
  call.machine().budget.allocate(2 * sizeof(KryoRule));
  KryoState& kryo = kryo_of(call);
  kryo.rules.push_back({last > 1 ? call.denoted(1).name : "", std::move(factory), kryo.calls.size()});
  return give();
}

Action next_id(const Call& call) {
  const Plan plan = plan_so_far(call.machine(), kryo_of(call));
  std::int32_t id = 0;
  while (plan.find_by_id(id) != nullptr) ++id;
  return give_integer(id);
}

Object* new_default(const Call& call, const Plan& plan, const KryoCall& made_by) {
  Class& type = call.machine().classes.named(made_by.call.class_name);
  const bool is_known = is_array(type.name) || is_primitive_name(type.name) ||
                        call.machine().classes.lineage(type).back()->info != nullptr;
  if (!is_known)
    throw Unknown{concat("asks for the serializer of ", type.name, ", which is not on the classpath")};
  const SerializerChoice choice = default_choice(plan, made_by);
  // A copy of one that serves several classes would not pass changes on.
  for (const KryoRule& rule : kryo_of(call).rules) {
    const auto* shared = rule.factory.instance != nullptr
                             ? std::any_cast<SerializerState>(&rule.factory.instance->state)
                             : nullptr;
    if (shared != nullptr && shared->name == choice.name) call.give_up();
  }
  const bool is_of_kryo = choice.name.find('.') == std::string::npos && choice.name != unknown_serializer;
  if (!is_of_kryo) return call.give_opaque().value.object;
  const std::string& kryo_class = call.method().result;
  Object* made = call.heap().make(Nature::instance,
                                  concat(kryo_class.substr(0, kryo_class.rfind('.') + 1), "serializers.",
                                         choice.name.substr(0, choice.name.find(' '))));
  made->is_exact = false;
  made->state = SerializerState{.name = choice.name,
                                .subject = is_field_serializer(choice.name) ? &type : nullptr,
                                .kryo = call[0].object,
                                .had_references = made_by.had_references,
                                .options = options_of(choice),
                                .has_options = choice.options != nullptr};
  return made;
}

// Nothing if Kryo would throw.
std::optional<std::string> registered_name(const Call& call, const Plan& plan) {
  KryoState& kryo = kryo_of(call);
  std::string name(unboxed_name(call.denoted(1).name));
  if (plan.find_registered(name) != nullptr) return name;
  if (kryo.requires_registration) return std::nullopt;
  kryo.implicit.insert(name);
  return name;
}

Action not_registered(const Call& call) {
  return call.machine().raise_new("java.lang.IllegalArgumentException",
                                  "Class is not registered: " + call.denoted(1).name);
}

Action get_serializer(const Call& call) {
  KryoState& kryo = kryo_of(call);
  const Plan plan = plan_so_far(call.machine(), kryo);
  const std::optional<std::string> name = registered_name(call, plan);
  if (!name) return not_registered(call);
  KryoCall made_by = call_now(kryo, {*name});
  if (!kryo.implicit.contains(*name)) made_by = {{*name}, nullptr, kryo.began_with_references};
  const auto is_of_class = [&name](const RegisterCall& earlier) { return earlier.class_name == *name; };
  const bool is_earlier = std::ranges::any_of(kryo.recipe.calls, is_of_class) ||
                          std::ranges::any_of(kryo.recipe.framework.calls_before, is_of_class);
  for (const KryoCall& made : kryo.calls | std::views::reverse) {
    if (unboxed_name(made.call.class_name) != *name) continue;
    if (made.serializer != nullptr) return give(made.serializer);
    if (!is_earlier) made_by = made;
  }
  if (!kryo.defaults.contains(*name)) kryo.defaults[*name] = new_default(call, plan, made_by);
  return give(kryo.defaults.at(*name));
}

Action get_default_serializer(const Call& call) {
  const KryoState& kryo = kryo_of(call);
  Recipe recipe = plan_so_far(call.machine(), kryo).recipe();
  recipe.calls.clear();
  recipe.framework.calls_before.clear();
  return give(new_default(call, Plan(std::move(recipe)), call_now(kryo, {call.denoted(1).name})));
}

Action get_registration(const Call& call) {
  const Plan plan = plan_so_far(call.machine(), kryo_of(call));
  if (call.type(1) == "int") {
    const Registration* found = plan.find_by_id(static_cast<std::int32_t>(call.integer(1)));
    return found != nullptr ? give_part(call, found->name) : give();
  }
  const std::optional<std::string> name = registered_name(call, plan);
  return name ? give_part(call, *name) : not_registered(call);
}

// Unlike Kryo, its class resolver has null for a class that is not registered.
Action look_up_registration(const Call& call) {
  const Call on_kryo = on_owner(call, "getRegistration", call.method().descriptor.c_str(), call.from(1));
  const KryoState& kryo = kryo_of(on_kryo);
  const bool is_unknown = call.type(1) != "int" && !kryo.implicit.contains(call.denoted(1).name) &&
                          plan_so_far(call.machine(), kryo).find_registered(call.denoted(1).name) == nullptr;
  return is_unknown ? give() : get_registration(on_kryo);
}

Word registered_class(const Call& call) {
  if (call.object(0).text.empty()) call.give_up();
  return Word::of(
      call.heap().mirror(call.machine().classes.named(unboxed_name(call.object(0, Nature::instance).text))));
}

Action registration_id(const Call& call) {
  const Plan plan = plan_so_far(call.machine(), kryo_of(on_owner(call)));
  const Registration* found = plan.find_registered(call.object(0).text);
  return give_integer(found != nullptr ? std::int64_t{found->wire_class} - first_class_id : -1);
}

Action set_instantiator(const Call& call) {
  Recipe& recipe = kryo_of(call).recipe;
  // chill's Kryo tries the constructor first, whatever it is told.
  if (recipe.framework.knows_scala) return give();
  const Object* strategy = call[1].object;
  const auto is = [strategy](std::string_view model) {
    return strategy != nullptr && strategy->type->model_name == model;
  };
  recipe.instantiator = is("kryo.DefaultInstantiatorStrategy") ? Instantiator::constructor
                        : is("kryo.StdInstantiatorStrategy")   ? Instantiator::no_constructor
                                                               : Instantiator::unknown;
  return give();
}

// A key switches on the fields that are `@Optional` for it, in the serializers that are made afterwards.
Action put_in_context(const Call& call) {
  KryoState& kryo = kryo_of(on_owner(call));
  for (const KryoCall& made : kryo.calls) {
    for (const Class* type :
         call.machine().classes.lineage(call.machine().classes.named(made.call.class_name))) {
      const auto is_optional = [](const FieldInfo& field) {
        return find_kryo_annotation(field.annotations, "Optional") != nullptr;
      };
      if (type->info != nullptr && std::ranges::any_of(type->info->fields, is_optional)) call.give_up();
    }
  }
  if (call.object(1).nature == Nature::string) {
    call.machine().budget.allocate(2 * (sizeof(std::string) + call.text(1).size()));
    kryo.recipe.context.push_back(call.text(1));
  }
  return call.give_opaque();
}

constexpr auto kryo_rows = std::to_array<ModelRow>({
    {"kryo.Kryo", "<init>", construct_kryo},
    {"kryo.Kryo", "register", register_class},
    {"kryo.Kryo", "addDefaultSerializer setDefaultSerializer", add_rule},
    {"kryo.Kryo", "getNextRegistrationId", next_id},
    {"kryo.Kryo", "getSerializer", get_serializer},
    {"kryo.Kryo", "getDefaultSerializer", get_default_serializer},
    {"kryo.Kryo", "getRegistration", get_registration},
    {"kryo.Kryo", "setReferences",
     [](const Call& call) {
       return give_truth(std::exchange(kryo_of(call).recipe.references, call.flag(1)));
     }},
    {"kryo.Kryo", "getReferences",
     [](const Call& call) { return give_truth(kryo_of(call).recipe.references); }},
    {"kryo.Kryo", "setReferenceResolver",
     [](const Call& call) {
       require_usual_references(call, 1);
       kryo_of(call).recipe.references = true;
       return give();
     }},
    {"kryo.Kryo", "setRegistrationRequired",
     [](const Call& call) {
       kryo_of(call).requires_registration = kryo_of(call).recipe.registration_required = call.flag(1);
       return give();
     }},
    {"kryo.Kryo", "isRegistrationRequired",
     [](const Call& call) { return give_truth(kryo_of(call).requires_registration); }},
    {"kryo.Kryo", "setAutoReset",
     [](const Call& call) {
       kryo_of(call).recipe.auto_reset = call.flag(1);
       return give();
     }},
    {"kryo.Kryo", "setOptimizedGenerics",
     [](const Call& call) {
       kryo_of(call).recipe.optimized_generics = call.flag(1);
       return give();
     }},
    {"kryo.Kryo", "setInstantiatorStrategy", set_instantiator},
    {"kryo.Kryo", "getInstantiatorStrategy",
     [](const Call& call) {
       if (kryo_of(call).recipe.instantiator != Instantiator::constructor) call.give_up();
       return give(
           call.heap().make(Nature::instance, "com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy"));
     }},
    {"kryo.Kryo", "getFieldSerializerConfig",
     [](const Call& call) { return give(kryo_of(call).field_config); }},
    {"kryo.Kryo", "getTaggedFieldSerializerConfig",
     [](const Call& call) { return give(kryo_of(call).tagged_config); }},
    {"kryo.Kryo", "getClassResolver getContext", [](const Call& call) { return give_part(call); }},
    // None of these changes the bytes.
    {"kryo.Kryo",
     "setClassLoader setWarnUnregisteredClasses setCopyReferences setMaxDepth setAsmEnabled reset",
     do_nothing},
    {"kryo.Pool kryo.DefaultClassResolver kryo.MapReferenceResolver kryo.ListReferenceResolver "
     "kryo.HashMapReferenceResolver kryo.DefaultStreamFactory kryo.StdInstantiatorStrategy "
     "kryo.SerializingInstantiatorStrategy kryo.DefaultInstantiatorStrategy",
     "<init> setFallbackInstantiatorStrategy", do_nothing},

    {"kryo.ClassResolver", "getRegistration", look_up_registration},
    {"kryo.ObjectMap", "put", put_in_context},
    {"kryo.Registration", "<init>",
     [](const Call& call) {
       call.object(0, Nature::instance).items = call.from(1);
       return give();
     }},
    {"kryo.Registration", "getId", registration_id},
    {"kryo.Registration", "getType", [](const Call& call) { return give(registered_class(call)); }},
    {"kryo.Registration", "getSerializer",
     [](const Call& call) {
       const std::string descriptor = concat("(Ljava/lang/Class;)L", call.method().result, ';');
       return get_serializer(on_owner(call, "getSerializer", descriptor.c_str(), {registered_class(call)}));
     }},
    {"kryo.Registration", "setSerializer",
     [](const Call& call) {
       return add_call(on_owner(call), call.object(0).text, &call.object(1), std::nullopt);
     }},
    {"kryo.Registration", "setInstantiator",
     [](const Call& call) {
       kryo_of(on_owner(call)).recipe.instantiator = Instantiator::unknown;
       return give();
     }},
});

}  // namespace

std::span<const ModelRow> kryo_models() { return kryo_rows; }

}  // namespace kryopp::detail::interp
