#pragma once

#include <string_view>

#include "plan/plan.hpp"

namespace kryopp::detail {

/// What the class was registered with, or else what `Kryo.getDefaultSerializer` gave it at that time.
/// Throws if that depends on a class that is missing.
SerializerChoice chosen_serializer(const Plan& plan, const Registration& type);

/// The same for a class that is not on the classpath, and to which a `new Kryo()` would give `usual`.
SerializerChoice presumed_serializer(const Plan& plan, const Registration& type, std::string_view usual);

}  // namespace kryopp::detail
