#pragma once

#include <string>
#include <vector>

#include "doctor/job.hpp"

namespace kryopp::detail::doctor {

/// Checks the registered classes, and those that they hold, against the classpath. `unregistered` are
/// those that a log has asked for, whose finding lists what else needs registering.
void check_classes(const Job& job, const std::vector<std::string>& unregistered, Findings& findings);

}  // namespace kryopp::detail::doctor
