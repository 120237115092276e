#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <kryopp/stream.hpp>

namespace kryopp {

namespace detail {
struct Node;
struct RecordStorage;
struct ValueAccess;
}  // namespace detail

/// What a `Value` holds. The kinds follow the JSON view, whatever serializer wrote the value.
enum class Kind : std::uint8_t {
  null,
  boolean,
  int8,
  int16,
  int32,
  int64,
  char16,
  float32,
  float64,
  string,    ///< Also enums, `char[]`, and whatever else shows as text, such as an `Instant`.
  bytes,     ///< `byte[]`
  sequence,  ///< Other arrays, collections and tuples.
  map,
  optional,  ///< `Some`, `None` and `Optional`.
  object,
};

/// A JVM value with its exact class, order and identity. It is a cheap handle into a `Record`, and
/// lasts as long as that does. An accessor of the wrong kind throws `ErrorKind::mismatch`.
class Value {
 public:
  Value() = default;

  Kind kind() const;
  bool is_null() const noexcept { return tag_ == Kind::null; }
  /// As `Class.getName()` gives it; a number has its box's name, and null has none.
  std::string_view class_name() const noexcept;
  /// Whether both are one object, not just equal ones.
  bool is_same_object(Value other) const noexcept;

  bool as_boolean() const;
  /// Any of the integer kinds, or a `char`.
  std::int64_t as_integer() const;
  double as_double() const;
  std::string as_string() const;
  Bytes as_bytes() const;
  std::vector<Value> elements() const;
  std::vector<std::pair<Value, Value>> entries() const;
  /// What an optional holds; null if it is empty.
  Value content() const;
  /// An object's fields in wire order, under their names in the JSON view.
  std::vector<std::pair<std::string_view, Value>> fields() const;
  Value operator[](std::string_view field) const;

 private:
  friend struct detail::ValueAccess;

  Kind tag_ = Kind::null;  // Null, a primitive, or `object` for everything that has a node.
  union {
    std::uint64_t bits_ = 0;
    const detail::Node* node_;
  };
};

/// One decoded record, and the memory behind its values. Reading into it again reuses that memory,
/// unless a copy has been kept.
class Record {
 public:
  Value value() const noexcept { return value_; }

 private:
  friend struct detail::ValueAccess;

  Value value_;
  std::optional<Value> origin_;  // As Java serialization had it, where a box has an identity.
  std::shared_ptr<detail::RecordStorage> storage_;
};

}  // namespace kryopp
