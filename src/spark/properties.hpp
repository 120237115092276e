#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace kryopp::detail {

inline constexpr std::size_t largest_properties_file = std::size_t{16} << 20;

struct Property {
  std::string key;
  std::string value;
  std::uint64_t line = 0;  ///< Where it begins.
};

std::string read_properties_file(const std::filesystem::path& file);

/// In the text's order. `origin` names it in errors.
std::vector<Property> parse_properties(std::string_view text, std::string_view origin);

/// The argument of `--conf`.
Property parse_conf_option(std::string_view text);

/// Throws if it is over `largest_properties_file`.
void check_properties_size(std::size_t size, std::string_view origin);

}  // namespace kryopp::detail
