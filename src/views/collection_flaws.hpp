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

/// Whether the reader takes the collection's keys or elements in the order of the bytes, and needs them
/// sorted.
bool needs_sorted_keys(Value collection, ReadBy reader);
/// Throws unless the keys for such a collection are sorted for certain, or are some of `sorted` in that
/// order.
void refuse_doubtful_order(const ClassLibrary& classes, Value collection, std::span<const Value> keys,
                           std::span<const Value> sorted);

}  // namespace kryopp::detail
