#include "from_python.hpp"

#include <algorithm>
#include <utility>

#include <kryopp/detail/runtime/error_path.hpp>

#include "dynamic/class_forms.hpp"
#include "javaser/protocol.hpp"
#include "javaser/zoned_time_form.hpp"
#include "model/class_names.hpp"
#include "views/enumerated.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"

namespace kryopp::python {
namespace {

using detail::concat;
using detail::is_identical;
using detail::Node;
using detail::node_of;
using detail::View;

using Matches = std::vector<std::optional<std::size_t>>;

bool has_view(Value value, View view) {
  return node_of(value) != nullptr && node_of(value)->form->view == view;
}

// Its other numbers pass for Python's own.
bool is_numpy_bool_or_float(nb::handle value) {
  const std::string_view type = Py_TYPE(value.ptr())->tp_name;
  return type == "numpy.bool" || type == "numpy.bool_" || type == "numpy.float32" || type == "numpy.float16";
}

// For each item, the old one that it is; or the one that it has replaced; or one of the class that all have.
std::vector<Old> old_for_each(const Matches& matches, Old container, std::span<const Value> items) {
  Old typical;
  for (const Value item : items) {
    const std::string_view name = without_optionals(item).class_name();
    if (name.empty()) continue;
    if (!typical) typical = container.at(item);
    if (name == without_optionals(typical.value).class_name()) continue;
    typical = {};
    break;
  }
  std::vector<Old> found(matches.size(), typical);
  if (matches.size() == items.size()) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (!items[i].is_null()) found[i] = container.at(items[i]);
    }
    for (const std::optional<std::size_t> moved : matches) {
      if (moved) found[*moved] = typical;
    }
  }
  for (std::size_t i = 0; i < matches.size(); ++i) {
    if (matches[i]) found[i] = container.at(items[*matches[i]]);
  }
  return found;
}

}  // namespace

Record FromPython::convert(nb::handle value, std::string_view root_class, bool is_for_java) {
  constexpr std::size_t tasks_between_pauses = 1 << 12;
  is_for_java_ = is_for_java;
  try {
    Old old = comparison_.origin_of(value);
    if (old && is_identical(old.value, without_optionals(old.origin->record.value())))
      old.value = old.origin->record.value();
    // Before its parts, so that they are copied with it.
    if (old) copy_of(old);
    const Value root = make(value, {classes_.type_named(root_class), old});
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      if (i % tasks_between_pauses == 0) check(PyErr_CheckSignals());
      const Task& task = tasks_[i];
      position_ = {i};
      const Kind kind = task.node.kind();
      kind == Kind::object ? fill_object(task) : kind == Kind::map ? fill_map(task) : fill_sequence(task);
    }
    position_ = {};
    Record record = builder_.build(root);
    clear();
    return record;
  } catch (const Error& error) {
    const Location where = location();
    clear();
    throw error.at(where);
  } catch (...) {
    clear();
    throw;
  }
}

// A container is only queued here, and is filled later.
Value FromPython::make(nb::handle value, Place place) {
  if (Py_TYPE(value.ptr()) == reinterpret_cast<PyTypeObject*>(types_.typed.ptr())) {
    const std::string named = utf8_of(nb::object(value.attr("class_name")));
    const DeclaredType type = classes_.type_named(named);
    value = held_.emplace_back(value.attr("value"));
    type.is_optional() ? void(place = {type}) : void(place.named = detail::boxed_name(named));
  }
  if (place.type.is_optional() || has_view(place.old.value, View::optional))
    return make_optional(value, std::move(place));
  return is_python_container(value) ? make_container(value, place) : make_scalar(value, place);
}

Value FromPython::make_optional(nb::handle value, Place place) {
  const Old old = place.old;
  const bool is_empty = value.is_none();
  if (old && is_empty && without_optionals(old.value).is_null()) return copy_of(old);
  std::vector<std::string> wrappers;
  while (place.type.is_optional() || has_view(place.old.value, View::optional)) {
    const std::string_view was = place.old.value.class_name();
    if (!place.type.is_optional())
      place.type = classes_.type_named(was.starts_with("java.") ? was : "scala.Option");
    const std::string name = place.type.class_for({is_empty ? Kind::null : Kind::int64}).name;
    if (is_empty) return make_empty_optional(name);
    place.type = place.type.item(wrappers.emplace_back(name));
    place.old = has_view(place.old.value, View::optional) ? old.at(place.old.value.content()) : Old();
  }
  Value made = is_python_container(value) ? make_container(value, place) : make_scalar(value, place);
  if (place.old && is_identical(made, without_optionals(copy_of(old)))) return copy_of(old);
  for (; !wrappers.empty(); wrappers.pop_back()) made = builder_.sequence(wrappers.back(), {made});
  return made;
}

