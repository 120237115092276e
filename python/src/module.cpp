// The private module under the package. `_native.pyi` has its types.

#include <kryopp/version.hpp>

#include "codec.hpp"
#include "cursor.hpp"
#include "reports.hpp"
#include "table.hpp"

namespace kryopp::python {
namespace {

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    set_python_error(error);
  }
}

void define_module(nb::module_& module) {
  // Values and cached setups may well be alive when the interpreter ends.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate_error);
  PythonTypes::get();
  module.attr("version") = KRYOPP_VERSION;

  // A copy of a value shares its origin, and a pickled one has None.
  nb::class_<Origin>(module, "Origin")
      .def("__deepcopy__", [](nb::handle self, nb::handle /*memo*/) { return nb::borrow(self); })
      .def("__reduce__", [](nb::handle /*self*/) { return nb::make_tuple(nb::none().type(), nb::tuple()); });

  nb::class_<Cursor>(module, "Cursor")
      .def(nb::init<nb::dict, const nb::list&>())
      .def("__iter__", [](nb::handle self) { return nb::borrow(self); })
      .def("__next__", &Cursor::next);

  nb::class_<Codec>(module, "Codec")
      .def(nb::init<nb::dict>())
      .def("loads", &Codec::loads)
      .def("dumps", &Codec::dumps, nb::arg().none(), nb::arg());

  define_table(module);

  module.def("profile", profile);
  module.def("doctor", doctor);
}

}  // namespace
}  // namespace kryopp::python

NB_MODULE(_native, module) { kryopp::python::define_module(module); }
