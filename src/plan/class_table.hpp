#pragma once

#include <optional>
#include <string_view>

#include <kryopp/detail/plan/recipe.hpp>

#include "model/class_info.hpp"

namespace kryopp::detail {

/// tables/jdk-classes.tsv, which the build embeds.
extern const std::string_view jdk_classes;

/// Gives the recipe the classes of this JDK, where they differ from those of 17. Throws if it has no table.
void use_jdk(Recipe& recipe, std::int64_t version);

/// Looks a class up in a generated table, without parsing the other rows.
std::optional<ClassInfo> find_in_class_table(std::string_view table, std::string_view name);

}  // namespace kryopp::detail
