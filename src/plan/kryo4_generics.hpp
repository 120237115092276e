#pragma once

#include <span>

#include "plan/generic_types.hpp"

namespace kryopp::detail {

/// `generic_type_of` under Kryo 4's optimized generics, which tell a field's value only the classes of its
/// own arguments. Throws at a type variable that cannot be followed, as is any unless `follows_variables`.
GenericType kryo4_type_of(const Plan& plan, std::span<const ClassInfo* const> lineage, std::size_t owner,
                          const FieldInfo& field, bool follows_variables);

/// Whether the type or one of its arguments is a variable.
bool has_variable(const GenericType& type);

}  // namespace kryopp::detail
