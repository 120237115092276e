#pragma once

#include <cstddef>
#include <vector>

#include "model/node.hpp"

namespace kryopp::detail {

/// The elements of a `View::gathered` node, in the collection's own order.
std::vector<Value> gather_elements(const Node& node);

/// Throws if this many elements are too many to make of a packed form, in which a few bytes can stand
/// for billions: a bit set, or the arrays that a `Vector` shares within itself.
void check_unpacked(const Node& node, std::size_t count);

}  // namespace kryopp::detail
