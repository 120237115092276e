#pragma once

#include <memory>
#include <string>
#include <vector>

#include <kryopp/setup.hpp>
#include <kryopp/value.hpp>

#include "host.hpp"

namespace kryopp::python {

/// What a Python value was read from. It has all that the value does not show, such as the classes of boxes
/// and collections, so that `dumps` can keep it.
struct Origin {
  Record record;
  Setup setup;
  /// Those that the setup was made or detected from.
  nb::dict options;
  /// A container's `_index` is its place here.
  std::vector<Value> values = {};
  /// What came before the value, and was skipped.
  std::string header = {};
  bool is_java = false;
  /// As in `LoneValues::Found`.
  bool is_wrapped = false;
};

}  // namespace kryopp::python
