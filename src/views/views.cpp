#include "views/views.hpp"

#include <algorithm>
#include <bit>

#include <kryopp/error.hpp>

#include "views/text_formats.hpp"
#include "views/time_text.hpp"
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

std::size_t index_of_part(const Form& form, std::string_view key) {
  const auto found = std::ranges::find(form.parts, key, &Part::key);
  if (found == form.parts.end()) {
    std::string keys;
    for (const Part& other : form.parts) keys += concat(keys.empty() ? "It has " : ", ", other.key);
    throw Error(ErrorKind::mismatch, concat(form.class_name, " has no field '", key, "'"), keys);
  }
  return static_cast<std::size_t>(found - form.parts.begin());
}

bool has_same_data(const Node& node, const Node& other) {
  const Form& form = *node.form;
  if (form.view != other.form->view || form.primitive != other.form->primitive) return false;
  if (form.view != View::primitives) return text_of_node(node) == text_of_node(other);
  const std::size_t width = with_primitive_type(form.primitive, [](auto zero) { return sizeof zero; });
  const auto data_of = [width](const Node& array) {
    return std::string_view(static_cast<const char*>(array.data), array.size * width);
  };
  return data_of(node) == data_of(other);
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

Kind kind_of_form(const Form& form) {
  switch (form.view) {
    case View::object:
    case View::enumerated: return Kind::object;
    case View::formatted:
    case View::text:
    case View::constant: return Kind::string;
    case View::pairs:
    case View::entries: return Kind::map;
    case View::optional: return Kind::optional;
    case View::primitives:
      return form.primitive == Kind::char16 ? Kind::string
             : form.primitive == Kind::int8 ? Kind::bytes
                                            : Kind::sequence;
    case View::wrapper: return form.class_name.find("Map") != std::string::npos ? Kind::map : Kind::sequence;
    default: return Kind::sequence;
  }
}

Kind kind_of_node(const Node& node) {
  const Form& form = *unwrapped(node).form;
  if (form.view == View::formatted && !has_text(node)) return Kind::object;
  // A wrapper of characters or bytes is a collection of them.
  return form.view == View::primitives && &form != node.form ? Kind::sequence : kind_of_form(form);
}

void append_text_of(std::string& text, const Node& node) {
  const bool is_time_node = node.form->view == View::formatted && is_time(node.form->text_format);
  is_time_node ? append_time(text, node) : void(text += text_of_node(node));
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

}  // namespace kryopp::detail
