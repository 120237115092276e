#include "plan/field_layout.hpp"

#include <algorithm>

#include <kryopp/error.hpp>

#include "model/class_names.hpp"
#include "plan/catalogue.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

struct WrittenField {
  const FieldInfo* field;
  std::string key;
};

bool is_written(const FieldInfo& field, bool with_synthetic) {
  const auto skipped =
      modifier::is_static | modifier::is_transient | (with_synthetic ? 0 : modifier::is_synthetic);
  // An @Optional field is written only if the application puts its key into Kryo's context.
  return (field.modifiers & skipped) == 0 && find_kryo_annotation(field.annotations, "Optional") == nullptr;
}

std::vector<WrittenField> written_fields(const Plan& plan, const Registration& type) {
  const bool with_synthetic = plan.recipe().framework.knows_scala && !type.serializer.is_explicit;
  std::vector<WrittenField> fields;
  ClassNames taken;
  for (const ClassInfo* owner : plan.classes().lineage(type.name)) {
    for (const FieldInfo& field : owner->fields) {
      if (!is_written(field, with_synthetic)) continue;
      const bool is_hidden = !taken.insert(field.name).second;
      fields.push_back({&field, is_hidden ? concat(owner->name, '.', field.name) : field.name});
    }
  }
  // Stable, so that of two fields with one name the subclass's comes first.
  std::ranges::stable_sort(fields, sorts_before,
                           [](const WrittenField& entry) -> auto& { return entry.field->name; });
  return fields;
}

Step step_for(const Plan& plan, const Registration& owner, const WrittenField& entry) {
  const FieldInfo& field = *entry.field;
  for (const char* binding : {"Bind", "BindCollection", "BindMap"}) {
    if (find_kryo_annotation(field.annotations, binding) != nullptr) {
      throw Error(ErrorKind::unsupported,
                  concat("field ", field.name, " of ", owner.name, " has a serializer of its own, through @",
                         binding),
                  "In C++, describe the class's steps with kryopp::layout and register it with them.");
    }
  }
  if (const Primitive* primitive = primitive_named(field.type))
    return steps::number(entry.key, primitive->kind);
  const std::optional<Finality> finality = plan.classes().finality(field.type);
  if (!finality) return {.op = Op::unresolved, .name = entry.key, .type_name = field.type};
  const Slot slot = field_slot(*finality);
  const bool is_never_null =
      slot == Slot::known && find_kryo_annotation(field.annotations, "NotNull") != nullptr;
  return steps::object(entry.key, is_never_null ? Slot::sure : slot, field.type);
}

}  // namespace

Layout field_layout(const Plan& plan, const Registration& type) {
  Layout layout;
  layout.is_by_field = true;
  for (const WrittenField& field : written_fields(plan, type))
    layout.head.push_back(step_for(plan, type, field));
  return layout;
}

}  // namespace kryopp::detail
