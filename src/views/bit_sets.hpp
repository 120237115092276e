#pragma once

#include <vector>

#include "model/node.hpp"

namespace kryopp::detail {

/// The numbers that a `Gathering::bit_words` node holds.
std::vector<Value> members_of_words(const Node& node);

/// The numbers that a `Gathering::roaring` node holds.
std::vector<Value> members_of_roaring(const Node& node);

}  // namespace kryopp::detail
