#pragma once

#include "model/node.hpp"
#include "plan/class_library.hpp"

// What a library's collection cannot hold, and its reader on the JVM does not mend: it fails, or makes a set
// that has an element twice. The bytes have room for all of that, so whatever makes or changes one must ask.
namespace kryopp::detail {

/// Under Kryo, a reader adds the elements one by one, unless the class goes field by field. Java
/// serialization mostly trusts the bytes.
enum class ReadBy : std::uint8_t { kryo, java };

/// Both take any node, and look no further than its keys and elements.
bool has_flaw(const ClassLibrary& classes, const Node& node, ReadBy reader);
void refuse_flaw(const ClassLibrary& classes, const Node& node, ReadBy reader);

/// For the keys or elements that are to replace those of a collection. Where the reader needs them sorted,
/// they must be so for certain, or be some of the present ones in their order.
void refuse_doubtful_order(Value collection, std::span<const Value> keys, ReadBy reader);

}  // namespace kryopp::detail
