#include "from_python.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include <fmt/core.h>

#include <kryopp/schema.hpp>

namespace kryopp::python {
namespace {

using Matches = std::vector<std::optional<std::size_t>>;

bool is_optional(Old old) { return old.value.kind() == Kind::optional; }

// Its other numbers pass for Python's own.
bool is_numpy_bool_or_float(nb::handle value) {
  const std::string_view type = Py_TYPE(value.ptr())->tp_name;
  return type == "numpy.bool" || type == "numpy.bool_" || type == "numpy.float32" || type == "numpy.float16";
}

// For each item, the old one that it is; or the one that it has replaced; or one of the class that all have.
std::vector<Old> old_for_each(const Matches& matches, Old container, std::span<const Value> items) {
  Old typical;
  for (const Value item : items) {
    const std::string_view name = item.without_optionals().class_name();
    if (name.empty()) continue;
    if (!typical) typical = container.at(item);
    if (name == typical.value.without_optionals().class_name()) continue;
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

Record FromPython::convert(nb::handle value, std::string_view root_class) {
  constexpr std::size_t tasks_between_pauses = 1 << 12;
  try {
    Old old = comparison_.origin_of(value);
    if (old && old.value.is_identical(old.origin->root.without_optionals())) old.value = old.origin->root;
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
    apply_changes();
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
    type.is_optional() ? void(place = {type}) : void(place.named = boxed_class(named));
  }
  if (place.type.is_optional() || is_optional(place.old)) return make_optional(value, std::move(place));
  return is_python_container(value) ? make_container(value, place) : make_scalar(value, place);
}

Value FromPython::make_optional(nb::handle value, Place place) {
  const Old old = place.old;
  const bool is_empty = value.is_none();
  if (old && is_empty && old.value.without_optionals().is_null()) return copy_of(old);
  std::vector<std::string> wrappers;
  while (place.type.is_optional() || is_optional(place.old)) {
    const std::string_view was = place.old.value.class_name();
    if (!place.type.is_optional())
      place.type = classes_.type_named(was.starts_with("java.") ? was : "scala.Option");
    const std::string name = place.type.class_for({is_empty ? Kind::null : Kind::int64}).name;
    if (is_empty) return builder_.sequence(name);
    place.type = place.type.item(wrappers.emplace_back(name));
    place.old = is_optional(place.old) ? old.at(place.old.value.content()) : Old();
  }
  Value made = is_python_container(value) ? make_container(value, place) : make_scalar(value, place);
  if (place.old && made.is_identical(copy_of(old).without_optionals())) return copy_of(old);
  for (; !wrappers.empty(); wrappers.pop_back()) made = builder_.sequence(wrappers.back(), {made});
  return made;
}

Value FromPython::make_scalar(nb::handle value, Place place) {
  if (value.is_none()) return {};
  if (is_numpy_bool_or_float(value)) value = held_.emplace_back(value.attr("item")());
  if (!place.old) {
    place.old = comparison_.origin_of(value);
    place.is_moved = true;
  }
  if (place.is_moved && !place.old.value.is_null() && !place.type.accepts(place.old.value.class_name()))
    place.old = {};
  if (place.old && place.named.empty() && comparison_.is_same(value, place.old)) return copy_of(place.old);
  const std::string name = classes_.of_scalar(value, place);
  if (PyBool_Check(value.ptr())) return RecordBuilder::boolean(value.is(Py_True));
  if (PyUnicode_Check(value.ptr())) return builder_.text(name, utf8_of(value));
  if (is_python_bytes(value)) {
    const auto bytes = nb::cast<nb::bytes>(checked(PyBytes_FromObject(value.ptr())));
    return builder_.bytes(bytes_of({bytes.c_str(), bytes.size()}));
  }
  const Kind box = primitive_kind(name);
  if (box == Kind::null) return builder_.text(name, utf8_of(types_.text_of(value, java_text(name))));
  if (PyFloat_Check(value.ptr())) return RecordBuilder::floating(PyFloat_AS_DOUBLE(value.ptr()), box);
  std::int64_t number = 0;
  if (!nb::try_cast(nb::int_(value), number))
    throw Error(ErrorKind::mismatch, fmt::format("a number of over 64 bits does not fit a {}", name));
  if (box != Kind::float32 && box != Kind::float64) return RecordBuilder::integer(number, box);
  const Value real = RecordBuilder::floating(static_cast<double>(number), box);
  if (static_cast<long double>(real.as_double()) == static_cast<long double>(number)) return real;
  throw Error(ErrorKind::mismatch, fmt::format("{} does not fit a {}", number, name), "Give a float.");
}

Value FromPython::make_container(nb::handle value, const Place& place) {
  const Old own = comparison_.origin_of(value);
  const Old old = own ? own : place.old;
  if (old.value.as_enumerated() && PyDict_Check(value.ptr())) return make_enumerated(value, old);
  if (const Task* begun = task_of(value, place, own)) return begun->node;
  const bool is_same_tuple =
      place.named.empty() && !place.is_moved && old.value.is_tuple() && comparison_.is_same(value, old);
  const std::string name =
      is_same_tuple ? std::string(old.value.class_name()) : classes_.of_container(value, place, own);
  const auto has_that_class = [&name](Old some) {
    return some.value.identity() != nullptr && some.value.class_name() == name;
  };
  const Old like = has_that_class(own) ? own : place.old;
  Value node;
  if (is_same_tuple || (has_that_class(own) && may_change(own, value))) {
    node = copy_of(old);
  } else if (has_that_class(like) && is_container(like.value.kind())) {
    node = builder_.another_like(like.origin->record, like.value);
  } else {
    node = make_empty(name, nb::len(value), place.type);
  }
  if (node.kind() == Kind::object && !PyDict_Check(value.ptr())) {
    throw Error(ErrorKind::mismatch, fmt::format("under these options, a {} is made of fields", name),
                name.starts_with("scala.") ? R"(Name the release of Spark when you read, as in spark="4.1".)"
                                           : "Give a dict.");
  }
  // Python has only one (), which says nothing of the JVM's objects.
  if (!PyTuple_Check(value.ptr()) || nb::len(value) > 0) begun_.emplace(value.ptr(), tasks_.size());
  const bool has_same_shape = is_container(old.value.kind()) && old.value.kind() == node.kind() &&
                              (node.kind() != Kind::object || has_that_class(old));
  const bool is_moved = place.is_moved || (own && !own.value.is_identical(place.old.value));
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
  if (own.value.is_tuple()) return false;
  if (own.value.kind() == Kind::object || own.value.size() > 0)
    return claimed_.emplace(own.value.identity(), 0).second;
  // Each place of an empty one has its own Python value.
  const auto index = nb::cast<std::size_t>(nb::getattr(value, types_.index_slot));
  return (nb::len(value) == 0 || !own.value.may_be_shared()) && claimed_.emplace(own.origin, index).second;
}

Value FromPython::make_enumerated(nb::handle value, Old old) {
  const std::string_view enumeration = old.value.as_enumerated()->owner;
  const nb::handle id = PyDict_GetItemString(value.ptr(), "id");
  const nb::handle owner = PyDict_GetItem(value.ptr(), types_.class_key.ptr());
  std::int64_t number = 0;
  if (nb::len(value) != 2 || !id.is_valid() || !nb::try_cast(id, number) || !owner.is_valid() ||
      !owner.equal(java_text(enumeration)))
    throw Error(ErrorKind::mismatch,
                fmt::format("of a value of {}, only the number \"id\" can be changed", enumeration));
  return builder_.enumerated(old.origin->record, old.value, number);
}

Value FromPython::make_empty(const std::string& class_name, std::size_t size, DeclaredType type) {
  const Kind kind = classes_.kind_of(class_name);
  if (kind == Kind::object) return builder_.object(class_name);
  if (kind == Kind::map) return builder_.map(class_name);
  if (class_name == "java.util.RegularEnumSet" || class_name == "java.util.JumboEnumSet")
    return builder_.enum_set(type.item(class_name).name());
  // A zero fits a tuple's part of any type.
  if (class_name.starts_with("scala.Tuple"))
    return builder_.sequence(class_name, std::vector<Value>(size, RecordBuilder::integer(0)));
  try {
    return builder_.sequence(class_name);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::mismatch) throw;
    throw Error(error.kind(), "cannot make a new " + class_name,
                "Name a plain class, such as java.util.ArrayList, or change one that has been loaded.");
  }
}

void FromPython::fill_object(const Task& task) {
  const Value object = task.node.without_wrappers();
  const Value old = task.old.value.without_wrappers();
  std::vector<nb::handle> given(object.size());
  for (const nb::handle item : held_.emplace_back(checked(PyDict_Items(task.value.ptr())))) {
    const nb::handle key = PyTuple_GET_ITEM(item.ptr(), 0);
    if (!PyUnicode_Check(key.ptr()))
      throw Error(ErrorKind::mismatch,
                  fmt::format("a {} has fields, whose names are each a str", object.class_name()));
    if (const std::string name = utf8_of(key); name != "@class")
      given[object.field_index(name)] = PyTuple_GET_ITEM(item.ptr(), 1);
  }
  for (std::size_t i = 0; i < given.size(); ++i) {
    const std::string_view name = position_.field = object.field_name(i);
    if (!given[i].is_valid()) {
      if (object[i].is_unknown()) continue;
      throw Error(ErrorKind::mismatch, "the dict lacks this field", "Give each field a value, or None.");
    }
    Place place{task.type.field(object, i)};
    if (task.old && i < old.size() && old.field_name(i) == name) place.old = task.old.at(old[i]);
    const Value field = make(given[i], std::move(place));
    if (!field.is_identical(object[i])) builder_.set(object, name, field);
  }
}

void FromPython::fill_sequence(const Task& task) {
  const auto items = nb::borrow<nb::tuple>(held_.emplace_back(checked(PySequence_Tuple(task.value.ptr()))));
  const std::string class_name(task.node.class_name());
  const std::string_view enum_class = task.node.enum_class();
  const bool is_by_place = task.node.is_tuple();
  const std::vector<Value> old = task.old ? task.old.value.elements() : std::vector<Value>();
  Matches matches = is_by_place ? Matches(items.size()) : comparison_.match(items, task.old.origin, old);
  for (std::size_t i = 0; is_by_place && i < std::min(items.size(), old.size()); ++i) matches[i] = i;
  const std::vector<Old> were = old_for_each(matches, task.old, old);
  std::vector<Value> elements;
  for (std::size_t i = 0; i < items.size(); ++i) {
    position_.number = i + 1;
    const DeclaredType type = enum_class.empty() ? task.type.item(class_name, is_by_place ? i : 0)
                                                 : classes_.type_named(enum_class);
    elements.push_back(make(PyTuple_GET_ITEM(items.ptr(), i), {type, were[i], {}, task.is_moved}));
  }
  position_.number = 0;
  if (!std::ranges::equal(task.node.items(), elements, &Value::is_identical))
    changes_.push_back({position_.holder, std::move(elements), {}});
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
  const auto is_kept = [](const RecordBuilder::Entry& held, const RecordBuilder::Entry& entry) {
    return held.first.is_identical(entry.first) && held.second.is_identical(entry.second);
  };
  if (!std::ranges::equal(task.node.entries(), entries, is_kept))
    changes_.push_back({position_.holder, {}, std::move(entries)});
}

// A collection and its views, such as an unmodifiable one, are several Python values for one row of elements.
// So all are compared with that row before any changes it.
void FromPython::apply_changes() {
  std::unordered_set<const void*> changed;
  for (const Change& change : changes_) {
    position_ = {change.task};
    const Value node = tasks_[change.task].node;
    if (!changed.insert(node.without_wrappers().identity()).second) {
      throw Error(ErrorKind::mismatch, "both a collection and a view of it have been changed",
                  "Change only one of them. On the JVM the other shows the change too.");
    }
    node.kind() == Kind::map ? builder_.assign(node, change.entries) : builder_.assign(node, change.elements);
  }
}

Location FromPython::location() const {
  Location where;
  std::vector<std::string> segments;
  for (Position at = position_; at.holder != SIZE_MAX; at = tasks_[at.holder].position) {
    if (!at.field.empty()) segments.emplace_back(at.field);
    if (at.number > 0) segments.push_back(fmt::format("[{}]", at.number - 1));
    if (where.class_name.empty()) where.class_name = tasks_[at.holder].node.class_name();
  }
  std::ranges::reverse(segments);
  where.path = join_path(segments);
  return where;
}

void FromPython::clear() {
  builder_.clear();
  comparison_.clear();
  tasks_.clear();
  changes_.clear();
  held_.clear();
  begun_ = {};
  claimed_.clear();
  position_ = {};
}

}  // namespace kryopp::python
