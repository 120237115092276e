#pragma once

#include "model/signature.hpp"
#include "plan/class_library.hpp"

namespace kryopp::detail {

inline constexpr std::string_view enumeration_value_class = "scala.Enumeration$Value";

/// scalac gives `Option[Int]` the Java signature `Option<Object>`, and keeps the true type in an annotation
/// of its own. This turns each such `Object` in the type of a field back into its primitive, and gives an
/// `Enumeration$Value` the Scala name of its enumeration as an argument. A class of Java or Scala 3 has no
/// such annotation.
void restore_scala_types(const ClassLibrary& classes, const ClassInfo& owner, const FieldInfo& field,
                         TypeSignature& type);

/// Whether this is the class of static methods that scalac puts beside a lone `object`.
bool is_mirror_class(const ClassLibrary& classes, const ClassInfo& info);

/// `com$example$Stamped$$visits` gives `visits`: scalac prefixes a private name that must leave its class.
std::string_view unexpanded_name(std::string_view field_name);

}  // namespace kryopp::detail
