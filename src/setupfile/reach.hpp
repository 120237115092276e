#pragma once

#include <map>
#include <string>

#include "plan/plan.hpp"

namespace kryopp::detail {

/// How far to follow serializers that steps bring, and those that their steps bring in turn. A class that
/// binds a field to its own serializer has no end, on the JVM either.
inline constexpr int deepest_binding = 4;

/// Null if the class cannot be linked, which is reported when a record holds one, or if its serializer must
/// be interpreted.
const Layout* layout_if_known(const Plan& plan, const Registration& type);

/// Null if the class is missing, or the step brings no serializer that kryopp can follow.
const Layout* bound_layout(const Plan& plan, const Step& step);

/// The classes that the job names, and all that their layouts name in turn.
ClassNames reached_classes(const Plan& plan);

/// What linking those asks of the setup's classpath.
std::map<std::string, ClassInfo> classes_to_record(const Recipe& recipe);

}  // namespace kryopp::detail
