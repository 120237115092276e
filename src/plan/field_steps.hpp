#pragma once

#include <string>
#include <vector>

#include "plan/plan.hpp"
#include "plan/serializer_options.hpp"

namespace kryopp::detail {

struct SerializedField {
  const FieldInfo* info;
  std::string wire_name;  ///< Fields are sorted by it. With extended names it has the class in front.
  Step step;
  bool is_removed = false;  ///< By `FieldSerializer.removeField`; it then has no step.
};

struct FieldOptions {
  bool with_synthetic = false;
  bool with_transient = false;
  bool with_generics = false;
  bool with_variables = false;  ///< Under Kryo 4, where a serializer with settings loses some at each object.
  bool with_annotations = true;
};

/// The fields of a class and its superclasses that a serializer takes up, in name order, each with its step.
std::vector<SerializedField> serialized_fields(const Plan& plan, const std::vector<const ClassInfo*>& lineage,
                                               FieldOptions options, const SerializerOptions& settings);

}  // namespace kryopp::detail
