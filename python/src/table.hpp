#pragma once

#include "host.hpp"

namespace kryopp::python {

/// Adds the class `Table`, which hands records to Arrow.
void define_table(nb::module_& module);

}  // namespace kryopp::python
