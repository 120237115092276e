#include "to_python.hpp"

#include <utility>

#include "views/enumerated.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"

namespace kryopp::python {
namespace {

using detail::Form;
using detail::Node;
using detail::node_of;
using detail::View;

// About what a Python object and a reference to it take.
constexpr std::size_t value_bytes = 16;
constexpr std::size_t bytes_between_pauses = std::size_t{1} << 20;
constexpr int deepest_key = 8;

// The JVM has one of each for all who need it, so a change to one place must not show in the others.
bool is_made_anew(Value value, Kind kind) {
  return kind == Kind::object ? node_of(value)->form->view == View::enumerated : value.size() == 0;
}

// Whether `dumps` gives its plain Python value this same class.
bool has_default_class(Value value) {
  switch (value.kind()) {
    case Kind::null:
    case Kind::boolean:
    case Kind::int32:
    case Kind::float64:
    case Kind::bytes: return true;
    default: return value.class_name() == "java.lang.String";
  }
}

}  // namespace

Value without_optionals(Value value) {
  for (detail::ChainGuard guard; node_of(value) != nullptr && node_of(value)->form->view == View::optional;) {
    guard.visit(*node_of(value));
    value = value.content();
  }
  return value;
}

bool is_tuple(Value value) {
  const Node* node = node_of(value);
  return node != nullptr &&
         (node->form->view == View::tuple || (node->form->view == View::gathered &&
                                              node->form->gathering == detail::Gathering::specialised_tuple));
}

nb::object ToPython::convert(Origin origin) {
  use_forms_of(origin.record);
  const Value root = origin.record.value();
  const bool needs_origin =
      origin.is_java || origin.is_wrapped || !origin.header.empty() || !has_default_class(root);
  // A number needs none of its record's memory, and a list of them would keep all of that.
  if (node_of(root) == nullptr) detail::ValueAccess::storage(origin.record).reset();
  origin_object_ = nb::cast(std::move(origin));
  origin_ = nb::inst_ptr<Origin>(origin_object_);
  indexes_.clear();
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

void ToPython::use_forms_of(const Record& record) {
  const auto& storage = detail::ValueAccess::storage(record);
  if (!storage || storage->forms == forms_) return;
  infos_.clear();
  forms_ = storage->forms;
}

const ToPython::FormInfo& ToPython::info_of(const Form& form) {
  if (const auto known = infos_.find(&form); known != infos_.end()) return known->second;
  FormInfo info{java_text(form.class_name), {}, {}};
  info.parser = nb::borrow(PyDict_GetItem(types_.parsers.ptr(), info.class_name.ptr()));
  for (const detail::Part& part : form.parts) info.keys.push_back(java_text(part.key));
  return infos_.emplace(&form, std::move(info)).first->second;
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
  const Node& node = *node_of(value);
  if (node.form->view == View::text) return java_text(node.text());
  text_.clear();
  append_text_of(text_, node);
  const nb::object text = java_text(text_);
  const nb::object& parser = info_of(*node.form).parser;
  return parser.is_valid() ? checked(PyObject_CallOneArg(parser.ptr(), text.ptr())) : text;
}

// A container is only queued here, and is filled later.
nb::object ToPython::make(Value value) {
  value = without_optionals(value);
  const Node* node = node_of(value);
  const Kind kind = value.kind();
  const bool is_kept = is_container(kind) || (node != nullptr && node->is_shared);
  spend(value_bytes);
  if (is_kept && !(is_container(kind) && is_made_anew(value, kind))) {
    std::uint32_t& index = indexes_[{node, 0}];
    if (index != detail::IdentityTable::absent) return made_[index];
    index = static_cast<std::uint32_t>(made_.size());
  }
  if (node != nullptr && !is_container(kind)) spend(node->size);
  nb::object made = is_container(kind) ? make_empty(value, kind) : scalar(value);
  if (is_kept) {
    origin_->values.push_back(value);
    made_.push_back(made);
  }
  return made;
}

nb::object ToPython::make_empty(Value value, Kind kind) {
  if (kind == Kind::object) return make_container(types_.object);
  if (is_tuple(value)) return checked(PyTuple_New(static_cast<Py_ssize_t>(value.size())));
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
  value = without_optionals(value);
  const bool is_scalar = !is_container(value.kind());
  spend(value_bytes + (is_scalar && node_of(value) != nullptr ? node_of(value)->size : 0));
  if (is_scalar) return scalar(value);
  if (!is_tuple(value) || depth == deepest_key) return {};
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
  if (kind == Kind::object) return fill_object(detail::unwrapped(*node_of(value)), container);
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
void ToPython::fill_object(const Node& node, nb::handle object) {
  const auto set = [object](nb::handle key, const nb::object& value) {
    check(PyDict_SetItem(object.ptr(), key.ptr(), value.ptr()));
  };
  if (node.form->view == View::enumerated) {
    const detail::Enumerated value = enumerated(node);
    set(types_.class_key, java_text(value.owner));
    return set(nb::str("id"), nb::int_(value.id));
  }
  const FormInfo& info = info_of(*node.form);
  if (!node.form->class_name.empty()) set(types_.class_key, info.class_name);
  for (std::size_t i = 0; i < info.keys.size(); ++i) {
    if (!detail::ValueAccess::is_unknown(node.items()[i])) set(info.keys[i], make(node.items()[i]));
  }
}

// Several wrappers of one collection each get a copy, so a few bytes can make very many values.
void ToPython::spend(std::size_t bytes) {
  spent_ += bytes;
  if (spent_ < next_pause_) return;
  next_pause_ = spent_ + bytes_between_pauses;
  check(PyErr_CheckSignals());
  if (const std::size_t limit = origin_->setup.limits().record_bytes; spent_ > limit) {
    throw Error(ErrorKind::limit, detail::concat("the record's Python values take over ", limit, " bytes"),
                detail::raise_record_limit);
  }
}

}  // namespace kryopp::python
