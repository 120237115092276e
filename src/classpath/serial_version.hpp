#pragma once

#include <cstdint>

#include "classfile/class_file.hpp"

namespace kryopp::detail {

/// The `serialVersionUID` of a class that declares none, after section 4.6 of the Java Object Serialization
/// Specification.
std::int64_t computed_serial_version(ClassOutline outline);

}  // namespace kryopp::detail
