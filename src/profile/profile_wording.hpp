#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "profile/profile.hpp"
#include "report/table.hpp"

// The sentences and tables that the terminal report and the page share. All of it is plain text.
namespace kryopp::detail {

std::string inputs_text(const Profile& profile);
/// `shuffle, Kryo, lz4`
std::string format_text(const Profile& profile);

// Each has up to `rows` rows, and the first three one more for the rest.
Table class_table(const Profile& profile, std::size_t rows);
Table part_table(const Profile& profile, std::size_t rows);
Table path_table(const Profile& profile, std::size_t rows);
Table record_table(const Profile& profile, std::size_t rows, std::size_t paths);
/// A sample has some partitions whole and lacks others, so its keys get no share.
Table key_table(const Profile& profile, std::size_t rows, bool is_sample = false);

/// The profile must have a shuffle.
std::string partitions_text(const Profile& profile);

/// The rows to show, the first of which is the input's own. One that only repeats another is left out.
/// `recommended` is a row's id, or empty.
std::vector<WhatIfRow> shown_rows(const WhatIf& what_if, std::string_view recommended);
/// Whether any row's stored size is another than its raw one.
bool shows_codec(const WhatIf& what_if);
/// What could not be measured, and how far to trust the rest.
std::vector<std::string> what_if_notes(const Profile& profile);

}  // namespace kryopp::detail
