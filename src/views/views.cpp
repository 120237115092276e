#include "views/views.hpp"

#include <algorithm>
#include <bit>

#include <kryopp/error.hpp>

#include "views/gathering.hpp"
#include "views/text_formats.hpp"
#include "wire/message.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace {

// A range is a collection that shows as an object, and then its wrapper does so too.
bool can_be_wrapped(View view) {
  return view != View::text && view != View::formatted && view != View::constant && view != View::optional &&
         view != View::enumerated;
}

}  // namespace

void fail_malformed(const Node& node, std::string_view problem) {
  throw Error(ErrorKind::damaged, concat("a ", node.form->class_name, " ", problem), check_the_setup);
}

Value part_of(const Node& node, std::string_view key) {
  const Form* form = node.form;
  const auto found = std::ranges::find(form->parts, key, &Part::key);
  if (found == form->parts.end()) {
    std::string keys;
    for (const Part& other : form->parts) keys += concat(keys.empty() ? "It has " : ", ", other.key);
    throw Error(ErrorKind::mismatch, concat(form->class_name, " has no field '", key, "'"), keys);
  }
  return node.items()[static_cast<std::size_t>(found - form->parts.begin())];
}

void ChainGuard::visit(const Node& node) {
  if (&node == marked_) fail_malformed(node, "contains nothing but itself");
  if (std::has_single_bit(++steps_)) marked_ = &node;
}

const Node& unwrapped(const Node& node) {
  // Each use of a wrapper goes down its whole chain, and so does each call on the JVM.
  constexpr int deepest = 256;
  const Node* inner = &node;
  for (int depth = 0; inner->form->view == View::wrapper; ++depth) {
    if (depth == deepest) fail_malformed(node, "contains itself, or over 256 wrappers");
    inner = node_of(inner->content());
    if (inner == nullptr || !can_be_wrapped(inner->form->view)) {
      fail_malformed(node, "does not wrap an array or a collection");
    }
  }
  return *inner;
}

Kind kind_of_node(const Node& node) {
  switch (unwrapped(node).form->view) {
    case View::object:
    case View::enumerated: return Kind::object;
    case View::formatted: return has_text(node) ? Kind::string : Kind::object;
    case View::text:
    case View::constant: return Kind::string;
    case View::pairs:
    case View::entries: return Kind::map;
    case View::optional: return Kind::optional;
    default: break;
  }
  if (node.form->view != View::primitives) return Kind::sequence;
  if (node.form->primitive == Kind::char16) return Kind::string;
  return node.form->primitive == Kind::int8 ? Kind::bytes : Kind::sequence;
}

std::string text_of_node(const Node& node) {
  switch (node.form->view) {
    case View::formatted: return format_as_text(node);
    case View::constant: return node.form->constants[node.size];
    case View::primitives: {
      std::string text;
      for (const char16_t unit : std::span(static_cast<const char16_t*>(node.data), node.size)) {
        append_unit(text, unit);
      }
      return text;
    }
    default: return std::string(node.text());
  }
}

Elements::Elements(const Node& node) : node_(&unwrapped(node)), size_(node_->size) {
  switch (node_->form->view) {
    case View::gathered:
      gathered_ = gather_elements(*node_);
      size_ = gathered_.size();
      break;
    case View::elements:
    case View::entries: size_ = node_->elements().size(); break;
    case View::pairs: size_ = node_->elements().size() / 2; break;
    case View::tuple:
    case View::primitives: break;
    default: fail_malformed(node, "does not hold elements");
  }
}

Value Elements::operator[](std::size_t index) const {
  switch (node_->form->view) {
    case View::gathered: return gathered_[index];
    case View::tuple: return node_->items()[index];
    case View::pairs: fail_malformed(*node_, "is a map, where a collection is needed");
    case View::primitives:
      return with_primitive_type(node_->form->primitive, [&]<class T>(T /*zero*/) {
        return ValueAccess::of_number(static_cast<const T*>(node_->data)[index]);
      });
    default: return node_->elements()[index];
  }
}

std::pair<Value, Value> Elements::entry(std::size_t index) const {
  const std::span<const Value> elements = node_->elements();
  if (node_->form->view == View::pairs) return {elements[2 * index], elements[2 * index + 1]};
  const Node* tuple = node_of(elements[index]);
  if (tuple != nullptr && kind_of_node(*tuple) == Kind::sequence) {
    const Elements both(*tuple);
    if (both.size() == 2) return {both[0], both[1]};
  }
  fail_malformed(*node_, "has an entry that is not a pair");
}

}  // namespace kryopp::detail
