#include "comparison.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace kryopp::python {
namespace {

constexpr int deepest_tuple = 16;
constexpr int deepest_hashed = 2;

}  // namespace

Old Comparison::origin_of(nb::handle value) {
  PyObject* const object = value.ptr();
  if ((PyType_GetFlags(Py_TYPE(object)) & Py_TPFLAGS_HEAPTYPE) == 0) return {};
  const nb::object held = nb::getattr(value, types_.origin_slot, nb::none());
  if (!nb::isinstance<Origin>(held)) return {};
  if (origins_.empty() || !origins_.back().is(held)) origins_.push_back(held);
  const auto& origin = nb::cast<const Origin&>(held);
  if (!PyDict_Check(object) && !PyList_Check(object)) return {&origin, origin.root.without_optionals()};
  return {&origin, origin.values.at(nb::cast<std::size_t>(nb::getattr(value, types_.index_slot)))};
}

bool Comparison::is_same(nb::handle value, Old old, int depth) {
  old.value = old.value.without_optionals();
  if (!is_container(old.value.kind())) return is_same_scalar(value, old);
  if (!old.value.is_tuple()) {
    const bool is_loaded = PyDict_Check(value.ptr()) || PyList_Check(value.ptr());
    if (!is_loaded || !origin_of(value).value.is_same_object(old.value)) return false;
    const std::optional<Enumerated> was = old.value.as_enumerated();
    if (!was) return true;
    const nb::handle id = PyDict_GetItemString(value.ptr(), "id");
    return id.is_valid() && id.equal(nb::int_(was->id));
  }
  if (!PyTuple_Check(value.ptr()) || nb::len(value) != old.value.size() || depth == deepest_tuple)
    return false;
  const auto [known, is_new] = tuples_.try_emplace({value.ptr(), old.value.identity()}, true);
  for (std::size_t i = 0; is_new && known->second && i < old.value.size(); ++i)
    known->second = is_same(PyTuple_GET_ITEM(value.ptr(), i), old.at(old.value[i]), depth + 1);
  return known->second;
}

// Python takes 1, 1.0 and True for equal, and so 0.0 and -0.0, and decimals of different scales.
bool Comparison::is_same_scalar(nb::handle value, Old old) {
  PyObject* const now = value.ptr();
  const nb::object read = scalar(old);
  PyObject* const before = read.ptr();
  if (now == before) return true;
  if (now == Py_None || before == Py_None || PyBool_Check(now) || PyBool_Check(before)) return false;
  if (PyFloat_Check(before)) {
    return PyFloat_Check(now) && std::bit_cast<std::uint64_t>(PyFloat_AS_DOUBLE(now)) ==
                                     std::bit_cast<std::uint64_t>(PyFloat_AS_DOUBLE(before));
  }
  if (PyLong_Check(before) || PyUnicode_Check(before) || PyBytes_Check(before))
    return PyObject_TypeCheck(now, Py_TYPE(before)) && value.equal(read);
  return types_.is_same(value, read).is(Py_True);
}

std::size_t Comparison::hash_of(nb::handle value, int depth) {
  if (PyDict_Check(value.ptr()) || PyList_Check(value.ptr()))
    return std::hash<const void*>()(origin_of(value).value.identity());
  if (!PyTuple_Check(value.ptr())) {
    const bool has_hash =
        Py_TYPE(value.ptr())->tp_hash != PyObject_HashNotImplemented && !nb::isinstance(value, types_.typed);
    return has_hash ? static_cast<std::size_t>(nb::hash(value)) : 0;
  }
  std::size_t sum = 0;
  for (const nb::handle part : value)
    sum = sum * 31 + (depth < deepest_hashed ? hash_of(part, depth + 1) : 0);
  return sum;
}

std::size_t Comparison::hash_of(Old old, int depth) {
  old.value = old.value.without_optionals();
  if (!is_container(old.value.kind())) return hash_of(scalar(old));
  if (!old.value.is_tuple()) return std::hash<const void*>()(old.value.identity());
  std::size_t sum = 0;
  for (const Value part : old.value.items())
    sum = sum * 31 + (depth < deepest_hashed ? hash_of(old.at(part), depth + 1) : 0);
  return sum;
}

// First by their places from the start and from the end, and then wherever they are.
std::vector<std::optional<std::size_t>> Comparison::match(const nb::tuple& items, const Origin* origin,
                                                          std::span<const Value> old) {
  constexpr std::size_t most_tried = 8;
  const std::size_t size = items.size();
  std::vector<std::optional<std::size_t>> found(size);
  std::vector<bool> is_taken(old.size());
  std::size_t left = std::min(size, old.size());
  const auto take = [&](std::size_t index, std::size_t candidate) {
    if (found[index] || is_taken[candidate] ||
        !is_same(PyTuple_GET_ITEM(items.ptr(), index), {origin, old[candidate]}))
      return false;
    found[index] = candidate;
    is_taken[candidate] = true;
    --left;
    return true;
  };
  for (std::size_t i = 0; i < std::min(size, old.size()); ++i) {
    if (!take(i, i) && size != old.size()) break;
  }
  for (std::size_t back = 1; left > 0 && take(size - back, old.size() - back);) ++back;
  if (left == 0) return found;
  std::unordered_map<std::size_t, std::vector<std::size_t>> by_hash;  // Each from the last to the first.
  for (std::size_t i = old.size(); i-- > 0;) {
    if (!is_taken[i]) by_hash[hash_of(Old{origin, old[i]})].push_back(i);
  }
  for (std::size_t i = 0; i < size; ++i) {
    const auto bucket = found[i] ? by_hash.end() : by_hash.find(hash_of(PyTuple_GET_ITEM(items.ptr(), i)));
    if (bucket == by_hash.end()) continue;
    std::vector<std::size_t>& candidates = bucket->second;
    for (std::size_t tried = 1; tried <= std::min(most_tried, candidates.size()); ++tried) {
      const auto candidate = candidates.end() - static_cast<std::ptrdiff_t>(tried);
      if (!take(i, *candidate)) continue;
      candidates.erase(candidate);
      break;
    }
  }
  return found;
}

void Comparison::clear() {
  origins_.clear();
  tuples_.clear();
}

}  // namespace kryopp::python
