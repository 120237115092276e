#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "profile/profile.hpp"

// The pictures of a profile's page, as markup.
namespace kryopp::detail {

/// A name is the column's tip. All texts are markup.
std::string histogram(const std::vector<NamedBytes>& columns, std::string_view first, std::string_view axis,
                      std::string_view last);

/// Field paths as boxes below their parents, as wide as their bytes and coloured by kind.
/// `boxes` counts those of the whole page, so that each has a link of its own.
std::string byte_picture(const Profile& profile, std::size_t& boxes);
std::string what_if_bars(const WhatIf& what_if, std::string_view recommended);
std::string size_histogram(const Profile& profile);
std::string partition_histogram(const ShuffleBytes& shuffle);

}  // namespace kryopp::detail
