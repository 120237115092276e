#pragma once

#include <optional>
#include <vector>

#include "plan/field_steps.hpp"

namespace kryopp::detail {

/// The layout of a class under a serializer that writes its fields: `FieldSerializer`, its compatible,
/// tagged and version forms, or `RecordSerializer`. Nothing for any other serializer.
std::optional<Layout> field_layout(const Plan& plan, const Registration& type,
                                   const SerializerChoice& serializer);

/// The same for fields that do not come from the classpath. They must be in name order.
/// Nothing, too, if the serializer's options change how a field's value is written, or its name or place.
std::optional<Layout> layout_of_fields(const Plan& plan, const Registration& type,
                                       const SerializerChoice& serializer,
                                       std::vector<SerializedField> fields);

}  // namespace kryopp::detail
