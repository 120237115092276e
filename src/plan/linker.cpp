#include "plan/linker.hpp"

#include <kryopp/error.hpp>

#include "model/class_names.hpp"
#include "plan/catalogue/catalogue.hpp"
#include "plan/class_views.hpp"
#include "plan/default_serializers.hpp"
#include "plan/field_layout.hpp"
#include "plan/refusals.hpp"
#include "plan/serializer_names.hpp"
#include "plan/serializer_options.hpp"
#include "plan/step_handlers.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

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
  // Kryo 4's optimized generics reach the elements of an array.
  if (finality && layout.loop[0].slot == Slot::any && plan.optimizes_generics() &&
      !plan.dialect().reads_generics)
    layout.loop = {{.op = Op::key, .slot = Slot::known}};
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

// Kryo 4 asks whether they can be null only if it has their serializer.
void bind_item(Step& step, const Binding& binding) {
  if (step.op == Op::object && binding.class_name.empty()) return;
  step.slot = slot_of(binding);
  step.type_name = binding.class_name;
  step.serializer = serializer_of(binding);
}

Layout with_bindings(Layout layout, const SerializerOptions& options) {
  if (options.keys) bind_item(layout.loop.at(0), *options.keys);
  if (options.values) bind_item(layout.loop.at(1), *options.values);
  if (!options.elements) return layout;
  bind_item(layout.loop.at(0), *options.elements);
  Step& size = layout.head.front();
  if (size.op == Op::collection_size) {
    bind_item(size, *options.elements);
    size.serializer = layout.loop.front().serializer;
  }
  return layout;
}

// With optimized generics, Kryo 4's collections and maps leave out the classes that Kryo 5's maps do.
Layout with_kryo4_generics(const Plan& plan, std::string_view serializer, Layout layout) {
  constexpr auto told = std::to_array<std::string_view>(
      {"CollectionSerializer", "TreeSetSerializer", "MapSerializer", "TreeMapSerializer"});
  if (!plan.optimizes_generics() || std::ranges::count(told, serializer) == 0) return layout;
  for (std::uint8_t index = 0; Step & step : layout.loop) {
    if (step.slot == Slot::any)
      step = {.op = index == 0 ? Op::key : Op::mapped, .slot = Slot::known, .type_argument = index};
    ++index;
  }
  return layout;
}

// Whether an object gets a reference number depends on its class, not on its serializer.
bool is_tracked(const Plan& plan, const std::string& name) {
  if (is_primitive_name(name)) return false;
  if (plan.dialect().tracks_enums || is_array(name)) return true;
  const ClassInfo* info = plan.classes().find(name);
  return info == nullptr || (info->modifiers & modifier::is_enum) == 0;
}

void link_bridge(const Plan& plan, const Registration& type, Layout& layout) {
  for (const DefaultSerializer& rule : plan.recipe().framework.late_defaults) {
    if (rule.is_one_instance && type.wire_class == named_class && type.serializer.name.empty() &&
        !is_array(type.name) && plan.classes().supertypes(type.name).contains(rule.supertype)) {
      layout.shared_serializer = &rule;
    }
  }
  if (plan.recipe().auto_reset && !is_primitive_name(type.name)) return;
  throw Error(ErrorKind::unsupported,
              concat(type.name,
                     " goes through Kryo's JavaSerializer, which kryopp does not follow for a box or "
                     "with auto-reset off"),
              "Give the class another serializer, or turn auto-reset on.");
}

bool has_given_steps(const SerializerChoice& choice) {
  return choice.custom || choice.name == steps_serializer;
}

Layout unlinked_layout(const Plan& plan, const Registration& type, const SerializerChoice& choice) {
  const SerializerOptions& options = options_of(choice);
  if (has_given_steps(choice)) {
    Layout layout;
    layout.head = choice.custom ? choice.custom->steps : options.steps;
    return layout;
  }
  const std::string& serializer = choice.name;
  if (std::optional<Layout> by_field = field_layout(plan, type, choice)) return std::move(*by_field);
  if (serializer == "EnumSerializer") return enum_layout(plan, type.name);
  if (is_array(type.name) &&
      (serializer == "ObjectArraySerializer" || serializer == "StringArraySerializer")) {
    return object_array_layout(plan, type.name);
  }
  if (const Layout* row = find_in_catalogue(serializer))
    return with_kryo4_generics(plan, serializer, with_bindings(*row, options));
  if (serializer == "KryoSerializableSerializer") {
    if (const Layout* row = find_in_catalogue(concat("KryoSerializable:", type.name))) return *row;
  }
  if (options.given_layout) return *options.given_layout;
  const ClassSource* classes = is_out_of_reach(serializer) ? nullptr : plan.recipe().classes.get();
  if (const auto followed = classes != nullptr ? classes->follow_serializer(plan, type, choice) : nullptr)
    return *followed;
  refuse(type.name, options.jvm_class.empty() ? serializer : options.jvm_class);
}

