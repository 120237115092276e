#include "dynamic/field_mapping.hpp"

#include <algorithm>
#include <memory>

#include "javaser/meanings.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

constexpr std::size_t missing = SIZE_MAX;

template <class Range, class... Key>
std::size_t index_in(const Range& range, std::string_view name, Key... key) {
  const auto found = std::ranges::find(range, name, key...);
  return found == range.end() ? missing : static_cast<std::size_t>(found - range.begin());
}

[[noreturn]] void fail_unfit(const Form& source, std::string_view problem) {
  throw Error(ErrorKind::mismatch, concat("cannot convert a ", source.class_name, ": ", problem),
              "Register the class in the same way in the source and the target.");
}

// Kryo 5 does not write what array is behind an Arrays.asList, and reads it as an Object[].
bool is_component_type(const Form& form, const Part& part) {
  return form.class_name == "java.util.Arrays$ArrayList" && part.key == "componentType";
}

Value default_for(const Form& form, const Part& part) {
  if (!is_component_type(form, part)) return ValueAccess::default_of(part.primitive);
  static constexpr std::string_view name = "java.lang.Object";
  static const Form text = [] {
    Form made;
    made.view = View::text;
    return made;
  }();
  static const Node node{&text, name.data(), Node::no_serial, name.size(), false};
  return ValueAccess::of_node(node);
}

}  // namespace

FieldMapping::FieldMapping(const Plan& target_plan, const Form& source, const SerializerChoice* serializer) {
  if (source.class_name.empty()) {
    throw Error(ErrorKind::mismatch, "the values of one turn of a loop have no class to write them under",
                "Give the target the same steps as the source.");
  }
  type_ = &target_plan.registration(source.class_name);
  body_type_ = &target_plan.under(serializer, *type_);
  layout_ = &target_plan.layout(*body_type_);
  writes_base_ =
      extends_library_value(source) && (layout_->shape == Shape::steps || layout_->shape == Shape::string);
  match(target_plan, source);
  const bool is_string = layout_->shape == Shape::string && source.view == View::text && dropped_.is_empty();
  is_usual_ = (is_string || layout_->shape == Shape::steps) && !writes_base_ && !type_->is_refused &&
              !layout_->form.is_singleton && source.view != View::enumerated &&
              type_->encoded_name.size() <= longest_usual_name;
}

FieldMapping::FieldMapping(const Plan& target_plan, const Form& source, const Layout& nested)
    : layout_(&nested) {
  match(target_plan, source);
}

void FieldMapping::match(const Plan& target_plan, const Form& source) {
  const Form& target = layout_->form;
  if (layout_->shape == Shape::code) return;
  if (source.only_for != target.only_for) {
    const std::string& serializer = source.only_for.empty() ? target.only_for : source.only_for;
    throw Error(ErrorKind::unsupported,
                concat("cannot convert a ", source.class_name, ": what ",
                       serializer.substr(0, serializer.find('(')), " reads is not just its fields"),
                "Give the source and the target the same serializer for it, or convert on the JVM.");
  }
  if (layout_->shape == Shape::java_stream) return;
  if (source.unfit_for_kryo != nullptr) {
    throw Error(ErrorKind::unsupported,
                concat("cannot convert a ", source.class_name, ": ", source.unfit_for_kryo),
                "Register it with Kryo's JavaSerializer (--to-register CLASS@java), or convert on the JVM.");
  }
  dropped_ = DroppedParts(target_plan, source, *layout_);
  if (writes_base_ || (layout_->shape == Shape::string && source.view == View::formatted)) return;
  const bool is_leaf = layout_->shape != Shape::steps;
  if (is_leaf ? source.view != target.view || source.primitive != target.primitive : !holds_values(source)) {
    fail_unfit(source, "the target's serializer writes something else");
  }
  for (const std::string& constant : source.constants)
    sources_.push_back(index_in(target.constants, constant));
  if (source.view == View::elements && target.view == View::gathered &&
      target.gathering == Gathering::linked_list) {
    list_end_ = &target_plan.layout(target_plan.registration("scala.collection.immutable.Nil$")).form;
  } else if (layout_->is_by_field && rebuild_of(target.class_name) != nullptr &&
             (source.view == View::elements || (source.view == View::wrapper && source.parts.size() == 1))) {
    rebuild_ = rebuild_of(target.class_name);
  } else if (!is_leaf) {
    match_parts(source);
  }
}

