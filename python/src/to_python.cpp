#include "to_python.hpp"

#include <utility>

#include <fmt/core.h>

namespace kryopp::python {
namespace {

// About what a Python object and a reference to it take.
constexpr std::size_t value_bytes = 16;
constexpr std::size_t bytes_between_pauses = std::size_t{1} << 20;
constexpr int deepest_key = 8;
constexpr std::size_t most_kept_classes = 1 << 14;
constexpr std::string_view string_class = "java.lang.String";

// The JVM has one of each for all who need it, so a change to one place must not show in the others.
bool is_made_anew(Value value, Kind kind) {
  return kind == Kind::object ? value.as_enumerated().has_value() : value.size() == 0;
}

// Whether `dumps` gives its plain Python value this same class.
bool has_default_class(Value value) {
  switch (value.kind()) {
    case Kind::null:
    case Kind::boolean:
    case Kind::int32:
    case Kind::float64:
    case Kind::bytes: return true;
    default: return value.class_name() == string_class;
  }
}

std::size_t bytes_in(nb::handle scalar) {
  return PyUnicode_Check(scalar.ptr()) || PyBytes_Check(scalar.ptr()) ? nb::len(scalar) : 0;
}

}  // namespace

nb::object ToPython::convert(Origin origin) {
  const Value root = origin.root;
  const bool needs_origin =
      origin.is_java || origin.is_wrapped || !origin.header.empty() || !has_default_class(root);
  // A number needs none of its record's memory, and a list of them would keep all of that.
  if (root.identity() == nullptr) origin.record = {};
  origin_object_ = nb::cast(std::move(origin));
  origin_ = nb::inst_ptr<Origin>(origin_object_);
  shared_ = Places();  // `clear` would go over all the buckets that a large record has left.
  if (classes_.size() > most_kept_classes) classes_.clear();
  made_.clear();
  spent_ = 0;
  next_pause_ = bytes_between_pauses;
  nb::object result = make(root);
  // NOLINTNEXTLINE(modernize-loop-convert): filling one container adds others.
  for (std::size_t i = 0; i < made_.size(); ++i) fill(origin_->values[i], made_[i]);
  made_.clear();
  const nb::object kept = std::exchange(origin_object_, {});
  const bool has_origin = PyDict_Check(result.ptr()) || PyList_Check(result.ptr());
  return needs_origin && !has_origin ? types_.with_origin(result, kept) : result;
}

ToPython::ClassTexts& ToPython::texts_of(std::string_view class_name) {
  if (const auto known = classes_.find(class_name); known != classes_.end()) return known->second;
  const nb::object name = java_text(class_name);
  const nb::object parser = nb::borrow(PyDict_GetItem(types_.parsers.ptr(), name.ptr()));
  return classes_.emplace(class_name, ClassTexts{name, parser, {}}).first->second;
}

nb::object ToPython::scalar(Value value) {
  switch (value.kind()) {
    case Kind::null: return nb::none();
    case Kind::boolean: return nb::bool_(value.as_boolean());
    case Kind::char16: return checked(PyUnicode_FromOrdinal(static_cast<int>(value.as_integer())));
    case Kind::float32:
    case Kind::float64: return checked(PyFloat_FromDouble(value.as_double()));
    case Kind::bytes: return nb::bytes(value.as_bytes().data(), value.as_bytes().size());
    case Kind::string: break;
    default: return checked(PyLong_FromLongLong(value.as_integer()));
  }
  if (value.class_name() == string_class) return java_text(value.as_string_view());
  const std::string made = value.as_string();
  const nb::object text = java_text(made);
  const nb::object& parser = texts_of(value.class_name()).parser;
  return parser.is_valid() ? checked(PyObject_CallOneArg(parser.ptr(), text.ptr())) : text;
}

// A container is only queued here, and is filled later.
nb::object ToPython::make(Value value) {
  value = value.without_optionals();
  const Kind kind = value.kind();
  const bool is_kept = is_container(kind) || value.may_be_shared();
  spend(value_bytes);
  if (is_kept && !(is_container(kind) && is_made_anew(value, kind))) {
    const auto [known, is_new] = shared_.try_emplace(value.identity(), made_.size());
    if (!is_new) return made_[known->second];
  }
  nb::object made = is_container(kind) ? make_empty(value, kind) : scalar(value);
  spend(bytes_in(made));
  if (is_kept) {
    origin_->values.push_back(value);
    made_.push_back(made);
  }
  return made;
}

nb::object ToPython::make_empty(Value value, Kind kind) {
  if (kind == Kind::object) return make_container(types_.object);
  if (value.is_tuple()) return checked(PyTuple_New(static_cast<Py_ssize_t>(value.size())));
  if (kind == Kind::sequence) return make_container(types_.list);
  nb::object map = make_keyed_map(value);
  return map.is_valid() ? map : make_container(types_.entries);
}

// The next of the origin's values. `__init__` has nothing to do.
nb::object ToPython::make_container(const nb::object& type) {
  auto* const maker = reinterpret_cast<PyTypeObject*>(type.ptr());
  nb::object container = checked(maker->tp_new(maker, nb::tuple().ptr(), nullptr));
  check(PyObject_SetAttr(container.ptr(), types_.origin_slot.ptr(), origin_object_.ptr()));
  check(PyObject_SetAttr(container.ptr(), types_.index_slot.ptr(), nb::int_(made_.size()).ptr()));
  return container;
}

// With None for each key. It is invalid if a `dict` cannot hold the keys, or would take two of them for one.
nb::object ToPython::make_keyed_map(Value map) {
  const ElementView entries = map.items();
  nb::object made = make_container(types_.map);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const nb::object key = make_key(entries.entry(i).first, 0);
    if (!key.is_valid()) return {};
    check(PyDict_SetItem(made.ptr(), key.ptr(), Py_None));
  }
  return std::cmp_equal(PyDict_Size(made.ptr()), entries.size()) ? made : nb::object();
}

