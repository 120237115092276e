#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>

#include <kryopp/setup.hpp>

// A C++ type is described once, by a function in the type's own namespace:
//
//   constexpr auto kryopp_describe(kryopp::Tag<Click>) {
//     using kryopp::field;
//     return kryopp::object("com.example.Click", field<"userId", &Click::user_id>, field<"page",
//     &Click::page>);
//   }
namespace kryopp {

/// Picks the `kryopp_describe` of a type.
template <class T>
struct Tag {};

namespace detail {

/// A string literal as a template argument.
template <std::size_t Size>
struct Name {
  constexpr Name(const char (&literal)[Size]) { std::copy_n(literal, Size, text); }
  constexpr std::string_view view() const { return {text, Size - 1}; }

  char text[Size]{};
};

/// A field's annotations, which only the tagged and version serializers heed.
struct FieldMarks {
  std::optional<std::int32_t> tag;
  std::int32_t since = 0;
  bool is_deprecated = false;
  bool is_annexed = false;
};

template <Name jvm_name, auto member_pointer, class JvmTag>
struct Field {
  static_assert(std::is_member_object_pointer_v<decltype(member_pointer)>,
                "kryopp: a field is written field<\"jvmName\", &Struct::member>");
  static constexpr std::string_view name = jvm_name.view();
  static constexpr auto member = member_pointer;
  using jvm_tag = JvmTag;

  /// `@Tag(number)`
  constexpr Field tag(std::int32_t number) const { return with(&FieldMarks::tag, number); }
  /// `@Tag(annexed = true)`: the value is in chunks.
  constexpr Field annexed() const { return with(&FieldMarks::is_annexed, true); }
  /// `@Deprecated`: the tagged serializer reads it, but does not write it.
  constexpr Field deprecated() const { return with(&FieldMarks::is_deprecated, true); }
  /// `@Since(version)`
  constexpr Field since(std::int32_t version) const { return with(&FieldMarks::since, version); }

  FieldMarks marks;

 private:
  constexpr Field with(auto FieldMarks::* mark, auto value) const {
    Field marked = *this;
    marked.marks.*mark = value;
    return marked;
  }
};

template <class Base>
struct Extends {};

template <class... Parts>
struct ObjectDescription {
  std::string_view name;
  bool is_final = false;
  bool is_record = false;
  bool is_scala_object = false;
  std::tuple<Parts...> parts = {};
};

template <class Enum>
struct Constant {
  Enum value;
  std::string_view body_class = {};
};

template <class Enum, std::size_t Count>
struct EnumDescription {
  std::string_view name;
  std::array<Constant<Enum>, Count> constants;
  bool is_scala_enumeration = false;
};

template <class Enum>
constexpr Constant<Enum> as_constant(Constant<Enum> constant) {
  return constant;
}

template <class Enum>
constexpr Constant<Enum> as_constant(Enum value) {
  return {value};
}

}  // namespace detail

/// A JVM field and the member that holds it. List every field that is neither static nor transient, in
/// any order. The tag says what a container is on the JVM; see `<kryopp/tags.hpp>`.
/// Annotations follow it: `field<"id", &User::id>.tag(1)`, `.deprecated()`, `.annexed()`, `.since(2)`.
template <detail::Name jvm_name, auto member, class JvmTag = Auto>
inline constexpr detail::Field<jvm_name, member, JvmTag> field{};

/// Takes in the fields of a described base class.
template <class Base>
inline constexpr detail::Extends<Base> extends{};

/// A class that is not final, as Scala's case classes are not. The name is that of `Class.getName()`.
template <class... Parts>
constexpr auto object(std::string_view class_name, Parts... fields) {
  return detail::ObjectDescription<Parts...>{.name = class_name, .parts = {fields...}};
}

/// A final class. A field or array element of such a type has no class on the wire.
template <class... Parts>
constexpr auto final_object(std::string_view class_name, Parts... fields) {
  return detail::ObjectDescription<Parts...>{.name = class_name, .is_final = true, .parts = {fields...}};
}

/// A Java `record`, which needs Kryo 5.
template <class... Parts>
constexpr auto java_record(std::string_view class_name, Parts... components) {
  return detail::ObjectDescription<Parts...>{
      .name = class_name, .is_final = true, .is_record = true, .parts = {components...}};
}

/// A Scala `object` or `case object`, whose class name ends in `$`.
constexpr auto scala_object(std::string_view class_name) {
  return detail::ObjectDescription<>{.name = class_name, .is_scala_object = true};
}

/// An enum constant with a body, and so a class of its own, such as `com.example.Operation$1`.
template <class Enum>
constexpr auto with_body(Enum value, std::string_view class_name) {
  return detail::Constant<Enum>{value, class_name};
}

/// A Java enum, with all its constants in the order of the Java source.
template <class First, class... Rest>
constexpr auto enumeration(std::string_view class_name, First first, Rest... rest) {
  using Enum = decltype(detail::as_constant(first).value);
  return detail::EnumDescription<Enum, 1 + sizeof...(Rest)>{
      class_name, {detail::as_constant(first), detail::as_constant(rest)...}};
}

/// A Scala `Enumeration`, by its object's class name, which ends in `$`. The C++ values are the ids.
template <class Enum, std::same_as<Enum>... Rest>
constexpr auto scala_enumeration(std::string_view object_class, Enum first, Rest... rest) {
  auto description = enumeration(object_class, first, rest...);
  description.is_scala_enumeration = true;
  return description;
}

}  // namespace kryopp