void FieldMapping::match_parts(const Form& source) {
  const Form& target = layout_->form;
  is_same_ = source.view == target.view &&
             std::ranges::equal(source.parts, target.parts, {}, &Part::key, &Part::key);
  if (is_same_) return;
  if (target.view == View::tuple && source.view == View::gathered) {
    for (std::size_t i = 0; i < source.parts.size(); ++i) {
      if (source.parts[i].primitive != Kind::null) sources_.push_back(i);
    }
    if (sources_.size() == target.parts.size()) return;
    sources_.clear();
  }
  const auto has_elements = [](View view) {
    return view == View::elements || view == View::pairs || view == View::entries;
  };
  const bool source_is_list = source.view == View::gathered || source.view == View::wrapper;
  const bool fits_as_list = source_is_list && target.view == View::elements;
  if (has_elements(target.view) ? source.view != target.view && !fits_as_list : has_elements(source.view)) {
    fail_unfit(source, "one side writes it field by field, and the other element by element");
  }
  // Reading fields that the bytes lack leaves them at their defaults, on the JVM too.
  const bool may_lack_parts = layout_->is_by_field && source.view == View::object;
  for (const Part& part : target.parts) {
    sources_.push_back(index_in(source.parts, part.key, &Part::key));
    if (sources_.back() == missing && !may_lack_parts && !is_component_type(target, part)) {
      fail_unfit(source,
                 concat("the target writes its '", part.key, "', which the source's bytes do not hold"));
    }
  }
  is_reordered_ = source.view == View::object && target.view == View::object && layout_->loop.empty() &&
                  std::ranges::count(sources_, missing) == 0;
}

// The tail is a view of the other elements, and is split in its turn.
std::span<const Value> FieldMapping::head_and_tail(const Node& list, NodeMaker& maker) const {
  if (list.size == 0) fail_malformed(list, "has no elements");
  const Node rest{list.size > 1 ? list.form : list_end_, list.items().data() + 1, Node::no_serial,
                  list.size - 1, false};
  auto* parts = maker.allocate<Value>(2);
  std::construct_at(parts, list.items().front());
  std::construct_at(parts + 1, ValueAccess::of_node(*std::construct_at(maker.allocate<Node>(1), rest)));
  return {parts, 2};
}

std::span<const Value> FieldMapping::rebuilt(const Node& node, NodeMaker& maker) const {
  const Form& target = layout_->form;
  const std::vector<NamedValue> fields =
      rebuild_(maker, target.class_name, ValueAccess::of_node(node).elements());
  std::vector<Value> items;
  for (const Part& part : target.parts) {
    const auto given = std::ranges::find_if(
        fields, [&](const NamedValue& field) { return is_field_named(part.key, field.name); });
    items.push_back(given != fields.end() ? given->value : ValueAccess::default_of(part.primitive));
  }
  return maker.keep<Value>(items);
}

std::span<const Value> FieldMapping::rearranged(const Node& node, NodeMaker& maker, Arena& room) const {
  if (rebuild_ != nullptr) return rebuilt(node, maker);
  if (list_end_ != nullptr) return head_and_tail(node, maker);
  const Form& target = layout_->form;
  if (is_reordered_) {
    auto* const items = room.allocate<Value>(sources_.size());
    for (Value* to = items; const std::size_t source : sources_)
      ValueAccess::copy(*to++, node.items()[source]);
    return {items, sources_.size()};
  }
  std::optional<Elements> gathered;
  if (node.form->view != target.view && target.view == View::elements) gathered.emplace(node);
  const std::span<const Value> elements =
      node.form->view == target.view ? node.elements() : std::span<const Value>();
  const std::size_t count = sources_.size() + (gathered ? gathered->size() : elements.size());
  auto* const items = room.allocate<Value>(count);
  for (std::size_t i = 0; i < sources_.size(); ++i)
    std::construct_at(
        items + i, sources_[i] == missing ? default_for(target, target.parts[i]) : node.items()[sources_[i]]);
  dropped_.initialise(node, {items, sources_.size()});
  const std::span<Value> rest(items + sources_.size(), items + count);
  gathered ? void(std::ranges::uninitialized_copy(*gathered, rest))
           : void(std::ranges::uninitialized_copy(elements, rest));
  return {items, count};
}

std::size_t FieldMapping::ordinal(const Node& node) const {
  if (sources_[node.size] == missing) {
    fail_unfit(*node.form, concat("the target's class has no constant ", node.form->constants[node.size]));
  }
  return sources_[node.size];
}

}  // namespace kryopp::detail
