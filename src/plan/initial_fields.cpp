#include "plan/initial_fields.hpp"

#include <algorithm>
#include <type_traits>

#include <kryopp/error.hpp>

#include "model/class_names.hpp"
#include "plan/declared_types.hpp"
#include "plan/linker.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {
namespace {

// Nothing if the text is no number, as in a setup file that has been edited.
std::optional<Value> parse_literal(Kind kind, const std::string& text) {
  return with_primitive_type(kind, [&]<class T>(T /*zero*/) {
    const auto number = parse_number<std::conditional_t<std::is_floating_point_v<T>, T, std::int64_t>>(text);
    return number ? std::optional(ValueAccess::of_number(static_cast<T>(*number))) : std::nullopt;
  });
}

// Every record that lacks the field points to this one node. It is not marked as shared, so each gets a copy.
struct InitialNode {
  Node node{};
  std::string text;
  std::vector<Value> parts;
};

bool fill(InitialNode& made, const Layout& layout, const std::optional<std::string>& text) {
  const Form& form = layout.form;
  made.node = {&form, nullptr, Node::no_serial, 0, false};
  if (text && layout.shape == Shape::string) {
    made.text = *text;
    made.node.data = made.text.data();
    made.node.size = static_cast<std::uint32_t>(made.text.size());
    return true;
  }
  if (text) {
    made.node.size =
        static_cast<std::uint32_t>(std::ranges::find(form.constants, *text) - form.constants.begin());
    return made.node.size < form.constants.size();
  }
  if (layout.shape == Shape::primitive_array) {
    made.node.data = made.text.data();
    return true;
  }
  // All that an empty collection can be given here is the natural order.
  if (layout.shape != Shape::steps ||
      form.parts.size() > (form.parts.empty() || form.parts[0].key != "comparator" ? 0U : 1U))
    return false;
  made.parts.resize(1);
  made.node.data = made.parts.data();
  made.node.size = static_cast<std::uint32_t>(form.parts.size());
  return form.is_singleton || form.view == View::elements || form.view == View::pairs ||
         form.view == View::entries;
}

// A layout of fields is not asked for, as it may be the one that is being made.
const Layout* layout_without_fields(const Plan& plan, std::string_view class_name) {
  try {
    const Registration& type = plan.registration(class_name);
    return serializer_of(plan, type).find("FieldSerializer") == std::string::npos ? &plan.layout(type)
                                                                                  : nullptr;
  } catch (const Error&) {
    return nullptr;
  }
}

std::optional<InitialField> initial_field(const Plan& plan, const std::optional<InitialValue>& value,
                                          const FieldInfo& field, std::size_t part) {
  if (!value) return InitialField{part};
  if (!value->text && value->class_name.empty()) return std::nullopt;
  const std::string_view type = value->class_name.empty() ? field.type : unboxed_name(value->class_name);
  if (const Primitive* primitive = primitive_named(type))
    return InitialField{part, parse_literal(primitive->kind, value->text.value_or(""))};
  const Layout* layout = layout_without_fields(plan, value->class_name.empty() ? "java.lang.String" : type);
  auto made = std::make_shared<InitialNode>();
  if (layout == nullptr || !fill(*made, *layout, value->text)) return InitialField{part};
  return InitialField{part, ValueAccess::of_node(made->node), made};
}

}  // namespace

const InitialValues* InitialFields::values_of(const ClassInfo& type) {
  if (!type.constructor) return nullptr;
  if (type.name != class_name_) return &*type.constructor;
  if (!constructed_ && plan_.recipe().classes)
    constructed_ = plan_.recipe().classes->run_constructor(type.name);
  if (!constructed_) constructed_ = type.constructor;
  return &*constructed_;
}

std::optional<InitialField> InitialFields::of(const FieldInfo& field, std::size_t part) {
  const Instantiator instantiator = plan_.recipe().instantiator;
  if (instantiator == Instantiator::unknown) return InitialField{part};
  const std::vector<const ClassInfo*> lineage = plan_.classes().lineage(class_name_);
  if (instantiator == Instantiator::no_constructor || !lineage.front()->constructor) return std::nullopt;
  // A subclass's constructor runs later, so it wins.
  std::optional<InitialField> found;
  bool is_settled = false;
  for (const ClassInfo* type : lineage) {
    const InitialValues* values = values_of(*type);
    if (!is_settled && (values == nullptr || values->contains(field.name))) {
      found =
          values == nullptr ? InitialField{part} : initial_field(plan_, values->at(field.name), field, part);
      is_settled = true;
    }
    const auto declared = std::ranges::find(type->fields, field.name, &FieldInfo::name);
    if (declared == type->fields.end()) continue;
    if (&*declared == &field) break;
    // That was of a field which hides this one.
    found.reset();
    is_settled = false;
  }
  return found;
}

std::vector<InitialField> initial_fields_beyond(const Plan& plan, const Layout& layout, const Form& source) {
  const Form& form = layout.form;
  std::vector<InitialField> found;
  if (!layout.is_by_field || source.view != View::object || is_library_class(form.class_name)) return found;
  InitialFields initial(plan, form.class_name);
  for (std::size_t part = 0; part < form.parts.size(); ++part) {
    if (std::ranges::count(source.parts, form.parts[part].key, &Part::key) > 0) continue;
    const FieldInfo* field = declared_field(plan.classes(), form.class_name, form.parts[part].key);
    if (auto value = field != nullptr ? initial.of(*field, part) : std::nullopt)
      found.push_back(std::move(*value));
  }
  return found;
}

}  // namespace kryopp::detail
