#pragma once

#include <cstdint>
#include <string_view>

namespace kryopp::detail::interp {

enum class Presence : std::uint8_t { present, absent, unknown };

/// Whether the JDK, or the jars of this Spark release if it is not empty, have a class. Of the libraries that
/// come with Spark only the packages are known.
Presence presence_in_platform(std::string_view class_name, std::string_view spark_release);

}  // namespace kryopp::detail::interp
