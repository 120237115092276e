#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <kryopp/setup.hpp>
#include <kryopp/value.hpp>

// Which class a value takes that names none, as in the JSON view.
namespace kryopp {

namespace detail {
class TypeEntry;
class TypeStore;
}  // namespace detail

/// As much of a value as its class can depend on.
struct PlainValue {
  /// Any kind of integer will do, and either of floating-point numbers. An object is a `map`.
  Kind kind = Kind::null;
  std::size_t size = 0;        ///< Of a sequence or a map.
  std::string_view text = {};  ///< Of a string.
};

struct PlainClass {
  /// Empty for null. For an optional this is the wrapper, such as `scala.Some`, and the value goes within it.
  std::string name;
  /// False if it is only the usual one of the classes that fit, as `ArrayList` is for a `List`.
  bool is_settled = true;
};

/// The generic type of a field, an element or a record. It is a cheap handle, and lasts as long as the
/// `DeclaredTypes` that it comes from. What is not known of a type is `java.lang.Object`.
class DeclaredType {
 public:
  /// Without its arguments, as `Class.getName()` spells it.
  std::string_view name() const noexcept;
  /// Such as `java.util.List<java.lang.String>`.
  std::string_view text() const noexcept;
  /// Whether it is an `Option`, an `Optional` or one of its kin, so that null stands for the empty one.
  bool is_optional() const noexcept;

  /// Throws `ErrorKind::mismatch` if several classes fit and none is the usual one, as for a number that is
  /// declared as `Object`. It does not check that the class can be made of the value.
  PlainClass class_for(const PlainValue& value) const;
  /// The same, with nothing in place of that error.
  std::optional<PlainClass> find_class(const PlainValue& value) const;
  /// The class for a collection that takes the place of that one, and has this size. It is the old one's,
  /// unless that is for one size only, as Scala's `Set2` or `Collections.emptyList()` is.
  std::string class_in_place_of(Value collection, std::size_t size) const;
  /// False if a value of that class cannot go here. A primitive takes its box.
  bool accepts(std::string_view class_name) const;

  /// Within a value of this type that is of that class: the type of a field.
  DeclaredType field(std::string_view class_name, std::string_view field) const;
  /// The same by its place in an object. That also knows the numbers which a hand-written serializer adds.
  DeclaredType field(Value object, std::size_t index) const;
  /// Likewise of its elements or its content (0), its keys (0) and values (1), or a part of a tuple.
  DeclaredType item(std::string_view class_name, std::size_t index = 0) const;
  /// Likewise of the entries of a map, as `scala.Tuple2`.
  DeclaredType entry(std::string_view class_name) const;

  friend auto operator<=>(DeclaredType, DeclaredType) = default;

 private:
  friend class DeclaredTypes;
  explicit DeclaredType(detail::TypeEntry& entry) : entry_(&entry) {}

  detail::TypeEntry* entry_;
};

/// The types of a setup's classes. It remembers its answers, and with its types is for one thread at a time.
class DeclaredTypes {
 public:
  explicit DeclaredTypes(const Setup& setup);
  DeclaredTypes(DeclaredTypes&&) noexcept;
  DeclaredTypes& operator=(DeclaredTypes&&) noexcept;
  ~DeclaredTypes();

  /// Both are as in `FieldSchema`. `DeclaredType::field` knows more: what type variables stand for, and
  /// Scala's primitives.
  DeclaredType of(std::string_view type, std::string_view signature = {});
  /// The class of a Scala tuple of this size. Nothing if there is none, or if the setup is not Scala's.
  std::optional<std::string> tuple_class(std::size_t size) const;

 private:
  std::unique_ptr<detail::TypeStore> store_;
};

}  // namespace kryopp
