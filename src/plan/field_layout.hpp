#pragma once

#include <optional>

#include "plan/plan.hpp"

namespace kryopp::detail {

/// The layout of a class under a serializer that writes its fields: `FieldSerializer`, its compatible,
/// tagged and version forms, or `RecordSerializer`. Nothing for any other serializer.
std::optional<Layout> field_layout(const Plan& plan, const Registration& type,
                                   const SerializerChoice& serializer);

}  // namespace kryopp::detail
