#pragma once

#include <string>
#include <string_view>

// Which classes have models in place of code.
namespace kryopp::detail::interp {

/// Those of the JDK, Scala, Kryo and the logging libraries, and chill's serializers.
bool is_modelled_library(std::string_view class_name);

/// The class's own name, but `logger` for any that only prints, and for Kryo's `kryo.` and its simple name,
/// as libraries relocate them. All serializers are `kryo.Serializer`, and so it is with `Config` and
/// `Factory`.
std::string model_name_of(std::string_view class_name);

inline constexpr std::string_view logger_model = "logger";

}  // namespace kryopp::detail::interp
