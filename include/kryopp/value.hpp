#pragma once

#include <cstddef>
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

class ElementView;

/// A value of a Scala `Enumeration`. Its name is not in the bytes.
struct Enumerated {
  std::string_view owner;  ///< The class of the enumeration object.
  std::int64_t id;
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
  /// The same, or both null, or the same number of the same kind.
  bool is_identical(Value other) const noexcept;
  /// It tells objects apart, as the key of a table. Null and numbers have none.
  const void* identity() const noexcept { return tag_ == Kind::object ? node_ : nullptr; }
  /// False if only one value of the record points to it.
  bool may_be_shared() const noexcept;
  bool is_tuple() const noexcept;
  /// Of a field that the bytes lack and only a JVM could fill. It is null too.
  bool is_unknown() const noexcept;

  bool as_boolean() const;
  /// Any of the integer kinds, or a `char`.
  std::int64_t as_integer() const;
  double as_double() const;
  std::string as_string() const;
  /// The same with no copy. It throws for a text that has to be made, such as an `Instant`'s or a `char[]`'s.
  std::string_view as_string_view() const;
  Bytes as_bytes() const;
  /// Nothing unless it is a value of a Scala `Enumeration`, whose kind is `object`.
  std::optional<Enumerated> as_enumerated() const;
  /// The class of the constants that an `EnumSet` may hold. It is empty for any other value.
  std::string_view enum_class() const;

  /// The elements of a sequence or the entries of a map, with no copy.
  ElementView items() const;
  /// The number of a sequence's elements, a map's entries or an object's fields.
  std::size_t size() const;
  /// An element of a sequence, or a field of an object in wire order. In a loop, index `items()` instead.
  Value operator[](std::size_t index) const;
  std::string_view field_name(std::size_t index) const;
  std::size_t field_index(std::string_view name) const;

  /// These two copy all that `items()` has.
  std::vector<Value> elements() const;
  std::vector<std::pair<Value, Value>> entries() const;
  /// What an optional holds; null if it is empty.
  Value content() const;
  /// The value within any number of optionals, or else this one.
  Value without_optionals() const;
  /// What a view such as `Collections.unmodifiableList` stands for, or else this value.
  Value without_wrappers() const;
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

/// The elements of a sequence, or the entries of a map. It allocates only for the few classes that do not
/// keep them in a row, such as a long Scala `Vector` or a `BitSet`. It lasts as long as the value.
class ElementView {
 public:
  class iterator {
   public:
    using value_type = Value;
    using difference_type = std::ptrdiff_t;

    Value operator*() const { return (*view_)[index_]; }
    iterator& operator++() { return *this = {view_, index_ + 1}; }
    iterator operator++(int) { return std::exchange(*this, iterator(view_, index_ + 1)); }
    bool operator==(const iterator& other) const = default;
    iterator() = default;

   private:
    friend class ElementView;
    iterator(const ElementView* view, std::size_t index) : view_(view), index_(index) {}

    const ElementView* view_ = nullptr;
    std::size_t index_ = 0;
  };

  std::size_t size() const { return size_; }
  /// Of a sequence, and of a map. The index must be below `size()`.
  Value operator[](std::size_t index) const;
  std::pair<Value, Value> entry(std::size_t index) const;
  iterator begin() const { return {this, 0}; }
  iterator end() const { return {this, size_}; }

 protected:
  friend class Value;
  explicit ElementView(const detail::Node& node);

  const detail::Node* node_;

 private:
  std::vector<Value> gathered_;
  std::size_t size_;
};

/// One decoded record, and the memory behind its values. Reading into it again reuses that memory,
/// unless a copy has been kept.
class Record {
 public:
  Value value() const noexcept { return value_; }
  /// The bytes that its values take.
  std::size_t memory() const noexcept;

 private:
  friend struct detail::ValueAccess;

  Value value_;
  std::optional<Value> origin_;  // As Java serialization had it, where a box has an identity.
  std::shared_ptr<detail::RecordStorage> storage_;
};

}  // namespace kryopp
