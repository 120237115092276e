#include "dynamic/record_editor.hpp"

#include <algorithm>
#include <utility>

#include "dynamic/class_forms.hpp"
#include "javaser/protocol.hpp"
#include "model/class_names.hpp"
#include "runtime/native_rules.hpp"
#include "views/enumerated.hpp"
#include "views/rebuilding.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// The builder's nodes are not constant.
Node& changeable(const Node& node) { return const_cast<Node&>(node); }

// Of a node that has just been made, for a part that `RecordBuilder::set` does not reach.
void set_part(Value made, std::size_t index, Value part) {
  if (const Node* node = node_of(part)) changeable(*node).is_shared = true;
  const_cast<Value&>(node_of(made)->parts()[index]) = part;
}

Record record_at(Record record, Value value) {
  ValueAccess::root(record) = value;
  return record;
}

// Whether the writers can make its fields of a row of elements.
bool can_be_rebuilt(const Form& form) {
  if (form.view == View::gathered && form.gathering == Gathering::linked_list) return true;
  const bool is_by_field =
      form.view == View::gathered || (form.view == View::wrapper && form.parts.size() > 1);
  return is_by_field && rebuild_of(form.class_name) != nullptr;
}

[[noreturn]] void fail_to_hold(const Node& node) {
  throw Error(ErrorKind::unsupported, concat("cannot give a ", node.form->class_name, " these elements"),
              "Put a collection of another class in its place.");
}

}  // namespace

void EditHistory::note_change(const Node& node) {
  for (const Node* changed = &node; changed != nullptr;) {
    changeable(*changed).origin = Origin::other;
    const auto owner = shown_by.extract(changed);
    changed = owner ? owner.mapped() : nullptr;
  }
}

// A small part of a large record should not cost a copy of all of it, and many parts should cost only one.
Value RecordEditor::copy_of(const Record& record, Value original) {
  const Node* node = node_of(original);
  if (node == nullptr) return original;
  if (!history_.copies.contains(node) && !history_.begun.insert(&record).second)
    copy_all(record, record.value());
  if (!history_.copies.contains(node)) copy_all(record, original);
  return history_.copies.at(node);
}

void RecordEditor::copy_all(const Record& record, Value original) {
  std::vector<std::pair<Value, Value>> pending{{original, builder_.edit(record_at(record, original))}};
  std::unordered_set<const Node*> seen{node_of(original)};
  while (!pending.empty()) {
    const auto [from, to] = pending.back();
    pending.pop_back();
    const Node& source = *node_of(from);
    const Node& copy = *node_of(to);
    history_.copies.try_emplace(&source, to);
    for (std::size_t i = 0; holds_values(*source.form) && i < source.size; ++i) {
      const Node* item = node_of(source.items()[i]);
      if (item == nullptr || item->form == nullptr || !seen.insert(item).second) continue;
      pending.emplace_back(source.items()[i], copy.items()[i]);
    }
  }
}

Value RecordEditor::another_like(const Record& record, Value original) {
  if (original.kind() < Kind::sequence)
    throw Error(ErrorKind::mismatch, "this value is neither an object nor a collection");
  const Node& node = *node_of(original);
  const Form& form = *node.form;
  std::vector<Value> parts;
  if (holds_values(form)) {
    for (const Value part : node.parts()) parts.push_back(copy_of(record, part));
  }
  if (form.view == View::wrapper && !can_be_rebuilt(form)) {
    unwrapped(node);  // It throws unless the chain is short.
    parts[form.content.empty() ? parts.size() - 1 : form.content.front()] =
        another_like(record, node.content());
  }
  const Value made = node_of_items(form, parts);
  if (original.kind() != Kind::object) history_.models[node_of(made)] = original;
  return made;
}

Value RecordEditor::enumerated(const Record& record, Value original, std::int64_t id) {
  const std::optional<Enumerated> was = original.as_enumerated();
  if (!was) throw Error(ErrorKind::mismatch, "this is not a value of a Scala Enumeration");
  if (was->id == id) return copy_of(record, original);
  require_enumerated(classes_, {was->owner, id});
  const Value made = another_like(record, original);
  set_part(made, node_of(original)->form->content.at(1), RecordBuilder::integer(id, Kind::int32));
  return made;
}

Value RecordEditor::enum_set(std::string_view enum_class, std::span<const Value> constants) {
  const ClassInfo& info = classes_.require(enum_class);
  if (info.constants.empty()) throw Error(ErrorKind::mismatch, concat(enum_class, " has no enum constants"));
  const Value set = builder_.object(enum_set_class(info));
  if (node_of(set)->form->view != View::wrapper || node_of(set)->size != 1) fail_to_hold(*node_of(set));
  const Value name = builder_.string(enum_class);
  set_part(set, 0, node_of_items(NativeForms::get().constants, {&name, 1}));
  builder_.assign(set, constants);
  return set;
}

// The builder copies a node that is not its own, and leaves its own items in it.
Value RecordEditor::node_of_items(const Form& form, std::span<const Value> items) {
  for (const Value item : items) {
    if (const Node* node = node_of(item)) changeable(*node).is_shared = true;
  }
  const Node node{&form, items.data(), Node::no_serial, static_cast<std::uint32_t>(items.size()), false};
  return builder_.edit(record_at({}, ValueAccess::of_node(node)));
}

Value RecordEditor::model_of(Value collection) const {
  const auto model = history_.models.find(node_of(collection));
  return model != history_.models.end() ? model->second : collection;
}

