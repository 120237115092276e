#include "setupfile/serializer_json.hpp"

#include <algorithm>
#include <array>

#include "plan/dialect.hpp"
#include "plan/linker.hpp"
#include "plan/serializer_names.hpp"
#include "plan/serializer_options.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// What a serializer can be told, as bits.
enum Family : unsigned {
  plain = 1,
  compatible = 2,
  tagged = 4,
  record = 8,
  collection = 16,
  map = 32,
  by_field = plain | compatible | tagged,
};

struct Configurable {
  std::string_view name;
  Family family;
  std::string_view short_name = {};  // Beyond those of `serializer_names`.
};

constexpr std::array configurables{
    Configurable{"FieldSerializer", plain},
    Configurable{"VersionFieldSerializer", plain},
    Configurable{"CompatibleFieldSerializer", compatible},
    Configurable{"CompatibleFieldSerializer with chunks", compatible},
    Configurable{"TaggedFieldSerializer", tagged},
    Configurable{"RecordSerializer", record},
    Configurable{"CollectionSerializer", collection, "collection"},
    Configurable{"TreeSetSerializer", collection},
    Configurable{"PriorityQueueSerializer", collection},
    Configurable{"ArraysAsListSerializer", collection},
    Configurable{"MapSerializer", map, "map"},
    Configurable{"TreeMapSerializer", map},
    Configurable{"ConcurrentSkipListMapSerializer", map},
};

struct Setter {
  std::string_view key;
  std::optional<bool> SerializerOptions::* option;
  unsigned families;
  const Dialect* only_in = nullptr;
};

constexpr std::array setters{
    Setter{"fieldsCanBeNull", &SerializerOptions::fields_can_be_null, by_field},
    Setter{"fixedFieldTypes", &SerializerOptions::fixed_field_types, by_field | record},
    Setter{"ignoreSyntheticFields", &SerializerOptions::ignore_synthetic_fields, by_field},
    Setter{"serializeTransient", &SerializerOptions::serialize_transient, by_field},
    Setter{"extendedFieldNames", &SerializerOptions::extended_field_names, by_field},
    Setter{"bareStrings", &SerializerOptions::bare_strings, by_field},
    Setter{"variableLengthEncoding", &SerializerOptions::variable_length_encoding, by_field, &kryo5_dialect},
    Setter{"chunkedEncoding", &SerializerOptions::chunked_encoding, compatible | tagged, &kryo5_dialect},
    Setter{"readUnknownFieldData", &SerializerOptions::read_unknown_data, compatible, &kryo5_dialect},
    Setter{"readUnknownTagData", &SerializerOptions::read_unknown_data, tagged, &kryo5_dialect},
    Setter{"skipUnknownTags", &SerializerOptions::skip_unknown_tags, tagged, &kryo4_dialect},
};

struct Items {
  std::string_view key;
  std::optional<Binding> SerializerOptions::* binding;
  Family family;
};

constexpr std::array item_kinds{Items{"elements", &SerializerOptions::elements, collection},
                                Items{"keys", &SerializerOptions::keys, map},
                                Items{"values", &SerializerOptions::values, map}};

unsigned family_of(std::string_view name) {
  const auto* found = std::ranges::find(configurables, name, &Configurable::name);
  return found == configurables.end() ? 0U : found->family;
}

std::string long_name(std::string_view name) {
  for (const SerializerName& entry : serializer_names) {
    if (entry.short_name == name) return std::string(entry.jvm_name);
  }
  for (const Configurable& entry : configurables) {
    if (entry.short_name == name && !name.empty()) return std::string(entry.name);
  }
  return catalogue_name(name);
}

std::string_view short_name(std::string_view name) {
  for (const SerializerName& entry : serializer_names) {
    if (entry.jvm_name == name) return entry.short_name;
  }
  const auto* found = std::ranges::find(configurables, name, &Configurable::name);
  return found == configurables.end() || found->short_name.empty() ? name : found->short_name;
}

std::string read_name(const JsonPlace& place, const Recipe& recipe) {
  std::string name = long_name(place.text());
  if (recipe.named_serializers.contains(name) || is_built_in_serializer(name, recipe)) return name;
  place.fail(
      concat("there is no serializer '", excerpt(place.text()), "'"),
      "Use field, compatible, tagged, version, java, collection, map or the class name of one that this Kryo "
      "has. Describe your own with \"steps\", or mark it as \"unknown\".");
}

void require_dialect(const JsonPlace& place, const Dialect* only_in, const Recipe& recipe) {
  if (only_in == nullptr || only_in == recipe.dialect) return;
  place.fail(concat("only Kryo ", only_in == &kryo5_dialect ? 5 : 4, " has this option"), "Leave it out.");
}