// The builder takes no null for the number of an OptionalInt.
Value FromPython::make_empty_optional(const std::string& class_name) {
  if (class_name.ends_with('$')) return builder_.sequence(class_name);
  const Value made = builder_.sequence(class_name, {RecordBuilder::integer(0)});
  editor_.set_part(made, 0, {});
  return made;
}

Value FromPython::make_scalar(nb::handle value, Place place) {
  if (value.is_none()) return {};
  if (is_numpy_bool_or_float(value)) value = held_.emplace_back(value.attr("item")());
  if (!place.old) {
    place.old = comparison_.origin_of(value);
    place.is_moved = true;
  }
  if (place.is_moved && !place.old.value.is_null() &&
      !classes_.fits(place.old.value.class_name(), place.type))
    place.old = {};
  if (place.old && place.named.empty() && comparison_.is_same(value, place.old)) return copy_of(place.old);
  const std::string name = classes_.of_scalar(value, place);
  if (PyBool_Check(value.ptr())) return RecordBuilder::boolean(value.is(Py_True));
  if (PyUnicode_Check(value.ptr())) return make_text(name, utf8_of(value));
  if (is_python_bytes(value)) {
    const auto bytes = nb::cast<nb::bytes>(checked(PyBytes_FromObject(value.ptr())));
    return builder_.bytes(bytes_of({bytes.c_str(), bytes.size()}));
  }
  const detail::Primitive* box = detail::primitive_named(detail::unboxed_name(name));
  if (box == nullptr) return make_text(name, utf8_of(types_.text_of(value, java_text(name))));
  if (PyFloat_Check(value.ptr())) return RecordBuilder::floating(PyFloat_AS_DOUBLE(value.ptr()), box->kind);
  std::int64_t number = 0;
  if (!nb::try_cast(nb::int_(value), number))
    throw Error(ErrorKind::mismatch, concat("a number of over 64 bits does not fit the type ", box->name));
  if (box->kind != Kind::float32 && box->kind != Kind::float64)
    return RecordBuilder::integer(number, box->kind);
  const Value real = RecordBuilder::floating(static_cast<double>(number), box->kind);
  if (static_cast<long double>(real.as_double()) == static_cast<long double>(number)) return real;
  throw Error(ErrorKind::mismatch, concat(number, " does not fit the type ", box->name), "Give a float.");
}

Value FromPython::make_text(std::string_view class_name, std::string_view text) {
  return is_for_java_ && class_name == detail::zoned_time_class ? editor_.zoned_time(text)
                                                                : builder_.text(class_name, text);
}

Value FromPython::make_container(nb::handle value, const Place& place) {
  const Old own = comparison_.origin_of(value);
  const Old old = own ? own : place.old;
  if (has_view(old.value, View::enumerated) && PyDict_Check(value.ptr())) return make_enumerated(value, old);
  if (const Task* begun = task_of(value, place, own)) return begun->node;
  const bool is_same_tuple =
      place.named.empty() && !place.is_moved && is_tuple(old.value) && comparison_.is_same(value, old);
  const std::string name =
      is_same_tuple ? std::string(old.value.class_name()) : classes_.of_container(value, place, own);
  const auto has_that_class = [&name](Old some) {
    return node_of(some.value) != nullptr && some.value.class_name() == name;
  };
  const Old like = has_that_class(own) ? own : place.old;
  Value node;
  if (is_same_tuple || (has_that_class(own) && may_change(own, value))) {
    node = copy_of(old);
  } else if (has_that_class(like) && is_container(like.value.kind())) {
    node = editor_.another_like(like.origin->record, like.value);
  } else {
    node = make_empty(name, nb::len(value), place.type);
  }
  if (node.kind() == Kind::object && !PyDict_Check(value.ptr())) {
    throw Error(ErrorKind::mismatch, concat("under these options, a ", name, " is made of fields"),
                name.starts_with("scala.") ? detail::name_the_release : "Give a dict.");
  }
  // Python has only one (), which says nothing of the JVM's objects.
  if (!PyTuple_Check(value.ptr()) || nb::len(value) > 0) begun_.emplace(value.ptr(), tasks_.size());
  const bool has_same_shape = is_container(old.value.kind()) && old.value.kind() == node.kind() &&
                              (node.kind() != Kind::object || has_that_class(old));
  const bool is_moved = place.is_moved || (own && !is_identical(own.value, place.old.value));
  tasks_.push_back(
      {nb::borrow(value), node, place.type, place.named, has_same_shape ? old : Old(), is_moved, position_});
  return node;
}

