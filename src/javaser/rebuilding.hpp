#pragma once

#include <string_view>
#include <vector>

#include "javaser/node_maker.hpp"

// A job that registers one of Scala's collections makes it go by its fields, where chill or Java
// serialization would have written its elements. These make the fields, as adding the elements to an empty
// one would.
namespace kryopp::detail {

/// Gives values for fields, by their names without the prefix that Scala gives a private one. The others
/// keep their defaults.
using Rebuild = std::vector<NamedValue> (*)(NodeMaker&, std::string_view class_name,
                                            const std::vector<Value>& elements);

/// Null if there is no rule for the class.
Rebuild rebuild_of(std::string_view class_name);

}  // namespace kryopp::detail
