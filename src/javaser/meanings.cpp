#include "javaser/meanings.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "javaser/from_java.hpp"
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

// Kryo calls no readResolve.
const char* why_unfit_for_kryo(const ClassLibrary& classes, const Descriptor& descriptor) {
  if (descriptor.name == "java.lang.invoke.SerializedLambda")
    return "it stands for a lambda, which only a JVM can rebuild";
  for (const Descriptor* level : descriptor.levels) {
    const ClassInfo* local = is_library_class(level->name) ? nullptr : classes.find(level->name);
    if (local != nullptr && local->serial.has_persistent_fields) return written_by_code;
  }
  const std::size_t dollar = descriptor.name.rfind('$');
  if (dollar == std::string::npos || is_library_class(descriptor.name)) return nullptr;
  const ClassInfo* outer = classes.find(descriptor.name.substr(0, dollar));
  const bool is_proxy = outer != nullptr && outer->serial.has_write_replace &&
                        std::ranges::count(descriptor.levels, outer->name, &Descriptor::name) == 0;
  return is_proxy ? written_as_proxy : nullptr;
}

Kind box_kind(const Descriptor& descriptor, const std::vector<Part>& parts) {
  const auto* box = std::ranges::find(jvm_primitives, descriptor.name, &Primitive::box);
  if (box == jvm_primitives.end() || parts.size() != 1 || parts.front().primitive != box->kind)
    return Kind::null;
  return box->kind;
}

constexpr std::string_view properties_class = "java.util.Properties";

// A rule knows the subclasses of its own library, whose fields are the value itself or only tune it. The
// defaults of a Properties are the exception.
bool adds_to_rule(const Descriptor& subclass) {
  const std::string& name = subclass.name;
  const bool is_known = name.starts_with("java.") || name.starts_with("sun.") || name.starts_with("scala.");
  return (!is_known || name == properties_class) && (!subclass.fields.empty() || subclass.has_extras());
}

// Fields that its code left out are null.
void append_fields(std::vector<Value>& items, const Level& level) {
  for (const Value token : level.fields) items.push_back(meaning_of(token));
  items.resize(items.size() + level.owner->fields.size() - level.fields.size());
}

}  // namespace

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

const Descriptor& StreamClasses::intern(Descriptor descriptor) {
  // These may throw, and then the store must not get ahead of the meanings.
  plan_->classes().find(descriptor.name);
  plan_->classes().find(descriptor.name.substr(0, descriptor.name.rfind('$')));
  const Descriptor& kept = descriptors_.intern(std::move(descriptor));
  if (kept.index == meanings_.size())
    meanings_.push_back(std::make_unique<const ClassMeaning>(meaning_of_class(kept)));
  return kept;
}

ClassMeaning StreamClasses::meaning_of_class(const Descriptor& descriptor) const {
  ClassMeaning meaning;
  meaning.unfinished.class_name = meaning.by_fields.class_name = descriptor.name;
  meaning.by_fields.parts = parts_of(descriptor);
  meaning.box = box_kind(descriptor, meaning.by_fields.parts);
  meaning.has_ordinary_objects =
      (descriptor.flags & (serial_flag::serializable | serial_flag::externalizable)) != 0 &&
      (descriptor.flags & serial_flag::is_enum) == 0 && !is_array(descriptor.name) &&
      descriptor.name != "java.lang.String" && descriptor.name != "java.lang.Class";
  const bool is_wrapper = meaning.box != Kind::null || descriptor.name == "scala.Some";
  for (const Descriptor* level : descriptor.levels) {
    meaning.has_only_fields &= !level->has_extras();
    for (const SerialField& field : level->fields)
      meaning.items.push_back({meaning.items.size() + 1, is_wrapper ? std::string_view() : field.name});
  }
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
  const RulesByClass<FromJavaRule>& rules = JavaRules::get().from_java;
  for (const Descriptor* level : descriptor.levels) {
    const auto found = rules.find(level->name);
    meaning.may_add_to_rule = found == rules.end() && (meaning.may_add_to_rule || adds_to_rule(*level));
    if (found == rules.end()) continue;
    meaning.rule = &found->second;
    meaning.rule_level = level;
    meaning.omits_fields |= level == &descriptor && found->second.omits_fields;
  }
  return meaning;
}

