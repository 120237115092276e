#pragma once

#include <compare>

#include <kryopp/value.hpp>

#include "plan/class_library.hpp"

namespace kryopp::detail {

/// What `compareTo` gives on the JVM, for numbers, strings, enums, UUIDs, and times without a zone. Any other
/// two values are unordered, and so are two that it cannot tell apart for certain.
std::partial_ordering natural_order(const ClassLibrary& classes, Value left, Value right);

}  // namespace kryopp::detail
