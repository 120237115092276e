#pragma once

#include "plan/plan.hpp"

namespace kryopp::detail {

/// `FieldSerializer`: a step for each field of the class and its superclasses, in name order.
Layout field_layout(const Plan& plan, const Registration& type);

}  // namespace kryopp::detail