void link_steps(const Plan& plan, Layout& layout) {
  std::vector<std::vector<Step>*> rows{&layout.head, &layout.loop};
  for (EvolvingField& field : layout.fields) rows.push_back(&field.row);
  for (std::vector<Step>* row : rows) {
    for (Step& step : *row) {
      if (step.slot != Slot::any && !step.type_name.empty()) step.type = &plan.registration(step.type_name);
      if (!step.nested) continue;
      Layout nested = *step.nested;
      link_steps(plan, nested);
      step.nested = std::make_shared<const Layout>(std::move(nested));
    }
  }
  for (const Step& step : layout.head) {
    if (step.has_value()) layout.form.parts.push_back({step.name, step.kind});
  }
  compile_steps(layout, plan.format(), plan.recipe().references);
}

}  // namespace

void fail_unresolved(const Step& step) {
  throw Error(ErrorKind::unknown_class,
              concat("its declared type ", step.type_name, " is not on the classpath"),
              how_to_add(step.type_name));
}

// The rows of a Shape[][] have no class on the wire, and may each be a Circle[].
bool may_stand_for(const Registration& actual, const Registration& implied) {
  const auto holds_objects = [](const Registration& type) {
    return is_array(type.name) && type.name.size() > 2;
  };
  return &actual == &implied || (holds_objects(actual) && holds_objects(implied));
}

bool is_known_serializer(std::string_view name, const Recipe& recipe) {
  constexpr auto without_a_row = std::to_array<std::string_view>(
      {"RecordSerializer", "EnumSerializer", "ObjectArraySerializer", "StringArraySerializer",
       "ClosureSerializer", "KryoSerializableSerializer", unknown_serializer});
  const auto is_used_by = [name](const RegisterCall& call) { return call.serializer.name == name; };
  if (name.starts_with(kryo5_dialect.catalogue_prefix)) return false;
  return is_field_serializer(name) || std::ranges::count(without_a_row, name) > 0 ||
         find_in_catalogue(name) != nullptr ||
         find_in_catalogue(concat(recipe.dialect->catalogue_prefix, name)) != nullptr ||
         std::ranges::any_of(recipe.framework.calls_before, is_used_by) ||
         std::ranges::any_of(recipe.framework.calls_after, is_used_by);
}

SerializerChoice resolved(const Plan& plan, SerializerChoice serializer) {
  const auto& named = plan.recipe().named_serializers;
  if (const auto found = named.find(serializer.name); found != named.end()) {
    const bool is_explicit = serializer.is_explicit;
    serializer = found->second;
    serializer.is_explicit = is_explicit;
  }
  std::string own_name = concat(plan.dialect().catalogue_prefix, serializer.name);
  if (find_in_catalogue(own_name) != nullptr) serializer.name = std::move(own_name);
  return serializer;
}

std::string serializer_of(const Plan& plan, const Registration& type) {
  return resolved(plan, chosen_serializer(plan, type)).name;
}

SerializerChoice expected_serializer(const Plan& plan, const Registration& type, std::string_view usual) {
  if (plan.optimizes_generics() != plan.dialect().reads_generics) {
    throw Error(ErrorKind::unsupported,
                "typed code knows only Kryo's default for setOptimizedGenerics, and this setup has the other",
                "Use the dynamic API.");
  }
  const bool is_known = !type.serializer.name.empty() || plan.classes().find(type.name) != nullptr;
  return resolved(plan, is_known ? chosen_serializer(plan, type) : presumed_serializer(plan, type, usual));
}

bool has_flat_steps(const Layout& layout) {
  return layout.hand_written && layout.shape == Shape::steps && layout.form.view == View::object &&
         layout.form.only_for.empty() && std::ranges::count(layout.head, Op::nested, &Step::op) == 0;
}

Layout link_layout(const Plan& plan, const Registration& type) {
  const SerializerChoice choice = resolved(plan, chosen_serializer(plan, type));
  Layout layout = unlinked_layout(plan, type, choice);
  layout.is_configured = choice.options || layout.hand_written;
  if (layout.form.class_name.empty()) layout.form.class_name = type.name;
  if (layout.shape == Shape::java_stream) link_bridge(plan, type, layout);
  if ((layout.shape == Shape::steps || layout.shape >= Shape::java_stream) && !choice.custom)
    layout.traits.tracked = is_tracked(plan, type.name);
  if (!has_given_steps(choice) && !layout.hand_written) choose_view(plan, layout);
  link_steps(plan, layout);
  return layout;
}

}  // namespace kryopp::detail
