#pragma once

#include <string_view>

namespace kryopp::detail {

/// Throws, because this class's serializer is not in the catalogue, and says what can be done.
[[noreturn]] void refuse(std::string_view class_name, std::string_view serializer);

}  // namespace kryopp::detail
