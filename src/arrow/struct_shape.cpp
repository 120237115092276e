#include "arrow/struct_shape.hpp"

#include <algorithm>

#include "arrow/cells.hpp"
#include "files/split_reader.hpp"
#include "views/enumerated.hpp"
#include "views/gathering.hpp"
#include "views/time_text.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::arrow {
namespace {

using ShapeSource = StructShape::Source;

const Form& made_form(bool is_instant) {
  static const auto forms = [] {
    std::array<Form, 2> made;
    made[0].class_name = "java.lang.String";
    made[0].view = View::text;
    made[1].class_name = "java.time.Instant";
    made[1].view = View::formatted;
    made[1].text_format = TextFormat::instant;
    made[1].parts = {{"seconds", Kind::int64}, {"nanos", Kind::int64}};
    return made;
  }();
  return forms[is_instant ? 1 : 0];
}

}  // namespace

StructShape pair_shape() { return {std::string(pair_class), {{"key"}, {"value"}}, ShapeSource::arguments}; }

StructShape tuple_shape(std::size_t size) {
  StructShape shape{concat("scala.Tuple", size), {}, ShapeSource::arguments};
  for (std::size_t i = 1; i <= size; ++i) shape.fields.push_back({concat('_', i)});
  return shape;
}

StructShape either_shape(bool is_left) {
  return is_left ? StructShape{"scala.util.Left", {{"left"}}, ShapeSource::left}
                 : StructShape{"scala.util.Right", {{"right"}}, ShapeSource::right};
}

StructShape enumerated_shape() {
  return {
      "scala.Enumeration$Value", {{"enumeration"}, {"id", Kind::int32}, {"name"}}, ShapeSource::enumerated};
}

StructShape shape_of(const Form& form) {
  if (&form == &pair_form()) return pair_shape();
  if (form.view == View::tuple) return tuple_shape(form.parts.size());
  if (form.view == View::enumerated) return enumerated_shape();
  if (form.view == View::formatted) return {form.class_name, {{"instant"}, {"zone"}}, ShapeSource::placed};
  if (form.view == View::gathered) {
    StructShape shape = tuple_shape(static_cast<std::size_t>(
        std::ranges::count_if(form.parts, [](const Part& part) { return part.primitive != Kind::null; })));
    shape.source = ShapeSource::gathered;
    return shape;
  }
  for (const bool is_left : {true, false}) {
    StructShape shape = either_shape(is_left);
    if (form.class_name == shape.class_name && form.parts.size() == 1) return shape;
  }
  return {form.class_name, form.parts};
}

FieldValues::FieldValues(const Node& node, const StructShape& shape, const ClassLibrary& classes) {
  if (shape.source == ShapeSource::gathered) made_ = gather_elements(node);
  if (shape.source == ShapeSource::placed) take_placed(node);
  if (shape.source == ShapeSource::enumerated) take_enumerated(node, classes);
  values_ = shape.is_plain() ? node.parts() : made_;
}

void FieldValues::take_placed(const Node& node) {
  const Moment moment = moment_in(node);
  const bool has_zone = std::ranges::count(node.form->parts, "zone", &Part::key) > 0;
  zone_ =
      has_zone ? part_of(node, "zone").as_string() : offset_text(part_of(node, "totalSeconds").as_integer());
  instant_ = {ValueAccess::of_number(moment.seconds), ValueAccess::of_number(moment.nanos)};
  nodes_ = {Node{&made_form(true), instant_.data(), Node::no_serial, 2, false}, text_node(zone_)};
  made_ = {ValueAccess::of_node(nodes_[0]), ValueAccess::of_node(nodes_[1])};
}

// The name is not in the bytes, but mostly in the enumeration's class.
void FieldValues::take_enumerated(const Node& node, const ClassLibrary& classes) {
  const Enumerated value = enumerated(node);
  nodes_[0] = text_node(value.owner);
  made_ = {ValueAccess::of_node(nodes_[0]), node.content(1), Value()};
  const ClassInfo* owner = classes.find(value.owner);
  if (owner == nullptr) return;
  const auto named = std::ranges::find(owner->enumeration_values, value.id, &EnumerationValue::id);
  if (named == owner->enumeration_values.end()) return;
  nodes_[1] = text_node(named->name);
  made_[2] = ValueAccess::of_node(nodes_[1]);
}

PairNode::PairNode(std::pair<Value, Value> entry)
    : items_{entry.first, entry.second}, node_{&pair_form(), items_.data(), Node::no_serial, 2, false} {}

Node text_node(std::string_view text) {
  return {&made_form(false), text.data(), Node::no_serial, static_cast<std::uint32_t>(text.size()), false};
}

}  // namespace kryopp::detail::arrow
