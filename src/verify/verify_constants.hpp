#pragma once

#include <string>
#include <vector>

#include <kryopp/detail/verify/outline.hpp>

#include "model/class_info.hpp"

namespace kryopp::detail {

/// Of a Java enum or a Scala `Enumeration`. Each line begins with the name of the class or a constant.
std::vector<std::string> constant_differences(const ClassInfo& info, const DescriptionOutline& outline);

}  // namespace kryopp::detail
