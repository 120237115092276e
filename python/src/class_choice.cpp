#include "class_choice.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <kryopp/record_builder.hpp>
#include <kryopp/schema.hpp>

namespace kryopp::python {
namespace {

constexpr const char* name_its_class =
    "Name its class, with kryopp.Typed(CLASS, VALUE) or under the key \"@class\".";

bool has_only_pairs(nb::handle items) {
  for (const nb::handle item : items) {
    if (!PyTuple_Check(item.ptr()) || nb::len(item) != 2) return false;
  }
  return true;
}

bool can_be_made_of(Kind kind, nb::handle value) {
  if (PyDict_Check(value.ptr())) return kind == Kind::map || kind == Kind::object;
  return kind == Kind::sequence || kind == Kind::bytes || (kind == Kind::map && has_only_pairs(value));
}

// The default is first.
std::vector<std::string> text_classes_of(nb::handle value) {
  std::vector<std::string> names;
  for (const nb::handle name : PythonTypes::get().classes_of(value)) names.push_back(utf8_of(name));
  return names;
}

bool takes(std::string_view class_name, nb::handle value) {
  const Kind box = primitive_kind(class_name);
  const bool is_floating = box == Kind::float32 || box == Kind::float64;
  if (PyBool_Check(value.ptr())) return box == Kind::boolean;
  if (PyFloat_Check(value.ptr())) return is_floating;
  if (is_python_bytes(value)) return class_name == "[B";
  // Any class that shows as text will say if this is not its text.
  if (PyUnicode_Check(value.ptr())) return (box == Kind::null && class_name != "[B") || box == Kind::char16;
  if (box != Kind::null) return is_python_integer(value) && box != Kind::boolean && box != Kind::char16;
  return std::ranges::count(text_classes_of(value), class_name) > 0;
}

std::string usual_scalar(nb::handle value) {
  if (PyBool_Check(value.ptr())) return "java.lang.Boolean";
  if (PyUnicode_Check(value.ptr())) return "java.lang.String";
  if (PyFloat_Check(value.ptr())) return "java.lang.Double";
  if (is_python_bytes(value)) return "[B";
  if (std::int64_t number = 0; is_python_integer(value) && nb::try_cast(nb::int_(value), number))
    return std::string(RecordBuilder::integer(number).class_name());
  const std::vector<std::string> names = text_classes_of(value);
  if (!names.empty()) return names.front();
  throw Error(ErrorKind::bad_value,
              fmt::format("the JVM has no class for a Python {}", Py_TYPE(value.ptr())->tp_name),
              "Give a number, a str, bytes, a time, a Decimal, a UUID, a list, a tuple, a set or a dict.");
}

}  // namespace

std::string utf8_of(nb::handle text) {
  const nb::object bytes = checked(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogatepass"));
  return {PyBytes_AS_STRING(bytes.ptr()), static_cast<std::size_t>(PyBytes_GET_SIZE(bytes.ptr()))};
}

// NumPy's arrays have `__index__` too.
bool is_python_integer(nb::handle value) {
  return PyIndex_Check(value.ptr()) != 0 && !PyBool_Check(value.ptr()) && PySequence_Check(value.ptr()) == 0;
}

bool is_python_bytes(nb::handle value) {
  return PyBytes_Check(value.ptr()) || PyByteArray_Check(value.ptr()) || PyMemoryView_Check(value.ptr());
}

bool is_python_container(nb::handle value) {
  PyObject* const object = value.ptr();
  return PyDict_Check(object) || PyList_Check(object) || PyTuple_Check(object) || PyAnySet_Check(object);
}

void fail_misfit(nb::handle value, std::string_view class_name) {
  throw Error(ErrorKind::mismatch,
              fmt::format("a {} cannot be made of this Python {}", class_name == "[B" ? "byte[]" : class_name,
                          Py_TYPE(value.ptr())->tp_name),
              utf8_of(PythonTypes::get().advice_on(value, java_text(class_name))));
}

std::string ClassChoice::of_scalar(nb::handle value, const Place& place) {
  const bool is_text = PyUnicode_Check(value.ptr());
  const std::string text = is_text ? utf8_of(value) : "";
  // With any other kind, only a concrete class has an answer.
  const PlainValue plain{is_text ? Kind::string : Kind::int64, 0, text};
  const std::optional<PlainClass> declared =
      (place.named.empty() ? place.type : types_.of(place.named)).find_class(plain);
  const bool is_settled = declared && declared->is_settled;
  const Value old = place.old.value;
  // A Timestamp stays one where a Date is declared, but a ZoneId's class depends on its text.
  if (place.named.empty() && !old.is_null() && !is_container(old.kind()) && !(is_settled && is_text) &&
      takes(old.class_name(), value) && (!is_text || PyUnicode_Check(comparison_.scalar(place.old).ptr())))
    return std::string(old.class_name());
  std::string name = is_settled ? declared->name : place.named.empty() ? usual_scalar(value) : place.named;
  if (!takes(name, value)) fail_misfit(value, name);
  if (!place.type.accepts(name)) fail_misfit(value, place.type.text());
  return name;
}

std::string ClassChoice::of_container(nb::handle value, const Place& place, Old own) {
  const bool is_dict = PyDict_Check(value.ptr());
  const PlainValue plain{is_dict ? Kind::map : Kind::sequence, nb::len(value)};
  const auto checked_class = [&](std::string name) {
    if (!can_be_made_of(kind_of(name), value)) fail_misfit(value, name);
    if (!place.type.accepts(name))
      throw Error(ErrorKind::mismatch, fmt::format("a {} is not a {}", name, place.type.text()));
    return name;
  };
  const auto class_named = [&](const std::string& name) {
    const std::optional<PlainClass> found = types_.of(name).find_class(plain);
    return checked_class(found ? found->name : name);
  };
  if (!place.named.empty()) return class_named(place.named);
  const std::optional<PlainClass> declared = place.type.find_class(plain);
  const bool is_map = own ? own.value.kind() == Kind::map
                          : declared && !declared->is_settled && kind_of(declared->name) == Kind::map;
  const nb::handle key =
      is_dict && !is_map ? PyDict_GetItem(value.ptr(), PythonTypes::get().class_key.ptr()) : nullptr;
  if (key.is_valid() && !PyUnicode_Check(key.ptr()))
    throw Error(ErrorKind::bad_value, "\"@class\" is not a str", "Give a name such as com.example.Click.");
  const std::string named = key.is_valid() ? utf8_of(key) : "";
  for (const Value old : {own.value, place.old.value}) {
    if (old.is_null() || !is_container(old.kind()) || !can_be_made_of(old.kind(), value)) continue;
    const bool is_in_place = !place.is_moved && old.class_name() == place.old.value.class_name();
    if ((key.is_valid() && named != old.without_wrappers().class_name()) ||
        (old.is_tuple() && old.size() != plain.size) ||
        (!is_in_place && !place.type.accepts(old.class_name())))
      continue;
    return old.kind() == Kind::object ? std::string(old.class_name())
                                      : place.type.class_in_place_of(old, plain.size);
  }
  if (key.is_valid() && kind_of(named) != Kind::object) {
    throw Error(ErrorKind::mismatch, fmt::format("a {} is not made of fields", named),
                "Name its class with kryopp.Typed(CLASS, VALUE).");
  }
  if (key.is_valid()) return class_named(named);
  if (declared) return checked_class(declared->name);
  std::string usual = usual_container(value, plain);
  if (place.type.accepts(usual)) return usual;
  throw Error(ErrorKind::mismatch,
              fmt::format("the class of this value is not known, as it is declared as {}", place.type.text()),
              name_its_class);
}

std::string ClassChoice::usual_container(nb::handle value, const PlainValue& plain) {
  if (const std::optional<std::string> tuple = types_.tuple_class(plain.size);
      tuple && PyTuple_Check(value.ptr()))
    return *tuple;
  const char* family = PyDict_Check(value.ptr())     ? "java.util.Map"
                       : PyAnySet_Check(value.ptr()) ? "java.util.Set"
                                                     : "java.util.List";
  return types_.of(family).class_for(plain).name;
}

Kind ClassChoice::kind_of(std::string_view class_name) {
  const auto known = kinds_.find(class_name);
  if (known != kinds_.end()) return known->second;
  return kinds_[std::string(class_name)] = schema_of(setup_, class_name).kind;
}

}  // namespace kryopp::python
