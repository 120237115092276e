#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/class_info.hpp"

// What Kryo 5 makes of generic signatures. Where a field's or an element's type comes out final, its class
// is left off the wire. These rules are Kryo's, quirks included, and not those of the Java language.
namespace kryopp::detail {

class Plan;
struct Registration;

struct TypeVariable {
  const ClassInfo* owner = nullptr;  ///< Null for one that nothing can bind.
  std::size_t index = 0;

  auto operator<=>(const TypeVariable&) const = default;
};

/// A class or a variable, with its type arguments.
struct GenericType {
  std::string class_name;  ///< Empty for a variable.
  const Registration* type = nullptr;
  /// Nothing if the class is not on the classpath.
  std::optional<bool> is_final;
  TypeVariable variable;
  std::vector<GenericType> arguments;
};

/// The type variables that a class's type arguments bind.
struct TypeParameters {
  std::size_t own_count = 0;
  /// For each parameter of the class and then of its superclasses: how many of `variables` it binds,
  /// which are itself and those of the superclasses that it is passed on to.
  std::vector<std::size_t> counts;
  std::vector<TypeVariable> variables;
  /// The class is from a built-in table, which has no signatures.
  bool is_unknown = false;
  /// Under Kryo 4 its fields depend on them, and its serializer keeps the last that it was told.
  bool are_kept = false;
};

/// `lineage` is a class and its superclasses, and the field is declared by the one at `owner`.
GenericType generic_type_of(const Plan& plan, std::span<const ClassInfo* const> lineage, std::size_t owner,
                            const FieldInfo& field);

TypeParameters type_parameters_of(std::span<const ClassInfo* const> lineage);

}  // namespace kryopp::detail
