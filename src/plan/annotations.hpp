#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/class_info.hpp"
#include "plan/serializer_options.hpp"

// What Kryo's annotations say. Those of Kryo 4 and 5 are told apart by their members.
namespace kryopp::detail {

/// A member of one of Kryo's annotations; 0 if it is left at its default, nothing without the annotation.
std::optional<std::int32_t> annotated_number(const FieldInfo& field, std::string_view annotation,
                                             std::string_view member);

/// Of `@DefaultSerializer`.
std::optional<SerializerChoice> annotated_serializer(const ClassInfo& type);

/// Of `@Bind`, `@BindCollection` and `@BindMap`.
Binding annotated_binding(const FieldInfo& field);

/// Whether the field is `@Optional` under keys of which Kryo's context has none.
bool is_switched_off(const FieldInfo& field, const std::vector<std::string>& context);

}  // namespace kryopp::detail
