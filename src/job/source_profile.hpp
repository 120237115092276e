#pragma once

#include <cstdint>
#include <optional>

#include "files/parallel_jobs.hpp"
#include "profile/profile.hpp"
#include "source/record_source.hpp"

namespace kryopp::detail::job {

struct ProfileRequest {
  SetupOptions target = {};  ///< For one more what-if.
  bool wants_what_if = true;
  std::optional<std::uint64_t> sample_bytes = {};  ///< What the what-if reads. By default, enough.
  bool hides_keys = false;
};

inline bool is_target(const SetupOptions& options) {
  return names_a_system(options) || changes_settings(options);
}

Profile profile_source(const RecordSource& opened, const ProfileRequest& request, const WorkOptions& work);

}  // namespace kryopp::detail::job
