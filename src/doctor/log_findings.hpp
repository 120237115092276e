#pragma once

#include <string>
#include <vector>

#include "doctor/failure_tally.hpp"
#include "doctor/job.hpp"

namespace kryopp::detail::doctor {

/// A finding for each failure, but one for all the classes that are not registered.
void explain_failures(const std::vector<Failure>& failures, const Job& job, Findings& findings);

/// As `Class.getName()` spells them.
std::vector<std::string> unregistered_classes(const std::vector<Failure>& failures);

}  // namespace kryopp::detail::doctor
