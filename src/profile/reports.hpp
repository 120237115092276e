#pragma once

#include <cstddef>
#include <string>

#include "profile/profile.hpp"

namespace kryopp::detail {

/// How much a terminal report shows.
struct Screen {
  std::size_t width;
  std::size_t rows = 5;          ///< Of classes and of paths.
  std::size_t example_rows = 3;  ///< Of records and of keys.
};

std::string profile_text(const Profile& profile, const Screen& screen);
std::string profile_page(const Profile& profile);

// Only where the bytes of a sample go, for a report that has advice of its own.
std::string weight_lines(const Profile& profile, const Screen& screen, bool shows_keys);
/// `boxes` is that of `byte_picture`.
std::string weight_sections(const Profile& profile, std::size_t& boxes);

}  // namespace kryopp::detail
