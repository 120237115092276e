#include "verify/class_use.hpp"

#include <algorithm>

#include "plan/default_serializers.hpp"
#include "plan/field_steps.hpp"
#include "plan/linker.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

bool is_in(const Layout& layout, const SerializedField& field) {
  const auto is_it = [&](const Step& step) { return step.has_value() && step.name == field.step.name; };
  return std::ranges::any_of(layout.head, is_it) ||
         std::ranges::any_of(layout.fields, [&](auto& it) { return std::ranges::any_of(it.row, is_it); });
}

}  // namespace

ClassUse::ClassUse(const Plan& plan, const JvmType& type, const GenericType* generic, const ClassUse* outer)
    : plan_(plan), scope_(outer != nullptr ? outer->scope_ : GenericScope(plan)), lineage_{type} {
  const std::vector<const ClassInfo*> classes = plan.classes().lineage(type.name);
  const Registration& registration = plan.registration(type.name);
  const Layout& layout = plan.layout(registration);
  if (has_flat_steps(layout)) {
    take_steps(layout, classes);
    return;
  }
  if (!layout.is_by_field) {
    throw Error(ErrorKind::unsupported,
                concat(type.name, " is written by ",
                       layout.hand_written ? "code that does more than copy its fields"
                                           : serializer_of(plan, registration),
                       ", for which the typed API has no type"),
                "Describe its steps with kryopp::layout, or use the dynamic API.");
  }
  scope_.enter(layout, generic);
  const SerializerChoice serializer = resolved(plan, chosen_serializer(plan, registration));
  const SerializerOptions& settings = options_of(serializer);
  const FieldOptions options{.with_synthetic = true,
                             .with_transient = settings.serialize_transient.value_or(false),
                             .with_generics = plan.dialect().reads_generics && !is_record(),
                             .with_annotations = !is_record()};
  const std::vector<SerializedField> candidates = serialized_fields(plan, classes, options, settings);
  for (std::size_t level = 0; level < classes.size(); ++level) {
    if (level > 0) lineage_.push_back(superclass_of(plan.classes(), lineage_.back()));
    for (const FieldInfo& info : classes[level]->fields) {
      const auto found = std::ranges::find(candidates, &info, &SerializedField::info);
      if (found != candidates.end() && !found->is_removed && is_in(layout, *found))
        fields_.push_back({&info, level, type_of_field(plan.classes(), lineage_.back(), info), found->step});
    }
  }
}

// The struct has all the fields as its own, in the order of the bytes.
void ClassUse::take_steps(const Layout& layout, const std::vector<const ClassInfo*>& classes) {
  is_hand_written_ = true;
  for (const Step& step : layout.head) {
    JvmType owner = lineage_[0];
    for (const ClassInfo* type : classes) {
      const auto is_it = [&](const FieldInfo& field) {
        return field.name == step.name || concat(type->name, '.', field.name) == step.name;
      };
      if (const auto found = std::ranges::find_if(type->fields, is_it); found != type->fields.end()) {
        fields_.push_back({&*found, 0, type_of_field(plan_.classes(), owner, *found), step});
        break;
      }
      owner = superclass_of(plan_.classes(), owner);
    }
  }
}

bool ClassUse::is_record() const { return is_record_class(plan_.classes().require(lineage_[0].name)); }

Placement ClassUse::place(const UsedField& field) const {
  if (field.step.op == Op::unresolved) plan_.classes().require(innermost_class(field.step.type_name));
  Placement placement = scope_.place(field.step);
  if (placement.slot != Slot::any && placement.type == nullptr)
    placement.type = &plan_.registration(field.step.type_name);
  return placement;
}

Placement ClassUse::place_argument(const GenericType* generic, std::size_t index, bool is_key) const {
  return scope_.place_element(generic, {.op = is_key ? Op::key : Op::mapped,
                                        .slot = Slot::known,
                                        .type_argument = static_cast<std::uint8_t>(index)});
}

std::vector<Binding> ClassUse::item_bindings(const UsedField& field) const {
  const Step& step = field.step;
  const auto is_usual = [&](const SerializerChoice& given, const std::string& class_name) {
    return given.name.empty() || (!given.options && resolved(plan_, given).name ==
                                                        serializer_of(plan_, plan_.registration(class_name)));
  };
  std::vector<Binding> items;
  bool can_be_said = step.op != Op::number || step.form == IntegerForm::any_sign;
  if (step.serializer) {
    const SerializerOptions& options = options_of(*step.serializer);
    if (options.elements) items = {*options.elements};
    if (options.keys || options.values)
      items = {options.keys.value_or(Binding{}), options.values.value_or(Binding{})};
    can_be_said = items.empty() ? is_usual(*step.serializer, step.type_name)
                                : std::ranges::all_of(items, [&](const Binding& item) {
                                    return is_usual(item.serializer, item.class_name);
                                  });
  }
  if (can_be_said) return items;
  throw Error(
      ErrorKind::unsupported,
      concat("field ", field.info->name, " of ", lineage_[0].name, " is bound to an encoding of its own"),
      "Describe the class's steps with kryopp::layout, or use the dynamic API.");
}

std::string ClassUse::final_arguments(const GenericType* generic) const {
  std::string text;
  for (std::size_t i = 0; generic != nullptr && i < generic->arguments.size(); ++i) {
    const Registration* type = place_argument(generic, i, false).type;
    text += concat('<', type != nullptr ? type->name : "", final_arguments(&generic->arguments[i]), '>');
  }
  return text;
}

bool ClassUse::depends_on_arguments(std::string_view class_name, const GenericType* generic) const {
  if (class_name == "java.lang.Class") return false;
  try {
    return final_arguments(generic).find_first_not_of("<>") != std::string::npos;
  } catch (const Error&) {
    // An argument is missing, and may be final.
    return true;
  }
}

std::string ClassUse::fingerprint(std::size_t level) const {
  std::string text = lineage_[level].name;
  for (const UsedField& field : fields_) {
    if (field.level < level) continue;
    text += concat(';', field.info->name, ';', to_text(field.type), ';');
    try {
      const Placement placement = place(field);
      text +=
          concat(placement.type != nullptr ? placement.type->name : "", final_arguments(placement.generic));
    } catch (const Error& error) {
      text += error.problem();
    }
  }
  return text;
}

std::string ClassUse::surroundings() const {
  std::string text;
  for (const auto& [variable, type] : scope_.bindings()) {
    if (type != nullptr && variable.owner != nullptr)
      text += concat(';', variable.owner->name, variable.index, '=',
                     type->is_final == true ? type->class_name : "");
  }
  return text;
}

bool is_enum_class(const ClassInfo& info) { return info.superclass == "java.lang.Enum"; }
bool is_record_class(const ClassInfo& info) { return info.superclass == "java.lang.Record"; }
bool is_final_class(const ClassInfo& info) { return (info.modifiers & modifier::is_final) != 0; }
bool is_abstract_class(const ClassInfo& info) { return (info.modifiers & modifier::is_abstract) != 0; }

}  // namespace kryopp::detail
