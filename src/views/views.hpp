#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "model/node.hpp"

namespace kryopp::detail {

/// Notices, in constant memory, when a chain of nodes that should end comes round again. Only damaged
/// bytes make a `Some` that holds itself, or a list that is its own tail.
class ChainGuard {
 public:
  void visit(const Node& node);

 private:
  const Node* marked_ = nullptr;
  std::size_t steps_ = 0;
};

/// Whether its nodes have items, and not text, primitives or an ordinal.
inline bool holds_values(const Form& form) {
  return form.view != View::text && form.view != View::primitives && form.view != View::constant;
}
/// Of a node that holds no values.
bool has_same_data(const Node& node, const Node& other);

/// Both throw if the class has no such part.
std::size_t index_of_part(const Form& form, std::string_view key);
inline Value part_of(const Node& node, std::string_view key) {
  return node.items()[index_of_part(*node.form, key)];
}

/// The array, collection or map behind any wrappers; other nodes as they are.
const Node& unwrapped(const Node& node);

/// The kind of the form's nodes. That of a wrapper is told by its name.
Kind kind_of_form(const Form& form);
/// The node's kind, with wrappers seen through.
Kind kind_of_node(const Node& node);

/// A node of `Kind::string`, as UTF-8.
std::string text_of_node(const Node& node);
/// The same into a string that is used again, which spares the most common ones an allocation.
void append_text_of(std::string& text, const Node& node);

/// What a node of `Kind::optional` holds.
inline Value content_of(const Node& node) { return node.size == 0 ? Value() : node.items().back(); }

/// The key and the value in an element of a map of `View::entries`.
std::pair<Value, Value> entry_in(const Node& map, Value element);

/// The elements of a sequence, or the entries of a map, however its class stores them.
struct Elements : ElementView {
  explicit Elements(const Node& node) : ElementView(node) {}

  const Node& node() const { return *node_; }
  /// Whether the entry is a tuple that something else points to as well.
  bool is_entry_shared(std::size_t index) const {
    return node_->form->view == View::entries && node_of(node_->elements()[index])->is_shared;
  }
};

/// Throws, because a library class does not hold what its code would have put there.
[[noreturn]] void fail_malformed(const Node& node, std::string_view problem);

}  // namespace kryopp::detail
