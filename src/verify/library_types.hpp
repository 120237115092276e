#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plan/plan.hpp"
#include "verify/jvm_types.hpp"

namespace kryopp::detail {

/// What the arguments of a JVM type become in C++.
enum class Holds {
  nothing,
  sequence,
  wrapped_array,
  set,
  ordered_map,
  map,
  option,
  optional,
  either,
  tuple,
  atomic
};

/// A class for which the typed API has a type or a tag.
struct LibraryType {
  std::string jvm_class;  ///< What the tag declares.
  Holds holds;
  std::string tag = {};       ///< Without its arguments.
  std::string cpp_type = {};  ///< If it holds nothing.
  bool names_class = false;   ///< The tag's first argument is the class.
  std::vector<JvmType> arguments = {};

  /// Kryo 5 tells these of their type arguments.
  bool is_java_container() const {
    return tag.starts_with("jvm::") && holds >= Holds::sequence && holds <= Holds::map;
  }
  bool is_of_enum() const { return tag.starts_with("jvm::Enum"); }
};

/// For an interface such as `java.util.List`, the usual class behind it. Nothing if the setup gives the class
/// a serializer that the typed API does not mirror.
std::optional<LibraryType> find_library_type(const Plan& plan, const JvmType& declared);

}  // namespace kryopp::detail
