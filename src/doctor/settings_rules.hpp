#pragma once

#include "doctor/job_settings.hpp"

namespace kryopp::detail::doctor {

struct SettingsScope {
  /// An event log has a platform's own settings too, which are not the user's to mend.
  bool is_hand_written = true;
  /// Options beside a log are a few of the job's settings, so one that is absent may yet be set.
  bool is_complete = true;
  /// Not if an event log shows that no data goes through the serializer.
  bool may_serialize = true;
};

void check_settings(const JobSettings& settings, SettingsScope scope, Findings& findings);

/// The item of a list of classes as `Class.getName()` would spell it: `a.B[]` gives `[La.B;`.
std::string respelt_class(std::string_view item);

}  // namespace kryopp::detail::doctor
