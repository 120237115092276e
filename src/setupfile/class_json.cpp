#include "setupfile/class_json.hpp"

#include <algorithm>
#include <array>

#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

struct ModifierName {
  std::string_view word;
  std::uint16_t bit;
};

constexpr std::array modifier_names{
    ModifierName{"static", modifier::is_static},       ModifierName{"final", modifier::is_final},
    ModifierName{"transient", modifier::is_transient}, ModifierName{"synthetic", modifier::is_synthetic},
    ModifierName{"enum", modifier::is_enum},
};

std::string text_in(const JsonPlace& owner, std::string_view key) {
  const std::optional<JsonPlace> found = owner.find(key);
  return found ? found->text() : "";
}

std::uint16_t read_modifiers(const JsonPlace& owner) {
  std::uint16_t modifiers = 0;
  for (const JsonPlace& word : owner.elements_in("modifiers")) {
    const auto* found = std::ranges::find(modifier_names, word.text(), &ModifierName::word);
    if (found == modifier_names.end()) {
      word.fail(concat("'", excerpt(word.text()), "' is not a modifier that Kryo asks about"),
                "Use static, final, transient, synthetic or enum.");
    }
    modifiers |= found->bit;
  }
  return modifiers;
}

Json modifiers_json(int modifiers) {
  Json words = Json::array();
  for (const ModifierName& name : modifier_names) {
    if ((modifiers & name.bit) != 0) words.items.push_back(Json::string(name.word));
  }
  return words;
}

std::vector<Annotation> read_annotations(const JsonPlace& owner) {
  std::vector<Annotation> annotations;
  for (const JsonPlace& place : owner.members_in("annotations")) {
    Annotation& annotation = annotations.emplace_back();
    annotation.type = place.key_as_class_name();
    for (const JsonPlace& member : place.members()) annotation.members[member.key()] = member.text();
  }
  return annotations;
}

Json annotations_json(const std::vector<Annotation>& annotations) {
  Json json = Json::object();
  for (const Annotation& annotation : annotations) {
    if (annotation.type.find("kryo") == std::string::npos && annotation.type != "java.lang.Deprecated")
      continue;
    Json members = Json::object();
    for (const auto& [name, value] : annotation.members) members.set(name, Json::string(value));
    json.set(annotation.type, std::move(members));
  }
  return json;
}

FieldInfo read_field(const JsonPlace& place) {
  FieldInfo field;
  field.name = place.key();
  field.type = (place.is_string() ? place : place.require("type")).class_name();
  if (place.is_string()) return field;
  place.allow_only({"type", "signature", "modifiers", "annotations"});
  field.signature = text_in(place, "signature");
  field.modifiers = read_modifiers(place);
  field.annotations = read_annotations(place);
  return field;
}

Json field_json(const FieldInfo& field) {
  Json json = Json::object();
  json.set("type", Json::string(field.type))
      .set_unless_empty("signature", Json::string(field.signature))
      .set_unless_empty("modifiers", modifiers_json(field.modifiers & ~modifier::is_final))
      .set_unless_empty("annotations", annotations_json(field.annotations));
  return json.items.size() > 1 ? json : Json::string(field.type);
}

std::optional<InitialValue> read_initial_value(const JsonPlace& place) {
  if (place.is_null()) return std::nullopt;
  if (place.is_string()) return InitialValue{place.text()};
  place.allow_only({"class", "value"});
  InitialValue value;
  if (const auto type = place.find("class")) value.class_name = type->class_name();
  if (const auto text = place.find("value")) value.text = text->text();
  return value;
}

Json initial_value_json(const std::optional<InitialValue>& value) {
  if (!value) return {};
  if (value->text && value->class_name.empty()) return Json::string(*value->text);
  Json json = Json::object();
  json.set_unless_empty("class", Json::string(value->class_name));
  return value->text ? json.set("value", Json::string(*value->text)) : json;
}

Json constructor_json(const InitialValues& values) {
  Json json = Json::object();
  for (const auto& [field, value] : values) json.set(field, initial_value_json(value));
  return json;
}

EnumConstant read_constant(const JsonPlace& place) {
  if (place.is_string()) return {place.text(), ""};
  place.allow_only({"name", "class"});
  return {place.require("name").text(), place.require("class").class_name()};
}

Json constant_json(const EnumConstant& constant) {
  if (constant.body_class.empty()) return Json::string(constant.name);
  return Json::object()
      .set("name", Json::string(constant.name))
      .set("class", Json::string(constant.body_class));
}

}  // namespace

std::optional<ClassInfo> RecordedClasses::find(std::string_view name) const {
  const auto found = by_name.find(name);
  return found == by_name.end() ? std::nullopt : std::optional(found->second);
}

ClassInfo read_class(const JsonPlace& place) {
  place.allow_only({"modifiers", "extends", "implements", "innerName", "signature", "annotations", "fields",
                    "constructor", "constants"});
  ClassInfo info;
  info.name = place.key_as_class_name();
  if (info.name.starts_with("java.")) place.fail("the JDK's classes are built in", "Leave it out.");
  info.has_signatures = true;
  info.modifiers = read_modifiers(place);
  const std::optional<JsonPlace> superclass = place.find("extends");
  info.superclass = superclass ? superclass->class_name() : "java.lang.Object";
  for (const JsonPlace& each : place.elements_in("implements")) info.interfaces.push_back(each.class_name());
  if (const auto inner_name = place.find("innerName")) info.inner_name = inner_name->text();
  info.signature = text_in(place, "signature");
  info.annotations = read_annotations(place);
  for (const JsonPlace& field : place.members_in("fields")) info.fields.push_back(read_field(field));
  if (const std::optional<JsonPlace> constructor = place.find("constructor")) {
    InitialValues& values = info.constructor.emplace();
    for (const JsonPlace& field : constructor->members()) values[field.key()] = read_initial_value(field);
  }
  for (const JsonPlace& each : place.elements_in("constants")) info.constants.push_back(read_constant(each));
  return info;
}

Json class_json(const ClassInfo& info) {
  Json fields = Json::object();
  for (const FieldInfo& field : info.fields) {
    // The one static field that matters is what makes a Scala object.
    if ((field.modifiers & modifier::is_static) == 0 || field.name == "MODULE$")
      fields.set(field.name, field_json(field));
  }
  Json constants = Json::array();
  for (const EnumConstant& constant : info.constants) constants.items.push_back(constant_json(constant));
  Json json = Json::object();
  json.set_unless_empty("modifiers",
                        modifiers_json(info.modifiers & (modifier::is_final | modifier::is_enum)))
      .set_unless_empty("extends", Json::string(info.superclass == "java.lang.Object" ? "" : info.superclass))
      .set_unless_empty("implements", Json::strings(info.interfaces));
  if (info.inner_name) json.set("innerName", Json::string(*info.inner_name));
  json.set_unless_empty("signature", Json::string(info.signature))
      .set_unless_empty("annotations", annotations_json(info.annotations))
      .set_unless_empty("fields", std::move(fields));
  if (info.constructor) json.set("constructor", constructor_json(*info.constructor));
  return json.set_unless_empty("constants", std::move(constants));
}

}  // namespace kryopp::detail
