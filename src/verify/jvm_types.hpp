#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "verify/scala_signature.hpp"

// Generic types by the rules of the Java language, which say what a field holds. What Kryo 5 makes of the
// same signatures, and so leaves off the wire, is in plan/generic_types.hpp.
namespace kryopp::detail {

inline constexpr std::string_view object_class = "java.lang.Object";

/// A type with no variables left in it. A wildcard is its bound.
struct JvmType {
  std::string name;  ///< As `Class.getName()` spells it. As an argument, a primitive is Scala's.
  std::vector<JvmType> arguments = {};  ///< Of an array: those of its innermost component.

  /// `Object` if the type is raw.
  JvmType argument(std::size_t index) const {
    return index < arguments.size() ? arguments[index] : JvmType{std::string(object_class)};
  }
};

/// Both spell it as Java does, but with binary names: `java.util.List<com.x.Outer$Inner[]>`.
JvmType parse_jvm_type(std::string_view text);
std::string to_text(const JvmType& type);

/// The superclass, with the arguments that this type gives it.
JvmType superclass_of(const ClassLibrary& classes, const JvmType& type);

/// A subclass, with the arguments that it has if it is a `supertype`. Nothing if it cannot be one.
std::optional<JvmType> as_subtype(const ClassLibrary& classes, std::string_view subclass,
                                  const JvmType& supertype);

JvmType type_of_field(const ClassLibrary& classes, const JvmType& owner, const FieldInfo& field);

/// The object that an `Enumeration$Value` belongs to, or null if that is unknown.
const ClassInfo* enumeration_of(const ClassLibrary& classes, const JvmType& value);

std::string_view package_of(std::string_view class_name);

/// `[[Lcom.x.Y;` gives `com.x.Y`.
std::string_view innermost_class(std::string_view name);

/// Whether a field of type `declared` can hold an `actual`. False if that class is missing.
bool can_hold(const ClassLibrary& classes, std::string_view declared, std::string_view actual);

}  // namespace kryopp::detail
