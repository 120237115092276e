#pragma once

#include "host.hpp"

namespace kryopp::python {

/// What the native module uses of the package's Python.
struct PythonTypes {
  /// It is never destroyed, as that would be after the interpreter has ended.
  static const PythonTypes& get() {
    static const PythonTypes* const types = new PythonTypes;
    return *types;
  }

  nb::module_ values = nb::module_::import_("kryopp._values");
  nb::object object = values.attr("Object");
  nb::object map = values.attr("Map");
  nb::object list = values.attr("List");
  nb::object entries = values.attr("Entries");
  nb::object typed = values.attr("Typed");
  nb::object with_origin = values.attr("with_origin");

  nb::module_ scalars = nb::module_::import_("kryopp._scalars");
  nb::object parsers = scalars.attr("PARSERS");
  nb::object classes_of = scalars.attr("classes_of");
  nb::object text_of = scalars.attr("text_of");
  nb::object is_same = scalars.attr("is_same");
  nb::object advice_on = scalars.attr("advice_on");

  nb::object origin_slot = checked(PyUnicode_InternFromString("_origin"));
  nb::object index_slot = checked(PyUnicode_InternFromString("_index"));
  nb::object class_key = checked(PyUnicode_InternFromString("@class"));
};

}  // namespace kryopp::python
