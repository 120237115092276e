#pragma once

#include <vector>

#include "model/node.hpp"

namespace kryopp::detail {

/// The elements of a `View::gathered` node, in the collection's own order.
std::vector<Value> gather_elements(const Node& node);

}  // namespace kryopp::detail
