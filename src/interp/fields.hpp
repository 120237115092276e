#pragma once

#include <string>
#include <vector>

#include "interp/classes.hpp"

namespace kryopp::detail::interp {

struct InstanceField {
  Field* field;
  const FieldInfo* info;
  std::string key;  ///< As the JSON view has it.
  bool is_transient;
};

/// Those of the class and its superclasses that have code, in the order of the source.
std::vector<InstanceField> instance_fields(Classes& classes, Class& type);

/// Whether a superclass has no code here, and may have fields.
bool has_unknown_fields(Classes& classes, Class& type);

}  // namespace kryopp::detail::interp
