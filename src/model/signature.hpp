#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kryopp::detail {

/// A type as the source declared it, from a class file's `Signature` attribute.
struct TypeSignature {
  std::string name;  ///< A class as `Class.getName()` spells it, a primitive, or a type variable.
  bool is_variable = false;
  bool is_wildcard = false;  ///< The rest is then its bound, or `Object`.
  std::size_t dimensions = 0;
  std::vector<TypeSignature> arguments;
};

struct ClassSignature {
  std::vector<std::string> parameters;
  std::vector<TypeSignature> bounds;  ///< The first of each parameter, which is its erasure.
  std::vector<TypeSignature> superclass_arguments;
  std::vector<TypeSignature> supertypes;  ///< The superclass, then the interfaces.
};

/// Both follow section 4.7.9.1 of the JVM specification, and throw if the text does not.
TypeSignature parse_type_signature(std::string_view text);
/// An empty text stands for a class without type parameters or arguments.
ClassSignature parse_class_signature(std::string_view text);

}  // namespace kryopp::detail
