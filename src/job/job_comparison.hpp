#pragma once

#include <string>

#include "job/job_report.hpp"

// Two runs of one job, as before and after.
namespace kryopp::detail::job {

std::string job_comparison_text(const JobReport& before, const JobReport& after, const Screen& screen);
std::string job_comparison_json(const JobReport& before, const JobReport& after);
std::string job_comparison_page(const JobReport& before, const JobReport& after);

}  // namespace kryopp::detail::job
