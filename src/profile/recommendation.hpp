#pragma once

#include <string>
#include <vector>

#include "profile/profile.hpp"

namespace kryopp::detail {

inline constexpr double worthwhile_saving = 0.1;
/// A further change must save this much of the whole.
inline constexpr double worthwhile_step = 0.03;

/// The one change that a profile advises. All of it is plain text.
struct Recommendation {
  std::string row = {};  ///< The id of the what-if's row; empty if the job is to stay as it is.
  std::string verdict = {};
  std::vector<std::string> settings = {};  ///< Lines of a properties file. None outside Spark.
  std::vector<std::string> notes = {};     ///< What else to do, and what it costs.

  bool registers() const { return row == registered_row || row == registered_safe_row; }
};

/// The profile must have records and a what-if. Only what cannot change a job's result is advised.
Recommendation recommendation_for(const Profile& profile);

/// The lines that give a Spark job its registration list, with the registrator if that is asked for.
std::vector<std::string> registration_settings(const Profile& profile, bool with_registrator);

}  // namespace kryopp::detail
