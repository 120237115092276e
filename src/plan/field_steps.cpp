#include "plan/field_steps.hpp"

#include <algorithm>

#include "model/class_names.hpp"
#include "plan/catalogue.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

bool is_written(const FieldInfo& field, bool with_synthetic) {
  const auto skipped =
      modifier::is_static | modifier::is_transient | (with_synthetic ? 0 : modifier::is_synthetic);
  // An @Optional field is written only if the application puts its key into Kryo's context.
  return (field.modifiers & skipped) == 0 && find_kryo_annotation(field.annotations, "Optional") == nullptr;
}

void refuse_bindings(const ClassInfo& owner, const FieldInfo& field) {
  for (const char* binding : {"Bind", "BindCollection", "BindMap"}) {
    if (find_kryo_annotation(field.annotations, binding) != nullptr) {
      throw Error(ErrorKind::unsupported,
                  concat("field ", field.name, " of ", owner.name, " has a serializer of its own, through @",
                         binding),
                  "In C++, describe the class's steps with kryopp::layout and register it with them.");
    }
  }
}

Step step_for(const Plan& plan, const FieldInfo& field, std::shared_ptr<const GenericType> generic) {
  if (const Primitive* primitive = primitive_named(field.type)) return steps::number({}, primitive->kind);
  const bool is_variable = generic && generic->class_name.empty();
  const std::string& type = generic && !is_variable ? generic->class_name : field.type;
  const std::optional<Finality> finality = plan.classes().finality(type);
  if (!finality) return {.op = Op::unresolved, .type_name = type};
  Step step = steps::object({}, field_slot(*finality), type);
  step.may_narrow = is_variable && step.slot == Slot::any;
  if (step.slot == Slot::known || step.may_narrow) {
    step.slot = find_kryo_annotation(field.annotations, "NotNull") != nullptr ? Slot::sure : Slot::known;
  }
  step.generic = std::move(generic);
  return step;
}

}  // namespace

std::vector<SerializedField> serialized_fields(const Plan& plan, const std::vector<const ClassInfo*>& lineage,
                                               FieldOptions options) {
  std::vector<SerializedField> fields;
  ClassNames taken;
  for (std::size_t level = 0; level < lineage.size(); ++level) {
    const ClassInfo& owner = *lineage[level];
    for (const FieldInfo& field : owner.fields) {
      if (!is_written(field, options.with_synthetic)) continue;
      refuse_bindings(owner, field);
      const bool is_generic = options.with_generics && !field.signature.empty();
      Step step = step_for(
          plan, field,
          is_generic ? std::make_shared<const GenericType>(generic_type_of(plan, lineage, level, field))
                     : nullptr);
      const bool is_hidden = !taken.insert(field.name).second;
      step.name = is_hidden ? concat(owner.name, '.', field.name) : field.name;
      fields.push_back({&field, std::move(step)});
    }
  }
  // Stable, so that of two fields with one name the subclass's comes first.
  std::ranges::stable_sort(fields, sorts_before,
                           [](const SerializedField& field) -> auto& { return field.info->name; });
  return fields;
}

}  // namespace kryopp::detail
