#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace kryopp::detail {

/// Compares runs of digits as numbers, so that `part-100000` follows `part-99999`.
bool precedes_by_number(std::string_view left, std::string_view right);

/// What a folder holds, ordered by `precedes_by_number`, without names that begin with `_` or `.`.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

bool is_folder(const std::filesystem::path& path);

}  // namespace kryopp::detail