void StreamClasses::from_java(NodeMaker& maker, SerialObject& object, std::size_t object_count) {
  const ClassMeaning& known = meaning(*object.descriptor);
  object.is_deferred = false;
  if (known.is_module) {
    object.form = &forms_.of_module(object.descriptor->name);
    return;
  }
  bool is_lifted_by_rule = false;
  if (known.rule != nullptr) {
    FromJava lifting(maker, object, *known.rule_level, object_count);
    try {
      known.rule->apply(lifting);
      is_lifted_by_rule = lifting.is_done();
      if (!is_lifted_by_rule) take_fields_from_java(maker, object);
    } catch (const FromJava::Opaque&) {
      take_fields_from_java(maker, object, true);
    }
  } else {
    known.has_only_fields ? take_plain_fields(maker, object) : take_fields_from_java(maker, object);
    if (known.box != Kind::null && object.form == &known.by_fields) object.unboxed = object.parts().front();
  }
  if (object.form->view == View::formatted) check_formatted(object);
  if (is_lifted_by_rule && known.may_add_to_rule) keep_additions(maker, object);
}

// The value that the rule has made becomes a part, after the fields of the subclasses.
void StreamClasses::keep_additions(NodeMaker& maker, SerialObject& object) {
  const ClassMeaning& known = meaning(*object.descriptor);
  const Form& complete = known.by_fields;
  if (object.form->class_name != complete.class_name) return;
  items_.clear();
  std::vector<Value> data;
  std::vector<const Part*> parts;
  const Part* next_part = complete.parts.data();
  bool is_below_rule = false;
  for_each_level(object, [&](const Level& level) {
    const Part* first = std::exchange(next_part, next_part + level.owner->fields.size());
    const bool has_no_defaults =
        level.owner->name == properties_class && std::ranges::all_of(level.fields, &Value::is_null);
    if (is_below_rule && adds_to_rule(*level.owner) && !has_no_defaults) {
      append_fields(items_, level);
      while (first != next_part) parts.push_back(first++);
      for (const Value token : level.extras) data.push_back(meaning_of(token));
    }
    is_below_rule |= level.owner == known.rule_level;
  });
  if (parts.empty() && data.empty()) return;
  const Node base{object.form, object.data, Node::no_serial, object.size, false};
  items_.push_back(ValueAccess::of_node(*std::construct_at(maker.allocate<Node>(1), base)));
  if (!data.empty()) items_.push_back(maker.array("[Ljava.lang.Object;", data));
  const std::string variant =
      concat("extended ", object.descriptor->index, ' ', parts.size(), ' ', items_.size());
  const Form& extended = forms_.get(complete.class_name, variant, [&](Form& form) {
    for (const Part* part : parts) form.parts.push_back(*part);
    form.content = {static_cast<std::uint32_t>(parts.size())};
    form.parts.push_back({"@value"});
    if (!data.empty()) form.parts.push_back({added_data_key});
  });
  maker.fill<Value>(object, extended, items_);
}

// Unless there is a box among them, the tokens are the parts too.
void StreamClasses::take_plain_fields(NodeMaker& maker, SerialObject& object) const {
  const auto is_box = [](Value token) {
    return serial_object(token) != nullptr && !serial_object(token)->unboxed.is_null();
  };
  object.form = &meaning(*object.descriptor).by_fields;
  object.size = static_cast<std::uint32_t>(object.tokens.size());
  object.data = object.tokens.data();
  if (std::ranges::none_of(object.tokens, is_box)) return;
  auto* parts = maker.allocate<Value>(object.size);
  object.data = parts;
  for (const Value token : object.tokens) std::construct_at(parts++, meaning_of(token));
}

// What only code can make sense of shows as a last part, so that nothing is hidden. With `is_partial`, the
// fields are not the object's state, and so are of no use to Kryo.
void StreamClasses::take_fields_from_java(NodeMaker& maker, SerialObject& object, bool is_partial) {
  const Form& complete = meaning(*object.descriptor).by_fields;
  items_.clear();
  std::vector<Value> data;
  for_each_level(object, [&](const Level& level) {
    append_fields(items_, level);
    for (const Value token : level.extras) data.push_back(meaning_of(token));
    is_partial |= level.fields.size() < level.owner->fields.size() || level.owner->is_externalizable() ||
                  (!level.extras.empty() && is_library_class(level.owner->name));
  });
  if (!is_partial && data.empty()) return maker.fill<Value>(object, complete, items_);
  items_.push_back(maker.array("[Ljava.lang.Object;", data));
  const std::string variant = concat(is_partial ? "partial " : "with data ", object.descriptor->index);
  const Form& with_data = forms_.get(complete.class_name, variant, [&](Form& form) {
    form.parts = complete.parts;
    form.parts.push_back({added_data_key});
    form.unfit_for_kryo = is_partial ? written_by_code : complete.unfit_for_kryo;
  });
  maker.fill<Value>(object, with_data, items_);
}

}  // namespace kryopp::detail
