#include "plan/field_steps.hpp"

#include <algorithm>

#include "model/class_names.hpp"
#include "plan/annotations.hpp"
#include "plan/catalogue/catalogue.hpp"
#include "plan/kryo4_generics.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

bool is_transient(const FieldInfo& field) { return (field.modifiers & modifier::is_transient) != 0; }

// Class.getSimpleName. The built-in tables do not say which classes are nested, but their names do.
std::string_view simple_name_of(const ClassInfo& type) {
  if (type.inner_name) return *type.inner_name;
  return std::string_view(type.name).substr(type.name.find_last_of(type.has_signatures ? "." : ".$") + 1);
}

class FieldCollector {
 public:
  FieldCollector(const Plan& plan, const std::vector<const ClassInfo*>& lineage, FieldOptions options,
                 const SerializerOptions& settings)
      : plan_(plan), lineage_(lineage), options_(options), settings_(settings) {}

  std::vector<SerializedField> collect() {
    for (std::size_t level = 0; level < lineage_.size(); ++level) {
      for (const FieldInfo& field : lineage_[level]->fields) {
        if ((field.modifiers & modifier::is_static) == 0) add(level, field);
      }
    }
    for (const std::string& name : settings_.removed_fields) require_field(name);
    for (const auto& [name, binding] : settings_.fields) require_field(name);
    // Stable, so that of two fields with one name the subclass's comes first.
    std::ranges::stable_sort(fields_, sorts_before, &SerializedField::wire_name);
    if (plan_.dialect().writes_transient_fields_last)
      std::ranges::stable_partition(fields_, [](auto& field) { return !is_transient(*field.info); });
    return std::move(fields_);
  }

 private:
  void add(std::size_t level, const FieldInfo& field) {
    const ClassInfo& owner = *lineage_[level];
    std::string wire_name = settings_.extended_field_names.value_or(false)
                                ? concat(simple_name_of(owner), '.', field.name)
                                : field.name;
    declared_.insert(wire_name);
    if (!is_written(field)) return;
    // The serializer's methods find the first field of a name.
    const bool is_first = written_.insert(wire_name).second;
    const bool is_hidden = !shown_.insert(field.name).second;
    if (is_first && std::ranges::count(settings_.removed_fields, wire_name) > 0)
      return fields_.push_back({&field, std::move(wire_name), {.op = Op::flush}, true});
    const auto given = is_first ? settings_.fields.find(wire_name) : settings_.fields.end();
    const bool is_generic = options_.with_generics && !field.signature.empty();
    Step step =
        step_for(field, binding_of(field, given != settings_.fields.end() ? given->second : Binding{}),
                 is_generic ? std::make_shared<const GenericType>(type_of(level, field)) : nullptr);
    step.name = is_hidden ? concat(owner.name, '.', field.name) : field.name;
    fields_.push_back({&field, std::move(wire_name), std::move(step)});
  }

  GenericType type_of(std::size_t level, const FieldInfo& field) const {
    return plan_.dialect().reads_generics
               ? generic_type_of(plan_, lineage_, level, field)
               : kryo4_type_of(plan_, lineage_, level, field, options_.with_variables);
  }

  bool is_written(const FieldInfo& field) const {
    if (is_transient(field) && !options_.with_transient) return false;
    if ((field.modifiers & modifier::is_synthetic) != 0 && !options_.with_synthetic) return false;
    return !options_.with_annotations || !is_switched_off(field, plan_.recipe().context);
  }

  // Calls on the field win over its annotations, and those over the serializer's settings.
  Binding binding_of(const FieldInfo& field, Binding binding) const {
    const bool is_apart = is_transient(field) && plan_.dialect().writes_transient_fields_last;
    Binding annotated = options_.with_annotations && !is_apart ? annotated_binding(field) : Binding{};
    const bool is_not_null =
        options_.with_annotations && find_kryo_annotation(field.annotations, "NotNull") != nullptr;
    if (binding.class_name.empty()) binding.class_name = std::move(annotated.class_name);
    if (binding.serializer.name.empty()) binding.serializer = std::move(annotated.serializer);
    binding.can_be_null = binding.can_be_null.value_or(
        annotated.can_be_null.value_or(settings_.fields_can_be_null.value_or(true) && !is_not_null));
    binding.variable_length_encoding = binding.variable_length_encoding.value_or(
        annotated.variable_length_encoding.value_or(settings_.variable_length_encoding.value_or(true)));
    return binding;
  }

  Step step_for(const FieldInfo& field, Binding binding, std::shared_ptr<const GenericType> generic) const {
    if (const Primitive* primitive = primitive_named(field.type)) {
      const bool is_wide = primitive->kind == Kind::int32 || primitive->kind == Kind::int64;
      const bool is_fixed = is_wide && !*binding.variable_length_encoding;
      return steps::number({}, primitive->kind, is_fixed ? IntegerForm::fixed : IntegerForm::any_sign);
    }
    const bool is_variable = generic && generic->class_name.empty();
    const std::string& type = generic && !is_variable ? generic->class_name : field.type;
    // Without references such a field is a bare writeString, whatever it has been told.
    if (type == "java.lang.String" && settings_.bare_strings.value_or(false)) return steps::string({});
    if (type == "java.lang.String" && !plan_.recipe().references) binding = {.can_be_null = true};
    if (binding.class_name.empty() && settings_.fixed_field_types.value_or(false)) binding.class_name = type;

    Step step = steps::object({}, Slot::known, binding.class_name.empty() ? type : binding.class_name);
    if (binding.class_name.empty()) {
      const std::optional<Finality> finality = plan_.classes().finality(type);
      if (finality) step.slot = field_slot(*finality);
      step.op = finality ? Op::object : Op::unresolved;
      step.may_narrow = is_variable && step.slot == Slot::any;
    }
    if (step.slot == Slot::known || step.may_narrow) step.slot = slot_of(binding);
    if (step.op == Op::unresolved) step.slot = Slot::any;
    step.serializer = serializer_of(binding);
    step.generic = std::move(generic);
    return step;
  }

  void require_field(const std::string& name) const {
    if (declared_.contains(name)) return;
    throw Error(ErrorKind::bad_setup,
                concat("the setup names the field '", excerpt(name), "', which ", lineage_.front()->name,
                       " does not have"),
                "Spell it as in the class file, or with extended names as SimpleName.field.");
  }

  const Plan& plan_;
  const std::vector<const ClassInfo*>& lineage_;
  FieldOptions options_;
  const SerializerOptions& settings_;
  std::vector<SerializedField> fields_;
  ClassNames declared_;
  ClassNames written_;
  ClassNames shown_;
};

}  // namespace

std::vector<SerializedField> serialized_fields(const Plan& plan, const std::vector<const ClassInfo*>& lineage,
                                               FieldOptions options, const SerializerOptions& settings) {
  return FieldCollector(plan, lineage, options, settings).collect();
}

}  // namespace kryopp::detail
