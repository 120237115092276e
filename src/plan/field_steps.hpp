#pragma once

#include <vector>

#include "plan/plan.hpp"

namespace kryopp::detail {

struct SerializedField {
  const FieldInfo* info;
  Step step;
};

struct FieldOptions {
  bool with_synthetic = false;
  bool with_generics = false;
};

/// The fields of a class and its superclasses that reach the wire, in name order, each with its step.
std::vector<SerializedField> serialized_fields(const Plan& plan, const std::vector<const ClassInfo*>& lineage,
                                               FieldOptions options);

}  // namespace kryopp::detail
