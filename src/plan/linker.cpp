#include "plan/linker.hpp"

#include <algorithm>

#include <kryopp/error.hpp>

#include "model/class_names.hpp"
#include "plan/catalogue.hpp"
#include "plan/class_views.hpp"
#include "plan/field_layout.hpp"
#include "plan/refusals.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

std::string array_serializer(std::string_view name) {
  const Primitive* primitive = primitive_named(component_of(name));
  return concat(primitive != nullptr ? primitive->title : "Object", "ArraySerializer");
}

// Kryo.getDefaultSerializer, with chill's KryoBase.newDefaultSerializer.
std::string default_serializer(const Plan& plan, const Registration& type) {
  if (is_array(type.name)) return array_serializer(type.name);
  const ClassInfo& info = plan.classes().require(type.name);
  if (const Annotation* chosen = find_kryo_annotation(info.annotations, "DefaultSerializer")) {
    const auto value = chosen->members.find("value");
    const std::string name = value == chosen->members.end() ? "" : value->second;
    const std::string simple_name = name.substr(name.find_last_of(".$") + 1);
    return name.find("kryo.serializers.") != std::string::npos ? simple_name : name;
  }
  const ClassNames supertypes = plan.classes().supertypes(type.name);
  if (type.wire_class == named_class) {
    for (const DefaultSerializer& rule : plan.recipe().framework.late_defaults) {
      if (supertypes.contains(rule.supertype)) return std::string(rule.serializer);
    }
  }
  if (std::ranges::any_of(supertypes, [](auto& name) { return is_kryo_class(name, "KryoSerializable"); })) {
    return "KryoSerializableSerializer";
  }
  for (const auto rules : {plan.dialect().own_default_serializers, common_default_serializers}) {
    for (const DefaultSerializer& rule : rules) {
      if (supertypes.contains(rule.supertype)) return std::string(rule.serializer);
    }
  }
  return is_scala_object(plan, type.name) ? "chill.ObjectSerializer" : "FieldSerializer";
}

Layout object_array_layout(const Plan& plan, std::string_view name) {
  const std::string component(component_of(name));
  const std::optional<Finality> finality =
      is_array(component) ? Finality{.is_array = true} : plan.classes().finality(component);
  Layout layout;
  layout.traits = array_traits;
  layout.form.view = View::elements;
  layout.head = {steps::size(array_length)};
  layout.loop = {finality ? steps::object("", element_slot(*finality), component)
                          : Step{.op = Op::unresolved, .type_name = component}};
  return layout;
}

Layout enum_layout(const Plan& plan, std::string_view name) {
  // A constant with a body is an instance of a subclass.
  const ClassInfo* info = &plan.classes().require(name);
  if (info->superclass != "java.lang.Enum") info = &plan.classes().require(info->superclass, name);
  Layout layout;
  layout.shape = Shape::enumeration;
  layout.traits = enum_traits(plan.dialect().tracks_enums);
  layout.form.class_name = info->name;
  layout.form.view = View::constant;
  layout.form.is_singleton = true;
  for (const EnumConstant& constant : info->constants) {
    layout.form.constants.push_back(constant.name);
    layout.body_classes.push_back(constant.body_class);
  }
  return layout;
}

Layout unlinked_layout(const Plan& plan, const Registration& type) {
  if (type.serializer.custom) {
    Layout layout;
    layout.head = type.serializer.custom->steps;
    return layout;
  }
  const std::string serializer = serializer_of(plan, type);
  if (std::optional<Layout> by_field = field_layout(plan, type, serializer)) return std::move(*by_field);
  if (serializer == "EnumSerializer") return enum_layout(plan, type.name);
  if (is_array(type.name) &&
      (serializer == "ObjectArraySerializer" || serializer == "StringArraySerializer")) {
    return object_array_layout(plan, type.name);
  }
  if (const Layout* row = find_in_catalogue(serializer)) return *row;
  if (serializer == "KryoSerializableSerializer") {
    if (const Layout* row = find_in_catalogue(concat("KryoSerializable:", type.name))) return *row;
  }
  refuse(type.name, serializer);
}

}  // namespace

void fail_unresolved(const Step& step) {
  throw Error(ErrorKind::unknown_class,
              concat("its declared type ", step.type_name, " is not on the classpath"), add_the_jar);
}

// The rows of a Shape[][] have no class on the wire, and may each be a Circle[].
bool may_stand_for(const Registration& actual, const Registration& implied) {
  const auto holds_objects = [](const Registration& type) {
    return is_array(type.name) && type.name.size() > 2;
  };
  return &actual == &implied || (holds_objects(actual) && holds_objects(implied));
}

std::string serializer_of(const Plan& plan, const Registration& type) {
  const std::string name =
      type.serializer.name.empty() ? default_serializer(plan, type) : type.serializer.name;
  const std::string own_name = concat(plan.dialect().catalogue_prefix, name);
  return find_in_catalogue(own_name) != nullptr ? own_name : name;
}

Layout link_layout(const Plan& plan, const Registration& type) {
  Layout layout = unlinked_layout(plan, type);
  if (layout.form.class_name.empty()) layout.form.class_name = type.name;
  if (!type.serializer.custom) choose_view(plan, layout);
  std::vector<std::vector<Step>*> rows{&layout.head, &layout.loop};
  for (EvolvingField& field : layout.fields) rows.push_back(&field.row);
  for (std::vector<Step>* row : rows) {
    for (Step& step : *row) {
      if (step.slot != Slot::any && !step.type_name.empty()) step.type = &plan.registration(step.type_name);
    }
  }
  for (const Step& step : layout.head) {
    if (step.has_value()) layout.form.parts.push_back({step.name, step.kind});
  }
  return layout;
}

}  // namespace kryopp::detail