bool RecordEditor::needs_order(Value collection) const {
  const bool is_java = serial_object(model_of(collection).without_wrappers()) != nullptr;
  return needs_sorted_keys(collection, is_java ? ReadBy::java : reader_);
}

void RecordEditor::require_order(Value collection, std::span<const Value> keys) const {
  if (!needs_order(collection)) return;
  const ElementView held = model_of(collection).items();
  std::vector<Value> sorted;
  for (std::size_t i = 0; i < held.size(); ++i) {
    const Value key = collection.kind() == Kind::map ? held.entry(i).first : held[i];
    const auto copy = history_.copies.find(node_of(key));
    sorted.push_back(copy != history_.copies.end() ? copy->second : key);
  }
  refuse_doubtful_order(classes_, collection, keys, sorted);
}

void RecordEditor::require_order(Value sequence, std::size_t index, Value element) const {
  if (!needs_order(sequence) || element.is_identical(sequence[index])) return;
  std::vector<Value> neighbours;
  if (index > 0) neighbours.push_back(sequence[index - 1]);
  neighbours.push_back(element);
  if (index + 1 < sequence.size()) neighbours.push_back(sequence[index + 1]);
  refuse_doubtful_order(classes_, sequence, neighbours, {});
}

void RecordEditor::assign(Value sequence, std::span<const Value> elements) {
  const ElementView held = sequence.items();
  if (std::ranges::equal(held, elements, &Value::is_identical)) return;
  require_order(sequence, elements);
  const Node* node = node_of(sequence);
  while (node->form->view == View::wrapper && !can_be_rebuilt(*node->form)) {
    history_.note_change(*node);
    node = node_of(node->content());
  }
  const View view = node->form->view;
  if (view == View::tuple && node->size == elements.size()) {
    for (std::size_t i = 0; i < elements.size(); ++i) builder_.set(sequence, i, elements[i]);
    return;
  }
  history_.note_change(*node);
  if (view == View::elements || view == View::primitives) return assign_row(changeable(*node), elements);
  assign_gathered(changeable(*node), elements);
}

void RecordEditor::assign(Value map, std::span<const RecordBuilder::Entry> entries) {
  const Elements held(*node_of(map));
  const Node& inner = held.node();
  bool is_same = held.size() == entries.size();
  std::vector<Value> keys;
  std::vector<Value> elements;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto [key, value] = entries[i];
    const bool is_kept =
        i < held.size() && key.is_identical(held.entry(i).first) && value.is_identical(held.entry(i).second);
    keys.push_back(key);
    is_same &= is_kept;
    if (inner.form->view == View::pairs) {
      elements.insert(elements.end(), {key, value});
    } else {
      elements.push_back(is_kept ? inner.elements()[i] : builder_.sequence("scala.Tuple2", {key, value}));
    }
  }
  if (is_same) return;
  require_order(map, keys);
  for (const Node* node = node_of(map); node != &inner; node = node_of(node->content()))
    history_.note_change(*node);
  history_.note_change(inner);
  assign_row(changeable(inner), elements);
}

// The items are those of an array that the builder makes, and so checks and counts as placed.
void RecordEditor::assign_row(Node& node, std::span<const Value> elements) {
  const Form& form = *node.form;
  const std::string_view enum_class = ValueAccess::of_node(node).enum_class();
  const auto is_constant = [enum_class](Value element) {
    return element.is_null() ||  // That is refused below, in plainer words.
           (element.class_name() == enum_class && node_of(element)->form->view == View::constant);
  };
  if (!enum_class.empty() && !std::ranges::all_of(elements, is_constant))
    throw Error(ErrorKind::mismatch, concat("this EnumSet can hold only constants of ", enum_class));
  if (form.is_singleton || (elements.empty() && form.class_name == list_class({Value()}))) fail_to_hold(node);
  std::vector<Value> items;
  if (form.view != View::primitives) items.assign(node.parts().begin(), node.parts().end());
  const bool is_plain_array = is_array(form.class_name) && items.empty();
  items.insert(items.end(), elements.begin(), elements.end());
  const Node& row = *node_of(builder_.sequence(is_plain_array ? form.class_name : object_array, items));
  if ((row.form->view == View::primitives) != (form.view == View::primitives) || row.size != items.size())
    fail_to_hold(node);
  node.data = row.data;
  node.size = row.size;
  refuse_flaw(classes_, node, ReadBy::kryo);
}

void RecordEditor::assign_gathered(Node& node, std::span<const Value> elements) {
  const Form& form = *node.form;
  Value made;
  if (can_be_rebuilt(form)) {
    Form row;
    row.class_name = form.class_name;
    row.view = View::elements;
    made = node_of_items(row, elements);
  } else if (form.view == View::gathered && form.gathering == Gathering::vector && !elements.empty()) {
    made = builder_.sequence(collection_name("immutable.Vector1"), elements);
  } else if (form.view == View::gathered && form.gathering == Gathering::specialised_tuple &&
             std::ranges::equal(Elements(node), elements, {}, ValueAccess::tag, ValueAccess::tag)) {
    std::vector<Value> parts(node.parts().begin(), node.parts().end());
    auto next = elements.begin();
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (form.parts[i].primitive != Kind::null) parts[i] = *next++;
    }
    made = node_of_items(form, parts);
  } else {
    fail_to_hold(node);
  }
  node.form = node_of(made)->form;
  node.data = node_of(made)->data;
  node.size = node_of(made)->size;
}

}  // namespace kryopp::detail