// One Python value is one object of the JVM's. But a new list in both a List<Long> and a Set<Integer> is two.
const FromPython::Task* FromPython::task_of(nb::handle value, const Place& place, Old own) const {
  const auto is_open = [](DeclaredType type) { return type.name() == "java.lang.Object"; };
  for (auto [next, end] = begun_.equal_range(value.ptr()); next != end; ++next) {
    const Task& task = tasks_[next->second];
    if (!place.named.empty() && place.named != task.named) continue;
    if (own || task.node.kind() == Kind::object || task.type == place.type || is_open(task.type) ||
        is_open(place.type))
      return &task;
  }
  return nullptr;
}

// The copy of a container that was read is for one Python value, and any copy of that needs another node.
bool FromPython::may_change(Old own, nb::handle value) {
  if (is_tuple(own.value)) return false;
  if (own.value.kind() == Kind::object || own.value.size() > 0)
    return claimed_.emplace(node_of(own.value), 0).second;
  // Each place of an empty one has its own Python value.
  const auto index = nb::cast<std::size_t>(nb::getattr(value, types_.index_slot));
  return (nb::len(value) == 0 || !node_of(own.value)->is_shared) &&
         claimed_.emplace(own.origin, index).second;
}

Value FromPython::make_enumerated(nb::handle value, Old old) {
  const Node& node = *node_of(old.value);
  const detail::Enumerated was = enumerated(node);
  const nb::handle id = PyDict_GetItemString(value.ptr(), "id");
  const nb::handle owner = PyDict_GetItem(value.ptr(), types_.class_key.ptr());
  std::int64_t number = 0;
  if (nb::len(value) != 2 || !id.is_valid() || !nb::try_cast(id, number) || !owner.is_valid() ||
      !owner.equal(java_text(was.owner)))
    throw Error(ErrorKind::mismatch,
                concat("of a value of ", was.owner, ", only the number \"id\" can be changed"));
  if (number == was.id) return copy_of(old);
  const Value made = editor_.another_like(old.origin->record, old.value);
  editor_.set_part(made, node.form->content.at(1), RecordBuilder::integer(number, Kind::int32));
  return made;
}

Value FromPython::make_empty(const std::string& class_name, std::size_t size, DeclaredType type) {
  const Kind kind = classes_.kind_of(class_name);
  if (kind == Kind::object) return builder_.object(class_name);
  if (kind == Kind::map) return builder_.map(class_name);
  if (class_name == "java.util.RegularEnumSet" || class_name == "java.util.JumboEnumSet")
    return editor_.empty_enum_set(class_name, type.item(class_name).name());
  // A zero fits a tuple's part of any type.
  if (class_name.starts_with("scala.Tuple"))
    return builder_.sequence(class_name, std::vector<Value>(size, RecordBuilder::integer(0)));
  try {
    return builder_.sequence(class_name);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::mismatch) throw;
    throw Error(error.kind(), concat("cannot make a new ", class_name),
                "Name a plain class, such as java.util.ArrayList, or change one that has been loaded.");
  }
}

void FromPython::fill_object(const Task& task) {
  const Node& node = detail::unwrapped(*node_of(task.node));
  const detail::Form& form = *node.form;
  const Node* old = task.old ? &detail::unwrapped(*node_of(task.old.value)) : nullptr;
  std::vector<nb::handle> given(form.parts.size());
  for (const nb::handle item : held_.emplace_back(checked(PyDict_Items(task.value.ptr())))) {
    const nb::handle key = PyTuple_GET_ITEM(item.ptr(), 0);
    if (!PyUnicode_Check(key.ptr()))
      throw Error(ErrorKind::mismatch,
                  concat("a ", form.class_name, " has fields, whose names are each a str"));
    if (const std::string name = utf8_of(key); name != "@class")
      given[index_of_part(form, name)] = PyTuple_GET_ITEM(item.ptr(), 1);
  }
  for (std::size_t i = 0; i < given.size(); ++i) {
    const detail::Part& part = form.parts[i];
    position_.field = part.key;
    if (!given[i].is_valid()) {
      if (detail::ValueAccess::is_unknown(node.items()[i])) continue;
      throw Error(ErrorKind::mismatch, "the dict lacks this field", "Give each field a value, or None.");
    }
    const bool is_primitive = part.primitive != Kind::null;
    Place place{is_primitive              ? classes_.type_named(detail::primitive_of(part.primitive).name)
                : form.class_name.empty() ? classes_.type_named({})
                                          : task.type.field(form.class_name, part.key)};
    if (old != nullptr && i < old->form->parts.size() && old->form->parts[i].key == part.key)
      place.old = task.old.at(old->items()[i]);
    const Value field = make(given[i], std::move(place));
    if (!is_identical(field, node.items()[i]))
      builder_.set(detail::ValueAccess::of_node(node), part.key, field);
  }
}

