#pragma once

#include <string_view>

#include "interp/objects.hpp"

namespace kryopp::detail::interp {

/// The `state` of a JDK value such as a `UUID`. Its `items` are the parts of this row of the catalogue.
struct LibraryValue {
  std::string_view row;
  /// False if the row only shows the value rightly, and is not how Kryo writes its class.
  bool is_its_own = true;
  /// A `Date` has one more part, which follows from its milliseconds.
  bool implies_nanos() const { return row == "DateSerializer"; }
};

}  // namespace kryopp::detail::interp
