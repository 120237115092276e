#pragma once

#include <vector>

#include <kryopp/stored_value.hpp>

#include "host.hpp"

namespace kryopp::python {

/// What a Python value was read from. It has all that the value does not show, such as the classes of boxes
/// and collections, so that `dumps` can keep it.
struct Origin : StoredValue {
  /// Those that the setup was made or detected from.
  nb::dict options;
  /// The record's. A number outlasts its record, which is then let go.
  Value root = record.value();
  /// A container's `_index` is its place here.
  std::vector<Value> values = {};
};

}  // namespace kryopp::python
