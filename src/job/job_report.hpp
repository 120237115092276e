#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "doctor/diagnosis.hpp"
#include "files/parallel_jobs.hpp"
#include "job/job_folder.hpp"
#include "profile/reports.hpp"
#include "source/record_source.hpp"

namespace kryopp::detail::job {

/// A choice of settings, over all of a job's datasets.
struct Outcome {
  Choice choice;
  std::uint64_t bytes = 0;
  std::uint64_t shuffle_bytes = 0;
  std::uint64_t cpu_micros = 0;
  std::string problem = {};  ///< If not empty, why it is not proven.
};

/// What to do. All of it is plain text.
struct JobAdvice {
  std::string verdict = {};
  std::vector<std::string> settings = {};  ///< `KEY=VALUE`
  std::vector<std::string> notes = {};
  std::string choice = {};  ///< The id of the one that is recommended, if any.
};

struct JobReport {
  JobFolder folder;
  doctor::Diagnosis diagnosis;
  bool has_failed = false;
  std::size_t cause_count = 0;                  ///< So many of the first findings are why it failed.
  std::map<std::string, Profile> profiles;      ///< Of samples, by the name of their dataset.
  std::map<std::string, std::string> refusals;  ///< Why kryopp cannot read the other samples.
  std::vector<Outcome> outcomes;                ///< The first is of the job's own settings.
  std::vector<Outcome> faster_outcomes;         ///< Those of the choices that have a base.
  JobAdvice advice;

  /// Empty if no application was seen.
  const std::vector<Dataset>& datasets() const;
  /// Its own or the one that stands for it. Null if there is none.
  const Profile* profile_of(const Dataset& dataset) const;
  /// Null without an event log.
  const doctor::Run* run() const { return diagnosis.runs.empty() ? nullptr : &diagnosis.runs.front(); }
};

struct ReportOptions {
  InputOptions input = {};  ///< For each sample, whose own setup and classes fill in what it lacks.
  WorkOptions work = {};
  bool hides_keys = false;
  std::string add_on = doctor::Request().add_on;
};

JobReport report_on(const std::string& folder, const ReportOptions& options);

std::string job_text(const JobReport& report, const Screen& screen);
std::string job_json(const JobReport& report);
std::string job_page(const JobReport& report);

}  // namespace kryopp::detail::job
