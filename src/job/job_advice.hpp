#pragma once

#include <cstdint>
#include <string>

#include "job/job_report.hpp"

namespace kryopp::detail::job {

Outcome outcome_of(const Application& application, const Choice& choice);

/// Takes Kryo out of the fix for data that is not Serializable, if the trials speak against it.
void withdraw_unsafe_cures(JobReport& report);

/// Recommends only a choice under which every sample came back equal, or the cure of a failure.
JobAdvice advice_for(const JobReport& report);

/// `doctor` may recommend the add-on's shuffle. This drops that unless the add-on's serializer is proven, and
/// makes it part of the advice where the jar need not be copied to other machines.
void weigh_faster_shuffle(JobReport& report);

/// Its real size if it was not tried under that choice.
std::uint64_t bytes_under(const Dataset& dataset, const std::string& choice);

}  // namespace kryopp::detail::job
