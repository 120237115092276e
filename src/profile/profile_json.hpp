#pragma once

#include <string>

#include "json/json.hpp"
#include "profile/profile.hpp"

// A saved profile; see docs/profile.md.
namespace kryopp::detail {

std::string profile_json(const Profile& profile);
/// The same without advice.
Json weights_json(const Profile& profile);

/// Whether a file is named or begins as a saved profile. It does not consume a pipe.
bool is_saved_profile(const std::string& path);

/// Reads what a comparison needs: the totals, and the own bytes of kinds, classes and paths.
Profile load_profile(const std::string& path);

}  // namespace kryopp::detail
