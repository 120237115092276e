// Kryo's serializers, with their configs and factories. A call that is not here loses the serializer, and
// then only the records that hold its class are refused.

#include <algorithm>
#include <array>

#include "interp/models/kryo_state.hpp"
#include "plan/serializer_names.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::interp {
namespace {

struct CachedField {
  Object* serializer;
  std::string name;
  std::size_t rebuilds;
};

// What the state points to must be lost with its object.
void hold(const Call& call, Object* part) {
  call.heap().will_change(call.object(0), 1);
  call.object(0).items.push_back(Word::of(part));
}

SerializerState& changed(const Call& call) {
  auto& state = state_of<SerializerState>(call, 0);
  state.is_changed = state.has_options = true;
  return state;
}

Object* new_config(const Call& call, ConfigState state = {}) {
  Object* config =
      call.heap().make(Nature::instance, "com.esotericsoftware.kryo.serializers.FieldSerializerConfig");
  config->is_exact = false;
  config->state = std::move(state);
  return config;
}

// Kryo 4's CollectionSerializer(elementClass, serializer, elementsCanBeNull).
void bind_in_constructor(const Call& call, SerializerState& state) {
  LiveBinding& live = state.items["element"] = {{call.denoted(1).name}, call[2].object};
  if (call.size() > 3) live.binding.can_be_null = call.flag(3);
  state.has_options = true;
  hold(call, live.serializer);
}

Action construct_serializer(const Call& call) {
  Object& self = call.object(0);
  if (self.nature != Nature::instance) call.give_up();
  call.machine().budget.allocate(sizeof(SerializerState));
  const std::string& base = call.method().owner->name;
  const bool is_abstract = base.ends_with(".Serializer") || base.ends_with(".ImmutableSerializer");
  SerializerState state{is_abstract ? "Serializer" : catalogue_name(base)};
  for (std::size_t i = 1; i < call.size(); ++i) {
    if (is_kryo_class(call.type(i), "Kryo")) state.kryo = &call.object(i);
    if (call.type(i) == "java.lang.Class" && state.name != "CollectionSerializer")
      state.subject = &call.denoted(i);
    if (call.type(i).ends_with("Config")) state.config = &call.object(i);
  }
  if (state.name == "Serializer" && call.size() > 1) state.accepts_null = call.flag(1);
  if (state.name == "CollectionSerializer" && call.size() > 1) bind_in_constructor(call, state);
  if (is_field_serializer(state.name)) {
    const auto& kryo = state_of<KryoState>(call, 1);
    const ConfigState& config = state.config != nullptr ? state_of<ConfigState>(call, call.size() - 1)
                                                        : usual_config(kryo, state.name);
    state.options = config.options;
    state.has_options = config.is_changed;
    state.had_references = kryo.recipe.references;
    hold(call, state.config);
  }
  self.state = std::move(state);
  return give();
}

// The fields are found anew, so that all that was said of one is gone.
void rebuild(const Call& call, SerializerState& state) {
  // Kryo 4 then fails to remove them again.
  if (!state.options.removed_fields.empty() && call.method().name != "updateFields") call.give_up();
  state.fields.clear();
  ++state.rebuilds;
  const auto* kryo = state.kryo != nullptr ? std::any_cast<KryoState>(&state.kryo->state) : nullptr;
  if (kryo != nullptr) state.had_references = kryo->recipe.references;
}

struct Switch {
  std::string_view setter;
  std::optional<bool> SerializerOptions::* option;
  bool rebuilds = false;
};

constexpr std::array switches{
    Switch{"setFieldsCanBeNull", &SerializerOptions::fields_can_be_null, true},
    Switch{"setFixedFieldTypes", &SerializerOptions::fixed_field_types, true},
    Switch{"setIgnoreSyntheticFields", &SerializerOptions::ignore_synthetic_fields, true},
    Switch{"setSerializeTransient", &SerializerOptions::serialize_transient},
    Switch{"setExtendedFieldNames", &SerializerOptions::extended_field_names},
    Switch{"setCachedFieldNameStrategy", &SerializerOptions::extended_field_names},
    Switch{"setVariableLengthEncoding", &SerializerOptions::variable_length_encoding},
    Switch{"setChunkedEncoding", &SerializerOptions::chunked_encoding},
    Switch{"setReadUnknownFieldData", &SerializerOptions::read_unknown_data},
    Switch{"setReadUnknownTagData", &SerializerOptions::read_unknown_data},
    Switch{"setSkipUnknownTags", &SerializerOptions::skip_unknown_tags},
};

Action set_switch(const Call& call) {
  const Switch& found = *std::ranges::find(switches, call.method().name, &Switch::setter);
  const bool is_strategy = call.type(1) != "boolean";
  if (is_strategy && call.object(1).text.empty()) call.give_up();
  const bool value = is_strategy ? call.object(1).text == "EXTENDED" : call.flag(1);
  if (call.object(0).state.type() == typeid(SerializerState)) {
    SerializerState& state = changed(call);
    state.options.*found.option = value;
    if (found.rebuilds) rebuild(call, state);
    return give();
  }
  auto& config = state_of<ConfigState>(call, 0);
  if (config.is_in_use) call.give_up();
  config.options.*found.option = value;
  config.is_changed = true;
  return give();
}

template <std::int64_t Usual>
Action keep_usual(const Call& call) {
  if (call.integer(1) != Usual) call.give_up();
  return give();
}

// A recipe has one setting for all serializers, so it must come before the first of the application's is
// made.
Action set_generics_of_kryo4(const Call& call) {
  const Words& owner = call.object(0, Nature::instance).items;
  auto* kryo = owner.empty() || owner[0].object == nullptr
                   ? nullptr
                   : std::any_cast<KryoState>(&owner[0].object->state);
  if (kryo == nullptr) call.give_up();
  if (call.flag(1) == kryo->recipe.optimized_generics.value_or(false)) return give();
  if (kryo->field_config != call[0].object || !kryo->calls.empty() || !kryo->recipe.calls.empty())
    call.give_up();
  kryo->recipe.optimized_generics = call.flag(1);
  return give();
}

Action config_of_serializer(const Call& call) {
  SerializerState& state = changed(call);
  if (state.config == nullptr) {
    state.config = new_config(call, {state.options, true});
    hold(call, state.config);
  }
  return give(state.config);
}

Action update_fields(const Call& call) {
  SerializerState& state = changed(call);
  rebuild(call, state);
  const auto* config = state.config != nullptr ? std::any_cast<ConfigState>(&state.config->state) : nullptr;
  if (config == nullptr) return give();
  std::vector<std::string> removed = std::move(state.options.removed_fields);
  state.options = config->options;
  state.options.removed_fields = std::move(removed);
  return give();
}

Action get_field(const Call& call) {
  Object* field = call.heap().make(Nature::instance, call.method().result, {call[0]});
  field->is_exact = false;
  field->state = CachedField{&call.object(0), call.text(1), state_of<SerializerState>(call, 0).rebuilds};
  return give(field);
}

Action remove_field(const Call& call) {
  const std::string& name =
      call.type(1) == "java.lang.String" ? call.text(1) : state_of<CachedField>(call, 1).name;
  call.machine().budget.allocate(2 * (sizeof(std::string) + name.size()));
  changed(call).options.removed_fields.push_back(name);
  return give();
}

// The setters of a field and of a container's items have the same endings.
void bind(const Call& call, LiveBinding& live) {
  const std::string& setter = call.method().name;
  if (setter.ends_with("CanBeNull")) {
    live.binding.can_be_null = call.flag(1);
  } else if (setter.ends_with("Encoding")) {
    live.binding.variable_length_encoding = call.flag(1);
  } else if (setter.ends_with("Class")) {
    live.binding.class_name = call[1].object != nullptr ? call.denoted(1).name : "";
  }
  if (call.type(call.size() - 1).ends_with("Serializer")) live.serializer = call.last().object;
}

Action bind_items(const Call& call) {
  const std::string& setter = call.method().name;
  bind(call, changed(call).items[setter.starts_with("setElement") ? "element"
                                 : setter.starts_with("setKey")   ? "key"
                                                                  : "value"]);
  hold(call, call.last().object);
  return give();
}

Action bind_field(const Call& call) {
  const auto& field = state_of<CachedField>(call, 0);
  const Call on_serializer(call.machine(),
                           {Dispatch::exact, &call.method(), {Word::of(field.serializer), call[1]}});
  SerializerState& state = changed(on_serializer);
  if (state.rebuilds != field.rebuilds) return give();
  call.machine().budget.allocate(sizeof(LiveBinding) + field.name.size());
  LiveBinding& live = state.fields[field.name];
  if (call.method().shape == "setClass(L)") live.serializer = nullptr;
  bind(call, live);
  hold(on_serializer, live.serializer);
  return give();
}

Action construct_factory(const Call& call) {
  Object& self = call.object(0, Nature::instance);
  const std::string& name = call.method().owner->name;
  FactoryState state;
  if (name.ends_with("FieldSerializerFactory")) {
    state = {.config = call.size() > 1 ? &call.object(1) : new_config(call), .name = catalogue_name(name)};
  } else if (name.ends_with("ReflectionSerializerFactory")) {
    state.serializer_class = &call.denoted(1);
  } else if (call.size() > 1) {
    state.instance = &call.object(1);
  } else {
    return give();
  }
  hold(call, state.config != nullptr ? state.config : state.instance);
  self.state = std::move(state);
  return give();
}

constexpr auto serializer_rows = std::to_array<ModelRow>({
    {"kryo.Serializer", "<init>", construct_serializer},
    {"kryo.Serializer kryo.Config",
     "setFieldsCanBeNull setFixedFieldTypes setIgnoreSyntheticFields setSerializeTransient "
     "setExtendedFieldNames "
     "setCachedFieldNameStrategy setVariableLengthEncoding setChunkedEncoding setReadUnknownFieldData "
     "setReadUnknownTagData setSkipUnknownTags",
     set_switch},
    {"kryo.Config", "setFieldsAsAccessible", keep_usual<1>},
    {"kryo.Config", "setChunkSize", keep_usual<1024>},
    {"kryo.Config", "setOptimizedGenerics", set_generics_of_kryo4},
    {"kryo.Serializer kryo.Config", "setCopyTransient setImmutable", do_nothing},
    {"kryo.Config", "setUseAsm", do_nothing},
    {"kryo.Serializer", "setAcceptsNull",
     [](const Call& call) {
       changed(call).accepts_null = call.flag(1);
       return give();
     }},
    {"kryo.Serializer",
     "getFieldSerializerConfig getCompatibleFieldSerializerConfig getTaggedFieldSerializerConfig",
     config_of_serializer},
    {"kryo.Serializer", "updateFields", update_fields},
    {"kryo.Serializer", "getField", get_field},
    {"kryo.Serializer", "removeField", remove_field},
    {"kryo.Serializer", "getKryo",
     [](const Call& call) {
       // It is known even of one that is lost.
       const auto* state = std::any_cast<SerializerState>(&call.object(0).state);
       if (state == nullptr) call.give_up();
       return give(state->kryo);
     }},
    {"kryo.Serializer",
     "setElementClass setElementSerializer setElementsCanBeNull setKeyClass setKeySerializer "
     "setKeysCanBeNull "
     "setValueClass setValueSerializer setValuesCanBeNull",
     bind_items},
    {"kryo.CachedField", "setClass setValueClass setSerializer setCanBeNull setVariableLengthEncoding",
     bind_field},

    {"kryo.Config", "<init>()",
     [](const Call& call) {
       call.object(0, Nature::instance).state = ConfigState();
       return give();
     }},
    {"kryo.Config", "clone",
     [](const Call& call) {
       const auto& config = state_of<ConfigState>(call, 0);
       return give(new_config(call, {config.options, config.is_changed}));
     }},
    {"kryo.Factory", "<init>", construct_factory},
    {"kryo.Factory", "getConfig",
     [](const Call& call) { return give(state_of<FactoryState>(call, 0).config); }},
});

}  // namespace

std::span<const ModelRow> serializer_models() { return serializer_rows; }

}  // namespace kryopp::detail::interp
