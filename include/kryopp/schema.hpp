#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <kryopp/setup.hpp>
#include <kryopp/value.hpp>

namespace kryopp {

struct FieldSchema {
  std::string name;  ///< As `Value` and the JSON view have it.
  /// The declared type, as `Class.getName()` spells it. Empty for a step of a serializer that is no field.
  std::string type;
  std::string signature;  ///< The generic type, as the class file has it. Empty unless it is generic.
};

/// What the values of one class hold under one setup.
struct ClassSchema {
  std::string name;
  Kind kind = Kind::object;
  /// What its serializer writes by name, in wire order. A sorted collection has its comparator here.
  std::vector<FieldSchema> fields;
  std::vector<std::string> constants;  ///< Of an enum.
};

/// Throws if the class is not on the setup's classpath, or if kryopp does not know its serializer.
ClassSchema schema_of(const Setup& setup, std::string_view class_name);

/// The kind of a primitive or its box, such as `int` or `java.lang.Integer`. It is null for any other type.
Kind primitive_kind(std::string_view type);
/// The class that the values of a type have: the box of a primitive, and else the type itself.
std::string_view boxed_class(std::string_view type);

}  // namespace kryopp
