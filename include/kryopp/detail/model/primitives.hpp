#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include <kryopp/value.hpp>

namespace kryopp::detail {

struct Primitive {
  Kind kind;
  char letter;  ///< In an array's name, as in `[I`.
  std::string_view name;
  std::string_view box;
  std::string_view title;  ///< In its serializers' names, as in `IntArraySerializer`.
};

/// In the order of `Kind`.
inline constexpr std::array<Primitive, 8> jvm_primitives{{
    {Kind::boolean, 'Z', "boolean", "java.lang.Boolean", "Boolean"},
    {Kind::int8, 'B', "byte", "java.lang.Byte", "Byte"},
    {Kind::int16, 'S', "short", "java.lang.Short", "Short"},
    {Kind::int32, 'I', "int", "java.lang.Integer", "Int"},
    {Kind::int64, 'J', "long", "java.lang.Long", "Long"},
    {Kind::char16, 'C', "char", "java.lang.Character", "Char"},
    {Kind::float32, 'F', "float", "java.lang.Float", "Float"},
    {Kind::float64, 'D', "double", "java.lang.Double", "Double"},
}};

constexpr const Primitive& primitive_of(Kind kind) {
  return jvm_primitives[static_cast<std::size_t>(kind) - static_cast<std::size_t>(Kind::boolean)];
}

/// The JVM primitive that a C++ type stands for, or `Kind::null`.
template <class T>
constexpr Kind kind_of() {
  if (std::is_same_v<T, bool>) return Kind::boolean;
  if (std::is_same_v<T, char16_t>) return Kind::char16;
  if (std::is_same_v<T, float>) return Kind::float32;
  if (std::is_same_v<T, double>) return Kind::float64;
  if (std::is_same_v<T, std::int8_t> || std::is_same_v<T, std::uint8_t> || std::is_same_v<T, std::byte>) {
    return Kind::int8;
  }
  if (std::is_same_v<T, short>) return Kind::int16;
  if (std::is_same_v<T, int> || std::is_same_v<T, long> || std::is_same_v<T, long long>) {
    return sizeof(std::conditional_t<std::is_integral_v<T>, T, int>) == 4 ? Kind::int32 : Kind::int64;
  }
  return Kind::null;
}

/// Calls `use` with a zero of the C++ type for this primitive.
template <class Use>
constexpr auto with_primitive_type(Kind kind, Use use) {
  switch (kind) {
    case Kind::boolean: return use(bool{});
    case Kind::int8: return use(std::int8_t{});
    case Kind::int16: return use(std::int16_t{});
    case Kind::int32: return use(std::int32_t{});
    case Kind::char16: return use(char16_t{});
    case Kind::float32: return use(float{});
    case Kind::float64: return use(double{});
    default: return use(std::int64_t{});
  }
}

}  // namespace kryopp::detail
