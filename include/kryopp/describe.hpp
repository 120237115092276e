#pragma once

#include <string_view>

#include <kryopp/detail/typed/description.hpp>
#include <kryopp/setup.hpp>

// A C++ type is described once, by a function in the type's own namespace:
//
//   constexpr auto kryopp_describe(kryopp::Tag<Click>) {
//     using kryopp::field;
//     return kryopp::object("com.example.Click", field<"userId", &Click::user_id>);
//   }
namespace kryopp {

/// Picks the `kryopp_describe` of a type.
template <class T>
struct Tag {};

/// A JVM field and the member that holds it. List every field that is neither static nor transient, in
/// any order. The tag says what a container is on the JVM; see `<kryopp/tags.hpp>`.
/// Annotations follow it: `field<"id", &User::id>.tag(1)`, `.deprecated()`, `.annexed()`, `.since(2)`.
template <FixedString jvm_name, auto member, class JvmTag = Auto>
inline constexpr detail::Field<jvm_name, member, JvmTag> field{};

/// Takes in the fields of a described base class.
template <class Base>
inline constexpr detail::Extends<Base> extends{};

/// A class that is not final, as Scala's case classes are not. The name is that of `Class.getName()`.
template <class... Parts>
constexpr auto object(std::string_view class_name, Parts... fields) {
  return detail::ObjectDescription<Parts...>{.name = class_name, .marks = {detail::marks_of(fields)...}};
}

/// A final class. A field or array element of such a type has no class on the wire.
template <class... Parts>
constexpr auto final_object(std::string_view class_name, Parts... fields) {
  return detail::ObjectDescription<Parts...>{
      .name = class_name, .is_final = true, .marks = {detail::marks_of(fields)...}};
}

/// A Java `record`, which needs Kryo 5.
template <class... Parts>
constexpr auto java_record(std::string_view class_name, Parts... components) {
  return detail::ObjectDescription<Parts...>{
      .name = class_name, .is_final = true, .is_record = true, .marks = {detail::marks_of(components)...}};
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
