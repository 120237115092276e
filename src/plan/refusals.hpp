#pragma once

#include <string_view>

namespace kryopp::detail {

/// What to try when a layout exists only as code.
inline constexpr const char* describe_the_steps =
    "Describe its steps in a setup file (--setup; see docs/setup-file.md), or in C++ with kryopp::layout.";

/// Throws, because this class's serializer is not in the catalogue, and says what can be done.
[[noreturn]] void refuse(std::string_view class_name, std::string_view serializer);

}  // namespace kryopp::detail
