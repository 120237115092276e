#pragma once

#include <cstdint>
#include <vector>

#include "job/job_report.hpp"

namespace kryopp::detail::job {

/// One for each of the application's choices.
std::vector<Outcome> outcomes_of(const Application& application);

/// Recommends only a choice under which every sample came back equal, or the cure of a failure.
JobAdvice advice_for(const JobReport& report);

/// Its real size if it was not tried under that choice.
std::uint64_t bytes_under(const Dataset& dataset, const std::string& choice);

}  // namespace kryopp::detail::job
