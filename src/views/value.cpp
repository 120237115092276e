#include <kryopp/value.hpp>

#include <kryopp/error.hpp>

#include "views/views.hpp"
#include "wire/message.hpp"

namespace kryopp {
namespace {

using detail::Elements;
using detail::ValueAccess;

[[noreturn]] void fail_kind(Value value, std::string_view wanted) {
  throw Error(ErrorKind::mismatch,
              detail::concat("expected ", wanted, ", found ", value.is_null() ? "null" : value.class_name()),
              "Value::kind() says which accessor applies.");
}

const detail::Node& node_of_kind(Value value, Kind kind, std::string_view wanted) {
  if (value.kind() != kind) fail_kind(value, wanted);
  return *detail::node_of(value);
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

std::vector<Value> Value::elements() const {
  const Elements elements(node_of_kind(*this, Kind::sequence, "a sequence"));
  std::vector<Value> all(elements.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = elements[i];
  return all;
}

std::vector<std::pair<Value, Value>> Value::entries() const {
  const Elements entries(node_of_kind(*this, Kind::map, "a map"));
  std::vector<std::pair<Value, Value>> all(entries.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = entries.entry(i);
  return all;
}

Value Value::content() const {
  return detail::content_of(node_of_kind(*this, Kind::optional, "an optional"));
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

}  // namespace kryopp
