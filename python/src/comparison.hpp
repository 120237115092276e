#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "to_python.hpp"

namespace kryopp::python {

/// A value that was read, which a Python value may be or may have replaced.
struct Old {
  const Origin* origin = nullptr;
  Value value = {};

  explicit operator bool() const { return origin != nullptr; }
  Old at(Value inner) const { return {origin, inner}; }
};

/// Tells which Python values are still as they were read. What it is given must outlive `clear()`.
class Comparison {
 public:
  /// What a container was read from, or a scalar or tuple that has its origin. Else empty.
  Old origin_of(nb::handle value);

  /// A container counts as the same if it was read from that value, whatever it holds now.
  bool is_same(nb::handle value, Old old, int depth = 0);

  /// For each of the items, the index of the old value that it is, if there is one. Each is given only once.
  std::vector<std::optional<std::size_t>> match(const nb::tuple& items, const Origin* origin,
                                                std::span<const Value> old);

  /// The Python value of one that is null, a number, text or bytes.
  nb::object scalar(Old old) { return scalars_.scalar(old.value); }

  void clear();

 private:
  bool is_same_scalar(nb::handle value, Old old);
  std::size_t hash_of(nb::handle value, int depth = 0);
  std::size_t hash_of(Old old, int depth = 0);

  const PythonTypes& types_ = PythonTypes::get();
  ToPython scalars_;
  std::vector<nb::object> origins_;
  std::map<std::pair<PyObject*, const void*>, bool> tuples_;
};

}  // namespace kryopp::python
