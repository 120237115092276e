#include "javaser/from_java.hpp"

#include <algorithm>

#include "model/page.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// The reader that is lifting owns all these nodes.
Value marked_shared(Value value) {
  if (const Node* node = node_of(value)) const_cast<Node*>(node)->is_shared = true;  // NOLINT(*-const-cast)
  return value;
}

void require_transparent(Value value) {
  if (serial_object(value) != nullptr && node_of(value)->form->view == View::object) throw FromJava::Opaque();
}

}  // namespace

std::optional<Value> find_field(const SerialObject& object, std::string_view name) {
  std::optional<Value> found;
  for_each_level(object, [&](const Level& level) {
    for (std::size_t i = 0; i < level.fields.size(); ++i) {
      if (!found && level.owner->fields[i].is_named(name)) found = meaning_of(level.fields[i]);
    }
  });
  return found;
}

FromJava::FromJava(NodeMaker& maker, SerialObject& object, const Descriptor& level, std::size_t object_count)
    : maker_(maker), object_(object), steps_left_(object_count) {
  for_each_level(object, [&](const Level& each) {
    if (each.owner == &level) extras_ = each.extras;
  });
}

void FromJava::misfit(std::string_view problem) const {
  if (std::ranges::none_of(object_.descriptor->levels, &Descriptor::has_extras)) throw Opaque();
  fail_malformed(object_, problem);
}

Value FromJava::field_of(Value owner, std::string_view name) const {
  const SerialObject* object = serial_object(owner);
  if (object != nullptr && object != &object_ && object->tokens.empty()) throw Opaque();
  const std::optional<Value> value = object != nullptr ? find_field(*object, name) : std::nullopt;
  if (!value) fail_malformed(object_, concat("lacks the field '", name, "'"));
  return object == &object_ ? *value : marked_shared(*value);
}

std::size_t FromJava::count_in(Value number) const {
  require(ValueAccess::tag(number) == Kind::int32 && number.as_integer() >= 0, "has a size that is none");
  return static_cast<std::size_t>(number.as_integer());
}

std::string_view FromJava::text_in(Value string) const {
  const Node* node = node_of(string);
  require(node != nullptr && node->form->view == View::text, "lacks one of its strings");
  return node->text();
}

Values FromJava::elements_in(Value sequence) const {
  require_transparent(sequence);
  require(sequence.kind() == Kind::sequence, "lacks the array or collection of its elements");
  Values elements = sequence.elements();
  for (const Value element : elements) marked_shared(element);
  return elements;
}

Value FromJava::element_of(Value array, std::size_t index) const {
  require_transparent(array);
  const Node* node = node_of(array);
  require(node != nullptr && node->form->view == View::elements && index < node->elements().size(),
          "has a size that its arrays do not bear out");
  return marked_shared(node->elements()[index]);
}

Elements FromJava::entries_in(Value map) const {
  require_transparent(map);
  require(map.kind() == Kind::map, "lacks the map of its elements");
  Elements entries(*node_of(map));
  for (std::size_t i = 0; i < entries.size(); ++i) marked_shared(entries.entry(i).first);
  return entries;
}

// Always damage, or every object of a cycle would walk it.
void FromJava::step() {
  if (steps_left_-- == 0) fail_malformed(object_, "contains itself");
}

Values FromJava::objects() const {
  Values objects;
  objects.reserve(extras_.size());
  for (const Value token : extras_) {
    if (!is_block(token)) objects.push_back(meaning_of(token));
  }
  return objects;
}

std::string FromJava::block() const {
  std::string bytes;
  for (const Value token : extras_) {
    if (is_block(token)) bytes += node_of(token)->text();
  }
  return bytes;
}

Values FromJava::counted_objects(std::int32_t count, std::size_t width, std::size_t before) const {
  Values all = objects();
  std::size_t size = 0;
  for (const Value object : all) size += page_of(object) != nullptr ? node_of(object)->size : 1;
  require(count >= 0 && size == before + static_cast<std::size_t>(count) * width,
          "has a size that its elements do not bear out");
  return all;
}

Values FromJava::objects_before_mark() const {
  Values all = objects();
  require(!all.empty() && all.back().class_name().ends_with("End$"), "lacks the mark of its end");
  all.pop_back();
  return all;
}

Values FromJava::tuples_of(std::span<const Value> keys_and_values) const {
  require(keys_and_values.size() % 2 == 0, "has a key without a value");
  Values tuples;
  for (std::size_t i = 0; i < keys_and_values.size(); i += 2) {
    const Value key = keys_and_values[i], value = keys_and_values[i + 1];
    tuples.push_back(page_of(key) != nullptr && key.is_same_object(value) ? key : maker_.tuple(key, value));
  }
  return tuples;
}

void FromJava::become(std::string_view name, std::string_view row, const Values& items, bool has_entries) {
  const Form& form = maker_.forms().of_row(name, row, has_entries);
  require(items.size() >= form.parts.size(), "lacks one of its parts");
  require(form.view != View::pairs || (items.size() - form.parts.size()) % 2 == 0,
          "has a key without a value");
  maker_.fill<Value>(object_, form, items);
  is_done_ = true;
}

void FromJava::become_by_fields(std::string_view row) {
  Values items;
  for (const Part& part : maker_.forms().of_row(class_name(), row).parts) items.push_back(field(part.key));
  become(row, items);
}

void FromJava::become_text(std::string_view name, std::string_view text) {
  maker_.fill(object_, maker_.forms().of_text(name), std::span(text));
  is_done_ = true;
}

void FromJava::become(Value made) {
  const Node& node = *node_of(made);
  object_.form = node.form;
  object_.data = node.data;
  object_.size = node.size;
  is_done_ = true;
}

}  // namespace kryopp::detail