nb::object ToPython::make_key(Value value, int depth) {
  value = value.without_optionals();
  spend(value_bytes);
  if (!is_container(value.kind())) {
    nb::object key = scalar(value);
    spend(bytes_in(key));
    return key;
  }
  if (!value.is_tuple() || depth == deepest_key) return {};
  nb::list parts;
  for (const Value part : value.items()) {
    const nb::object key = make_key(part, depth + 1);
    if (!key.is_valid()) return {};
    parts.append(key);
  }
  return nb::tuple(parts);
}

void ToPython::fill(Value value, nb::handle container) {
  const Kind kind = value.kind();
  if (!is_container(kind)) return;
  if (kind == Kind::object) return fill_object(value.without_wrappers(), container);
  PyObject* const target = container.ptr();
  const ElementView items = value.items();
  Py_ssize_t position = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (PyTuple_Check(target)) {
      PyTuple_SET_ITEM(target, position++, make(items[i]).release().ptr());
    } else if (kind == Kind::sequence) {
      check(PyList_Append(target, make(items[i]).ptr()));
    } else if (PyObject* key = nullptr;
               PyDict_Check(target) && PyDict_Next(target, &position, &key, nullptr) != 0) {
      check(PyDict_SetItem(target, key, make(items.entry(i).second).ptr()));
    } else {
      const auto [first, second] = items.entry(i);
      check(PyList_Append(target, nb::make_tuple(make(first), make(second)).ptr()));
    }
  }
}

// It has the keys of the JSON view.
void ToPython::fill_object(Value value, nb::handle object) {
  const auto set = [object](nb::handle key, const nb::object& field) {
    check(PyDict_SetItem(object.ptr(), key.ptr(), field.ptr()));
  };
  if (const std::optional<Enumerated> found = value.as_enumerated()) {
    set(types_.class_key, java_text(found->owner));
    return set(nb::str("id"), nb::int_(found->id));
  }
  ClassTexts& texts = texts_of(value.class_name());
  if (!value.class_name().empty()) set(types_.class_key, texts.name);
  texts.keys.resize(value.size());
  for (std::size_t i = 0; i < texts.keys.size(); ++i) {
    Key& key = texts.keys[i];
    if (const std::string_view name = value.field_name(i); !key.text.is_valid() || key.name != name)
      key = {std::string(name), java_text(name)};
    if (const Value field = value[i]; !field.is_unknown()) set(key.text, make(field));
  }
}

// Several wrappers of one collection each get a copy, so a few bytes can make very many values.
void ToPython::spend(std::size_t bytes) {
  spent_ += bytes;
  if (spent_ < next_pause_) return;
  next_pause_ = spent_ + bytes_between_pauses;
  check(PyErr_CheckSignals());
  if (const std::size_t limit = origin_->setup.limits().record_bytes; spent_ > limit) {
    throw Error(ErrorKind::limit, fmt::format("the record's Python values take over {} bytes", limit),
                "If the record really is this large, raise max_record_size=.");
  }
}

}  // namespace kryopp::python
