#pragma once

#include <string_view>

#include "plan/plan.hpp"

namespace kryopp::detail {

/// Compiled code mirrors the serializers that its `ClassKey` names. This throws if the setup gives the class
/// another, whose bytes would be misread.
void check_serializer(const Plan& plan, const Registration& type, std::string_view mirrored);

}  // namespace kryopp::detail
