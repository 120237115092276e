#include "javaser/meanings.hpp"

#include <algorithm>
#include <ranges>

#include "javaser/lifting.hpp"
#include "model/class_names.hpp"
#include "plan/class_views.hpp"
#include "views/text_formats.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr const char* written_by_code = "code of its own wrote its state, not its fields";

bool has_field(const ClassInfo& info, std::string_view name) {
  return std::ranges::count(info.fields, name, &FieldInfo::name) > 0;
}

// Kryo calls no readResolve, and the JVM refuses another version of a class.
const char* why_unfit_for_kryo(const ClassLibrary& classes, const Descriptor& descriptor) {
  if (descriptor.name == "java.lang.invoke.SerializedLambda")
    return "it stands for a lambda, which only a JVM can rebuild";
  for (const Descriptor* level : descriptor.levels) {
    const ClassInfo* local = is_library_class(level->name) ? nullptr : classes.find(level->name);
    if (local == nullptr) continue;
    if (local->serial.has_persistent_fields) return written_by_code;
    const auto is_lost = [&](const SerialField& field) { return !has_field(*local, field.name); };
    if (local->serial.version.value_or(level->version) != level->version &&
        std::ranges::any_of(level->fields, is_lost))
      return "the classpath has another version of it, which lacks fields that the bytes hold";
  }
  const std::size_t dollar = descriptor.name.rfind('$');
  if (dollar == std::string::npos || is_library_class(descriptor.name)) return nullptr;
  const ClassInfo* outer = classes.find(descriptor.name.substr(0, dollar));
  const bool is_proxy = outer != nullptr && outer->serial.has_write_replace &&
                        std::ranges::count(descriptor.levels, outer->name, &Descriptor::name) == 0;
  return is_proxy ? written_as_proxy : nullptr;
}

// In the order of the bytes. A field that a subclass hides has its class's name before its own.
std::vector<Part> parts_of(const Descriptor& descriptor) {
  std::vector<Part> parts;
  ClassNames taken;
  for (const Descriptor* level : std::views::reverse(descriptor.levels)) {
    for (const SerialField& field : std::views::reverse(level->fields)) {
      const bool is_hidden = !taken.insert(field.name).second;
      parts.push_back({is_hidden ? concat(level->name, '.', field.name) : field.name, field.primitive});
    }
  }
  std::ranges::reverse(parts);
  return parts;
}

Kind box_kind(const Descriptor& descriptor, const std::vector<Part>& parts) {
  const auto* box = std::ranges::find(jvm_primitives, descriptor.name, &Primitive::box);
  if (box == jvm_primitives.end() || parts.size() != 1 || parts.front().primitive != box->kind)
    return Kind::null;
  return box->kind;
}

}  // namespace

const Descriptor& StreamClasses::intern(Descriptor descriptor) {
  // These may throw, and then the store must not get ahead of the meanings.
  plan_->classes().find(descriptor.name);
  plan_->classes().find(descriptor.name.substr(0, descriptor.name.rfind('$')));
  const Descriptor& kept = descriptors_.intern(std::move(descriptor));
  if (kept.index == meanings_.size()) meanings_.push_back(meaning_of_class(kept));
  return kept;
}

ClassMeaning StreamClasses::meaning_of_class(const Descriptor& descriptor) const {
  ClassMeaning meaning;
  meaning.unfinished.class_name = meaning.by_fields.class_name = descriptor.name;
  meaning.by_fields.parts = parts_of(descriptor);
  meaning.box = box_kind(descriptor, meaning.by_fields.parts);
  choose_field_view(*plan_, meaning.by_fields);

  const ClassInfo* local = plan_->classes().find(descriptor.name);
  const bool may_be_module = local != nullptr
                                 ? has_field(*local, "MODULE$")
                                 : std::ranges::count(descriptor.fields, "$outer", &SerialField::name) == 0;
  meaning.is_module =
      (descriptor.name.ends_with('$') && may_be_module) || descriptor.name == "scala.runtime.BoxedUnit";
  if (local != nullptr) {
    meaning.omits_fields = local->serial.has_write_object && !local->serial.may_write_fields;
  }
  meaning.by_fields.unfit_for_kryo = why_unfit_for_kryo(plan_->classes(), descriptor);
  const RulesByClass<LiftRule>& rules = JavaRules::get().lift;
  for (const Descriptor* level : descriptor.levels) {
    const auto found = rules.find(level->name);
    if (found == rules.end()) continue;
    meaning.rule = &found->second;
    meaning.rule_level = level;
    meaning.omits_fields |= level == &descriptor && found->second.omits_fields;
  }
  return meaning;
}

void StreamClasses::lift(NodeMaker& maker, SerialObject& object, std::size_t object_count) {
  const ClassMeaning& known = meaning(*object.descriptor);
  object.is_deferred = false;
  if (known.is_module) {
    object.form = &forms_.of_module(object.descriptor->name);
    return;
  }
  if (known.rule != nullptr) {
    Lifting lifting(maker, object, *known.rule_level, object_count);
    try {
      known.rule->apply(lifting);
      if (!lifting.is_done()) lift_by_fields(maker, object);
    } catch (const Lifting::Opaque&) {
      lift_by_fields(maker, object, true);
    }
  } else {
    lift_by_fields(maker, object);
    if (known.box != Kind::null && object.form == &known.by_fields) object.unboxed = object.parts().front();
  }
  if (object.form->view == View::formatted) check_formatted(object);
}

// What only code can make sense of shows as a last part, so that nothing seems lost.
void StreamClasses::lift_by_fields(NodeMaker& maker, SerialObject& object, bool is_partial) {
  const Form& complete = meaning(*object.descriptor).by_fields;
  items_.clear();
  std::vector<Value> data;
  for_each_level(object, [&](const Level& level) {
    for (const Value token : level.fields) items_.push_back(meaning_of(token));
    const bool is_omitted = level.fields.size() < level.owner->fields.size();
    if (is_omitted) items_.resize(items_.size() + level.owner->fields.size());
    if (is_omitted || level.owner->is_externalizable() ||
        (!level.extras.empty() && is_library_class(level.owner->name))) {
      is_partial = true;
      for (const Value token : level.extras) data.push_back(meaning_of(token));
    }
  });
  if (!is_partial) return maker.fill<Value>(object, complete, items_);
  items_.push_back(maker.array("[Ljava.lang.Object;", data));
  const Form& partial =
      forms_.get(complete.class_name, concat("partial ", object.descriptor->index), [&](Form& form) {
        form.parts = complete.parts;
        form.parts.push_back({"@data"});
        form.unfit_for_kryo = written_by_code;
      });
  maker.fill<Value>(object, partial, items_);
}

}  // namespace kryopp::detail
