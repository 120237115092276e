#include <kryopp/value.hpp>

#include <algorithm>

#include <kryopp/error.hpp>

#include "model/page.hpp"
#include "runtime/native_rules.hpp"
#include "views/enumerated.hpp"
#include "views/gathering.hpp"
#include "views/views.hpp"
#include "wire/message.hpp"

namespace kryopp {
namespace {

using namespace detail;

[[noreturn]] void fail_kind(Value value, std::string_view wanted) {
  throw Error(ErrorKind::mismatch,
              detail::concat("expected ", wanted, ", found ", value.is_null() ? "null" : value.class_name()),
              "Value::kind() says which accessor applies.");
}

const detail::Node& node_of_kind(Value value, Kind kind, std::string_view wanted) {
  if (value.kind() != kind) fail_kind(value, wanted);
  return *detail::node_of(value);
}

void check_index(std::size_t index, std::size_t size) {
  if (index >= size) throw Error(ErrorKind::mismatch, concat("there is no item ", index, " among ", size));
}

}  // namespace

Kind Value::kind() const { return tag_ == Kind::object ? detail::kind_of_node(*node_) : tag_; }

std::string_view Value::class_name() const noexcept {
  if (is_null()) return {};
  return tag_ == Kind::object ? std::string_view(node_->form->class_name) : detail::primitive_of(tag_).box;
}

bool Value::is_same_object(Value other) const noexcept {
  return tag_ == Kind::object && node_ == detail::node_of(other);
}

bool Value::is_identical(Value other) const noexcept {
  if (tag_ != other.tag_) return false;
  return tag_ == Kind::object ? node_ == other.node_ : is_null() || bits_ == other.bits_;
}

bool Value::may_be_shared() const noexcept { return tag_ == Kind::object && node_->is_shared; }

bool Value::is_tuple() const noexcept {
  if (tag_ != Kind::object) return false;
  const Form& form = *node_->form;
  return form.view == View::tuple ||
         (form.view == View::gathered && form.gathering == Gathering::specialised_tuple);
}

bool Value::is_unknown() const noexcept { return ValueAccess::is_unknown(*this); }

bool Value::as_boolean() const {
  if (tag_ != Kind::boolean) fail_kind(*this, "a boolean");
  return ValueAccess::number<bool>(*this);
}

std::int64_t Value::as_integer() const {
  if (tag_ < Kind::int8 || tag_ > Kind::char16) fail_kind(*this, "an integer");
  return detail::with_primitive_type(
      tag_, [this]<class T>(T /*zero*/) { return static_cast<std::int64_t>(ValueAccess::number<T>(*this)); });
}

double Value::as_double() const {
  if (tag_ == Kind::float32) return ValueAccess::number<float>(*this);
  if (tag_ != Kind::float64) fail_kind(*this, "a float or a double");
  return ValueAccess::number<double>(*this);
}

std::string Value::as_string() const {
  return detail::text_of_node(node_of_kind(*this, Kind::string, "a string"));
}

Bytes Value::as_bytes() const { return bytes_of(node_of_kind(*this, Kind::bytes, "a byte array").text()); }

std::string_view Value::as_string_view() const {
  const Node& node = node_of_kind(*this, Kind::string, "a string");
  if (node.form->view == View::constant) return node.form->constants[node.size];
  if (node.form->view == View::text) return node.text();
  throw Error(ErrorKind::mismatch, concat("the text of a ", class_name(), " is not stored"),
              "Use as_string().");
}

std::optional<Enumerated> Value::as_enumerated() const {
  if (tag_ != Kind::object || node_->form->view != View::enumerated) return std::nullopt;
  return enumerated(*node_);
}

std::string_view Value::enum_class() const {
  if (tag_ != Kind::object) return {};
  const Node& inner = unwrapped(*node_);
  const bool is_enum_set =
      inner.form->class_name == NativeForms::get().constants.class_name && inner.form->parts.size() == 1;
  return is_enum_set ? inner.parts().front().as_string_view() : std::string_view();
}

ElementView Value::items() const {
  return ElementView(
      node_of_kind(*this, kind() == Kind::map ? Kind::map : Kind::sequence, "a sequence or a map"));
}

std::size_t Value::size() const {
  return kind() == Kind::object ? node_->form->parts.size() : items().size();
}

Value Value::operator[](std::size_t index) const {
  if (kind() == Kind::object) {
    check_index(index, size());
    return node_->parts()[index];
  }
  const ElementView all(node_of_kind(*this, Kind::sequence, "a sequence or an object"));
  check_index(index, all.size());
  return all[index];
}

std::string_view Value::field_name(std::size_t index) const {
  const std::vector<Part>& parts = node_of_kind(*this, Kind::object, "an object").form->parts;
  check_index(index, parts.size());
  return parts[index].key;
}

std::size_t Value::field_index(std::string_view name) const {
  return index_of_part(*node_of_kind(*this, Kind::object, "an object").form, name);
}

std::vector<Value> Value::elements() const {
  const ElementView all(node_of_kind(*this, Kind::sequence, "a sequence"));
  std::vector<Value> copy(all.size());
  std::ranges::copy(all, copy.begin());
  return copy;
}

std::vector<std::pair<Value, Value>> Value::entries() const {
  const ElementView entries(node_of_kind(*this, Kind::map, "a map"));
  std::vector<std::pair<Value, Value>> all(entries.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = entries.entry(i);
  return all;
}

Value Value::content() const {
  return detail::content_of(node_of_kind(*this, Kind::optional, "an optional"));
}

Value Value::without_optionals() const {
  Value inner = *this;
  for (ChainGuard guard; inner.tag_ == Kind::object && inner.node_->form->view == View::optional;) {
    guard.visit(*inner.node_);
    inner = content_of(*inner.node_);
  }
  return inner;
}

Value Value::without_wrappers() const {
  return tag_ == Kind::object ? ValueAccess::of_node(unwrapped(*node_)) : *this;
}

std::vector<std::pair<std::string_view, Value>> Value::fields() const {
  const detail::Node& node = node_of_kind(*this, Kind::object, "an object");
  std::vector<std::pair<std::string_view, Value>> all(node.form->parts.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = {node.form->parts[i].key, node.parts()[i]};
  return all;
}

Value Value::operator[](std::string_view field) const {
  return detail::part_of(node_of_kind(*this, Kind::object, "an object"), field);
}

std::size_t Record::memory() const noexcept { return storage_ ? storage_->arena.used() : 0; }

ElementView::ElementView(const Node& node) : node_(&unwrapped(node)), size_(node_->size) {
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

Value ElementView::operator[](std::size_t index) const {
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

std::pair<Value, Value> ElementView::entry(std::size_t index) const {
  const std::span<const Value> elements = node_->elements();
  if (node_->form->view == View::pairs) return {elements[2 * index], elements[2 * index + 1]};
  return entry_in(*node_, elements[index]);
}

std::pair<Value, Value> detail::entry_in(const Node& map, Value element) {
  const Node* tuple = node_of(element);
  if (tuple != nullptr && tuple->form->view == View::tuple && tuple->size == 2)
    return {tuple->items()[0], tuple->items()[1]};
  if (tuple != nullptr && kind_of_node(*tuple) == Kind::sequence) {
    const Elements both(*tuple);
    if (both.size() == 2 && page_of(both[0]) == nullptr) return {both[0], both[1]};
  }
  fail_malformed(map, "has an entry that is not a pair");
}

}  // namespace kryopp
