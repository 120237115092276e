#pragma once

#include <string>
#include <vector>

#include "doctor/job_settings.hpp"

namespace kryopp::detail {
class Plan;
}

namespace kryopp::detail::doctor {

/// What all the inputs and options together say of the job.
struct Job {
  JobSettings settings;
  /// They came from a file or an event log, so one that is absent has its default.
  bool has_all_settings = false;
  std::string class_path;
  /// Null if there is neither a classpath nor a setup to look ids up in.
  const Plan* plan = nullptr;
  /// The plan is of the job's own release and registrations, and not only a way to its classes.
  bool knows_ids = false;
  /// The settings name one, and no calls stand in for it, so any class may have been registered.
  bool has_unknown_registrator = false;
};

/// Has the finding register `added` too: in Spark's list after those that the job has, or else in code.
void paste_registrations(const Job& job, bool is_spark, const std::vector<std::string>& added,
                         Finding& finding);

/// The name under which a class is on the classpath, if `name` has a dot in place of a nested class's `$`.
std::string nested_spelling(const Plan& plan, std::string name);

}  // namespace kryopp::detail::doctor
