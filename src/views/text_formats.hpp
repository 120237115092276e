#pragma once

#include <string>

#include "model/node.hpp"

namespace kryopp::detail {

/// Throws if a `View::formatted` node, just read, holds what the JVM would refuse to read.
void check_formatted(const Node& node);

/// False for one whose text is not in the bytes, such as a `URI` that had not yet worked it out.
bool has_text(const Node& node);

/// What `toString()` gives for a `View::formatted` node.
std::string format_as_text(const Node& node);

}  // namespace kryopp::detail
