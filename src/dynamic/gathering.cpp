#include "dynamic/gathering.hpp"

#include "dynamic/views.hpp"

namespace kryopp::detail {
namespace {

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

// Two elements in fields, and the rest in an array with room to spare.
std::vector<Value> compact_buffer(const Node& node) {
  const std::int64_t size =
      part_of(node, "org$apache$spark$util$collection$CompactBuffer$$curSize").as_integer();
  if (size < 0) fail_malformed(node, "has a negative size");
  std::vector<Value> elements;
  if (size > 0) elements.push_back(part_of(node, "element0"));
  if (size > 1) elements.push_back(part_of(node, "element1"));
  if (size > 2)
    append_from(node, part_of(node, "otherElements"), static_cast<std::size_t>(size - 2), elements);
  return elements;
}

// Each cell has a head, and then its tail under a name that depends on Scala's version.
std::vector<Value> linked_list(const Node& node) {
  std::vector<Value> elements;
  const Node* cell = &node;
  for (ChainGuard guard; cell != nullptr && cell->form == node.form; cell = node_of(cell->parts().back())) {
    guard.visit(*cell);
    elements.push_back(part_of(*cell, "head"));
  }
  if (cell == nullptr || cell->form->class_name != "scala.collection.immutable.Nil$") {
    fail_malformed(node, "does not end with Nil");
  }
  return elements;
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
    default: return specialised_tuple(node);
  }
}

}  // namespace kryopp::detail
