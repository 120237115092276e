#pragma once

#include <kryopp/stream.hpp>

#include "model/class_info.hpp"

namespace kryopp::detail {

/// Reads a `.class` file, after chapter 4 of the JVM specification. Throws if it is damaged.
ClassInfo parse_class_file(Bytes bytes);

}  // namespace kryopp::detail
