#pragma once

#include <memory>

#include "plan/plan.hpp"

namespace kryopp::detail::interp {

/// The unlinked layout that a hand-written serializer gives a class; or null if its code is missing. It is a
/// row of steps if the serializer always makes the same calls and keeps their values as they are. Otherwise
/// it is of `Shape::code`, and the serializer is interpreted for each object.
std::shared_ptr<const Layout> layout_from_code(const Plan& plan, const Registration& type,
                                               const SerializerChoice& choice);

}  // namespace kryopp::detail::interp
