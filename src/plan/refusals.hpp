#pragma once

#include <string_view>

#include <kryopp/detail/plan/recipe.hpp>

namespace kryopp::detail {

/// What to try when a layout exists only as code.
inline constexpr const char* describe_the_steps =
    "Describe its steps in a setup file (--setup; see docs/setup-file.md), or in C++ with kryopp::layout.";

/// Whether it is known that following this serializer's code is of no use.
bool is_out_of_reach(std::string_view serializer);

/// Throws, because this class's serializer is not in the catalogue, and says what can be done.
[[noreturn]] void refuse(std::string_view class_name, std::string_view serializer);

/// Stands in for the serializer of a class whose id depends on which release of Spark wrote the bytes.
inline constexpr std::string_view doubtful_id = "(doubtful id)";

inline constexpr const char* no_kryo_settings = "Kryo bytes do not say what wrote them";

/// Throws if the setup is only a stand-in, for reading Java serialization.
void require_kryo_settings(const Recipe& recipe);

}  // namespace kryopp::detail