Binding read_binding(const JsonPlace& place, const Recipe& recipe, bool is_field) {
  if (place.is_string()) return {.class_name = place.class_name()};
  JsonPlace::Keys keys{"class", "serializer", "canBeNull"};
  if (is_field) keys.emplace_back("variableLengthEncoding");
  place.allow_only(keys);
  Binding binding{.can_be_null = place.flag_in("canBeNull")};
  if (const auto type = place.find("class")) binding.class_name = type->class_name();
  if (const auto serializer = place.find("serializer")) {
    if (!is_field) place.require("class");
    binding.serializer = read_serializer(*serializer, recipe);
  }
  if (const auto encoding = place.find("variableLengthEncoding")) {
    require_dialect(*encoding, &kryo5_dialect, recipe);
    binding.variable_length_encoding = encoding->flag();
  }
  return binding;
}

Json binding_json(const Binding& binding) {
  Json json = Json::object();
  json.set_unless_empty("class", Json::string(binding.class_name));
  if (!binding.serializer.name.empty()) json.set("serializer", serializer_json(binding.serializer));
  if (binding.can_be_null) json.set("canBeNull", Json::flag(*binding.can_be_null));
  if (binding.variable_length_encoding)
    json.set("variableLengthEncoding", Json::flag(*binding.variable_length_encoding));
  return json;
}

SerializerOptions read_options(const JsonPlace& place, std::string_view name, const Recipe& recipe) {
  const unsigned family = family_of(name);
  SerializerOptions options;
  JsonPlace::Keys keys{"type"};
  const auto take = [&](std::string_view key, bool applies) {
    if (applies) keys.push_back(key);
    return applies ? place.find(key) : std::nullopt;
  };
  for (const Setter& setter : setters) {
    if (const auto given = take(setter.key, (setter.families & family) != 0)) {
      require_dialect(*given, setter.only_in, recipe);
      options.*setter.option = given->flag();
    }
  }
  for (const Items& items : item_kinds) {
    if (const auto given = take(items.key, items.family == family))
      options.*items.binding = read_binding(*given, recipe, false);
  }
  if (const auto removed = take("removeFields", (family & by_field) != 0)) {
    for (const JsonPlace& field : removed->elements()) options.removed_fields.push_back(field.text());
  }
  if (const auto fields = take("fields", (family & by_field) != 0)) {
    for (const JsonPlace& field : fields->members())
      options.fields[field.key()] = read_binding(field, recipe, true);
  }
  if (const auto given = take("name", name == unknown_serializer)) options.jvm_class = given->text();
  place.allow_only(keys);
  return options;
}

SerializerChoice with_options(std::string_view name, SerializerOptions options) {
  return {.name = std::string(name),
          .is_explicit = true,
          .options = std::make_shared<const SerializerOptions>(std::move(options))};
}

}  // namespace

bool is_built_in_serializer(std::string_view given, const Recipe& recipe) {
  return is_known_serializer(long_name(given), recipe);
}

SerializerChoice read_serializer(const JsonPlace& place, const Recipe& recipe) {
  if (place.is_string()) return {.name = read_name(place, recipe), .is_explicit = true};
  if (const auto steps = place.find("steps")) {
    place.allow_only({"steps"});
    SerializerOptions options;
    options.steps = read_steps(*steps, recipe);
    return with_options(steps_serializer, std::move(options));
  }
  const std::string name = read_name(place.require("type"), recipe);
  SerializerChoice choice = with_options(name, read_options(place, name, recipe));
  if (serializer_json(choice).type == Json::Type::string) choice.options = nullptr;
  return choice;
}

Json serializer_json(const SerializerChoice& serializer) {
  const SerializerOptions& options = options_of(serializer);
  Json json = Json::object();
  if (serializer.custom || serializer.name == steps_serializer)
    return json.set("steps", steps_json(serializer.custom ? serializer.custom->steps : options.steps));
  json.set("type", Json::string(short_name(serializer.name)));
  for (const Setter& setter : setters) {
    if ((setter.families & family_of(serializer.name)) != 0 && options.*setter.option)
      json.set(setter.key, Json::flag(*(options.*setter.option)));
  }
  for (const Items& items : item_kinds) {
    if (options.*items.binding) json.set(items.key, binding_json(*(options.*items.binding)));
  }
  Json fields = Json::object();
  for (const auto& [name, binding] : options.fields) fields.set(name, binding_json(binding));
  json.set_unless_empty("removeFields", Json::strings(options.removed_fields))
      .set_unless_empty("fields", std::move(fields))
      .set_unless_empty("name", Json::string(options.jvm_class));
  return json.items.size() > 1 ? json : Json::string(short_name(serializer.name));
}

}  // namespace kryopp::detail
