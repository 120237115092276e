#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <kryopp/spark.hpp>

// Settings as Spark reads them. One that it would refuse throws `ErrorKind::bad_setup`.
namespace kryopp::detail {

std::optional<bool> flag_setting(const SparkSettings& settings, std::string_view key);
std::optional<int> integer_setting(const SparkSettings& settings, std::string_view key);
/// In bytes. A bare number counts `unit`s.
std::optional<std::uint64_t> size_setting(const SparkSettings& settings, std::string_view key,
                                          std::uint64_t unit);

[[noreturn]] void refuse_setting(const SparkSettings& settings, std::string_view key,
                                 std::string_view problem, std::string advice);

}  // namespace kryopp::detail
