#pragma once

#include <cstddef>

namespace kryopp {

/// Bounds on the work that input can cause. Passing one throws `ErrorKind::limit`.
struct Limits {
  /// A record's bytes, the memory that its decoded form takes, and what it expands to when shared
  /// objects are repeated. Five bytes can claim 2 GB, and forty can double a list twenty times.
  std::size_t record_bytes = std::size_t{1} << 30;

  /// Nesting in the dynamic codec, which keeps its own stack. A linked list nests a level a node.
  std::size_t depth = 1'000'000;

  /// Elements of one record that take no bytes, as the nulls of a Kryo 5 collection that has nothing else.
  std::size_t empty_elements = std::size_t{1} << 24;

  /// Call stack that the typed codec may use. The default is that of a JVM thread.
  std::size_t stack_bytes = std::size_t{1} << 20;

  /// Different classes that inputs name. A setup keeps those of Kryo, and a reader those of Java
  /// serialization, for as long as it lives.
  std::size_t classes = std::size_t{1} << 17;
};

}  // namespace kryopp