void FromPython::fill_sequence(const Task& task) {
  const auto items = nb::borrow<nb::tuple>(held_.emplace_back(checked(PySequence_Tuple(task.value.ptr()))));
  const std::string class_name(task.node.class_name());
  const std::string_view enum_class = detail::enum_class_in(task.node);
  const bool is_by_place = is_tuple(task.node);
  const std::vector<Value> old = task.old ? task.old.value.elements() : std::vector<Value>();
  Matches matches = is_by_place ? Matches(items.size()) : comparison_.match(items, task.old.origin, old);
  for (std::size_t i = 0; is_by_place && i < std::min(items.size(), old.size()); ++i) matches[i] = i;
  require_order(task.node, items, matches);
  const std::vector<Old> were = old_for_each(matches, task.old, old);
  std::vector<Value> elements;
  for (std::size_t i = 0; i < items.size(); ++i) {
    position_.number = i + 1;
    const DeclaredType type = enum_class.empty() ? task.type.item(class_name, is_by_place ? i : 0)
                                                 : classes_.type_named(enum_class);
    elements.push_back(make(PyTuple_GET_ITEM(items.ptr(), i), {type, were[i], {}, task.is_moved}));
  }
  position_.number = 0;
  editor_.assign(task.node, elements);
}

void FromPython::fill_map(const Task& task) {
  PyObject* const given = task.value.ptr();
  const auto pairs = nb::borrow<nb::list>(
      held_.emplace_back(checked(PyDict_Check(given) ? PyMapping_Items(given) : PySequence_List(given))));
  nb::list key_list;
  for (const nb::handle pair : pairs) key_list.append(pair[0]);
  const nb::tuple keys(key_list);
  std::vector<Value> old_keys;
  std::vector<Value> old_values;
  for (const auto& [key, value] : task.old ? task.old.value.entries() : std::vector<RecordBuilder::Entry>()) {
    old_keys.push_back(key);
    old_values.push_back(value);
  }
  const Matches matches = comparison_.match(keys, task.old.origin, old_keys);
  const std::vector<Old> keys_were = old_for_each(matches, task.old, old_keys);
  const std::vector<Old> values_were = old_for_each(matches, task.old, old_values);
  require_order(task.node, keys, matches);
  const std::string class_name(task.node.class_name());
  std::vector<RecordBuilder::Entry> entries;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    position_.number = i + 1;
    const Value key = make(PyTuple_GET_ITEM(keys.ptr(), i),
                           {task.type.item(class_name, 0), keys_were[i], {}, task.is_moved});
    const nb::object value = pairs[i][1];
    entries.emplace_back(key,
                         make(value, {task.type.item(class_name, 1), values_were[i], {}, task.is_moved}));
  }
  position_.number = 0;
  editor_.assign(task.node, entries);
}

// Kryo sorts as it reads. Java serialization trusts the order of the bytes, and so does chill for a bit set.
void FromPython::require_order(Value container, const nb::tuple& keys,
                               std::span<const std::optional<std::size_t>> matches) const {
  const Node& inner = detail::unwrapped(*node_of(container));
  const std::string& name = inner.form->class_name;
  const bool is_tree =
      name.starts_with("java.util.Tree") || name.starts_with("java.util.concurrent.ConcurrentSkipList");
  const bool is_java = is_for_java_ || detail::serial_object(detail::ValueAccess::of_node(inner)) != nullptr;
  if (!(is_tree && is_java) && container.class_name().find("BitSet") == std::string_view::npos) return;
  if (std::ranges::is_sorted(matches) && (matches.empty() || matches.front())) return;
  bool is_ascending = !is_tree || inner.form->parts.empty() || inner.parts().front().is_null();
  for (std::size_t i = 1; is_ascending && i < keys.size(); ++i) {
    is_ascending = PyObject_RichCompareBool(PyTuple_GET_ITEM(keys.ptr(), i - 1),
                                            PyTuple_GET_ITEM(keys.ptr(), i), Py_LT) > 0;
    PyErr_Clear();
  }
  if (is_ascending) return;
  throw Error(ErrorKind::mismatch,
              concat("the keys of this ", container.class_name(), " may be out of order"),
              "Sort them. One that has a comparator can take new keys only on the JVM.");
}

Location FromPython::location() const {
  detail::ErrorPath path;
  for (Position at = position_; at.holder != SIZE_MAX; at = tasks_[at.holder].position) {
    const std::string_view holder = tasks_[at.holder].node.class_name();
    if (!at.field.empty()) path.add_field(at.field, holder);
    if (at.number > 0) path.add_element(at.number - 1);
    path.add_class(holder);
  }
  Location where;
  path.move_into(where);
  return where;
}

void FromPython::clear() {
  builder_.clear();
  editor_.clear();
  comparison_.clear();
  tasks_.clear();
  held_.clear();
  begun_ = {};
  claimed_.clear();
  position_ = {};
}

}  // namespace kryopp::python
