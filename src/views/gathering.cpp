#include "views/gathering.hpp"

#include <algorithm>

#include "views/bit_sets.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

std::size_t size_in(const Node& owner, Value size) {
  if (size.as_integer() < 0) fail_malformed(owner, "has a negative size");
  return static_cast<std::size_t>(size.as_integer());
}

/// Appends the first `count` elements of one of the node's arrays.
void append_from(const Node& owner, Value array, std::size_t count, std::vector<Value>& into) {
  const Node* node = node_of(array);
  const bool is_array =
      node != nullptr && (node->form->view == View::elements || node->form->view == View::primitives);
  if (!is_array || Elements(*node).size() < count)
    fail_malformed(owner, "has a size that its array does not bear out");
  const Elements elements(*node);
  for (std::size_t i = 0; i < count; ++i) into.push_back(elements[i]);
}

std::vector<Value> compact_buffer(const Node& node) {
  const std::size_t size = size_in(node, node.content(0));
  std::vector<Value> elements;
  if (size > 0) elements.push_back(node.content(1));
  if (size > 1) elements.push_back(node.content(2));
  if (size > 2) append_from(node, node.content(3), size - 2, elements);
  return elements;
}

std::vector<Value> counted_array(const Node& node) {
  std::vector<Value> elements;
  append_from(node, node.content(0), size_in(node, node.content(1)), elements);
  return elements;
}

// A list is a chain of cells, or one node if chill wrote it.
void append_list(const Node& owner, const Node* cell, std::vector<Value>& into) {
  const auto is_cell = [](const Node* node) {
    return node != nullptr && node->form->view == View::gathered &&
           node->form->gathering == Gathering::linked_list;
  };
  for (ChainGuard guard; is_cell(cell); cell = node_of(cell->content(1))) {
    guard.visit(*cell);
    into.push_back(cell->content(0));
  }
  if (cell == nullptr || cell->form->view != View::elements) fail_malformed(owner, "does not end with Nil");
  into.insert(into.end(), cell->elements().begin(), cell->elements().end());
}

std::vector<Value> linked_list(const Node& node) {
  std::vector<Value> elements;
  append_list(node, &node, elements);
  return elements;
}

std::vector<Value> two_lists(const Node& node) {
  std::vector<Value> elements;
  append_list(node, node_of(node.content(0)), elements);
  const auto front_size = static_cast<std::ptrdiff_t>(elements.size());
  append_list(node, node_of(node.content(1)), elements);
  std::reverse(elements.begin() + front_size, elements.end());
  return elements;
}

// Calls `found(items, depth, is_repeated)` for an array of a Vector and for those within it.
template <class Found>
void visit_slices(const Node& vector, Value array, std::size_t depth, bool is_repeated, Found& found) {
  const Node* node = node_of(array);
  if (node == nullptr || node->form->view != View::elements)
    fail_malformed(vector, "lacks one of its arrays");
  is_repeated |= node->is_shared;
  found(node->elements(), depth, is_repeated);
  if (depth == 1) return;
  for (const Value inner : node->elements()) visit_slices(vector, inner, depth - 1, is_repeated, found);
}

// The arrays nest deeper towards the middle: 1, 2, 3, 2, 1.
std::vector<Value> vector(const Node& node) {
  const auto visit = [&node](auto found) {
    const std::size_t slices = node.form->content.size();
    for (std::size_t i = 0; i < slices; ++i)
      visit_slices(node, node.content(i), std::min(i + 1, slices - i), false, found);
  };
  std::size_t repeated = 0;
  visit([&](std::span<const Value> items, std::size_t /*depth*/, bool is_repeated) {
    if (is_repeated) check_unpacked(node, repeated += items.size());
  });
  std::vector<Value> elements;
  visit([&](std::span<const Value> items, std::size_t depth, bool /*is_repeated*/) {
    if (depth == 1) elements.insert(elements.end(), items.begin(), items.end());
  });
  return elements;
}

std::vector<Value> characters(const Node& node) {
  const Node* string = node_of(node.content());
  if (string == nullptr || string->form->view != View::text) fail_malformed(node, "has no string");
  std::vector<Value> units;
  for (const char16_t unit : utf16_of(string->text())) units.push_back(ValueAccess::of_number(unit));
  return units;
}

std::vector<Value> map_keys(const Node& node) {
  const Node* map = node_of(node.content());
  if (map == nullptr || map->form->view != View::pairs) fail_malformed(node, "has no map");
  std::vector<Value> keys;
  for (std::size_t i = 0; i < map->elements().size(); i += 2) keys.push_back(map->elements()[i]);
  return keys;
}

// The generic fields are null, and their primitive twins hold the values.
std::vector<Value> specialised_tuple(const Node& node) {
  std::vector<Value> elements;
  for (std::size_t i = 0; i < node.form->parts.size(); ++i) {
    if (node.form->parts[i].primitive != Kind::null) elements.push_back(node.parts()[i]);
  }
  return elements;
}

}  // namespace

std::vector<Value> gather_elements(const Node& node) {
  switch (node.form->gathering) {
    case Gathering::compact_buffer: return compact_buffer(node);
    case Gathering::linked_list: return linked_list(node);
    case Gathering::counted_array: return counted_array(node);
    case Gathering::two_lists: return two_lists(node);
    case Gathering::vector: return vector(node);
    case Gathering::bit_words: return members_of_words(node);
    case Gathering::roaring: return members_of_roaring(node);
    case Gathering::characters: return characters(node);
    case Gathering::map_keys: return map_keys(node);
    default: return specialised_tuple(node);
  }
}

void check_unpacked(const Node& node, std::size_t count) {
  // Spark's largest number of partitions, which its own bitmaps count.
  constexpr std::size_t most_unpacked = std::size_t{1} << 24;
  if (count <= most_unpacked) return;
  throw Error(
      ErrorKind::limit,
      concat("a ", node.form->class_name, " unpacks to over ", most_unpacked, " elements, too many to show"),
      "It can still be converted. If no such value was written, check the settings.");
}

}  // namespace kryopp::detail
