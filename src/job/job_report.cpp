#include "job/job_report.hpp"

#include <algorithm>
#include <filesystem>

#include "job/job_advice.hpp"
#include "job/job_wording.hpp"
#include "profile/profiler.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::job {
namespace {

doctor::Diagnosis diagnosis_of(const JobFolder& folder, const ReportOptions& reading) {
  const SetupContext& context = reading.input.context;
  const auto make_setup = [&context](const std::string& release, const std::vector<std::string>& settings) {
    SetupOptions options;
    options.spark = release;
    options.settings = settings;
    return Setups(context).source(options);
  };
  doctor::Diagnosis diagnosis =
      doctor::diagnose({.inputs = folder.logs, .add_on = reading.add_on, .make_setup = make_setup});
  // These guess at what the trials have measured.
  std::erase_if(diagnosis.findings, [](const doctor::Finding& finding) {
    return finding.rule == "events.java-serializer" || finding.rule == "settings.kryo-not-chosen" ||
           finding.rule == "settings.registration-not-required" || finding.rule == "input.empty";
  });
  return diagnosis;
}

bool is_interruption(int exit_status) {
  return exit_status == 129 || exit_status == 130 || exit_status == 143;
}

void find_causes(JobReport& report) {
  const JobFolder& folder = report.folder;
  report.has_failed = folder.exit_status ? *folder.exit_status != 0 && !is_interruption(*folder.exit_status)
                                         : folder.application && folder.application->has_failed;
  if (!report.has_failed) return;
  doctor::Findings& findings = report.diagnosis.findings;
  const auto is_from_log = [](const doctor::Finding& finding) { return finding.rule.starts_with("log."); };
  const auto gravest = std::ranges::find_if(findings, is_from_log);
  if (gravest == findings.end()) return;
  const auto rest = std::ranges::stable_partition(findings, [&, severity = gravest->severity](auto& each) {
    return is_from_log(each) && each.severity == severity;
  });
  report.cause_count = findings.size() - rest.size();
}

Profile profile_sample(const std::filesystem::path& sample, const ReportOptions& options) {
  InputOptions input = options.input;
  input.files.paths = {sample};
  input.files.is_as_given = true;
  if (!names_a_system(input.setup)) input.setup.file = sample / "setup.json";
  std::string& class_path = input.context.class_path;
  class_path += concat(class_path.empty() ? "" : ":", (sample / "classes.jar").string());
  const RecordSource source = open_source(std::move(input));
  const RecordFiles& files = source.options.files;
  Profile profile = profile_inputs(files, inputs_of(files), source.setup, options.work);
  // The sample has only some blocks of each partition.
  profile.shuffles.clear();
  if (options.hides_keys) hide_keys(profile);
  return profile;
}

void add_profiles(JobReport& report, const Application& application, const ReportOptions& options) {
  for (const Dataset& dataset : application.datasets) {
    if (!dataset.is_sampled || !is_shown(dataset)) continue;
    if (!application.setup_problem.empty() && !names_a_system(options.input.setup)) {
      report.refusals[dataset.name] = application.setup_problem;
      continue;
    }
    try {
      Profile profile = profile_sample(std::filesystem::path(application.folder) / dataset.name, options);
      if (profile.records > 0) report.profiles[dataset.name] = std::move(profile);
    } catch (const Error& error) {
      report.refusals[dataset.name] = error.what();
    }
  }
}

}  // namespace

const std::vector<Dataset>& JobReport::datasets() const {
  static const std::vector<Dataset> none;
  return folder.application ? folder.application->datasets : none;
}

const Profile* JobReport::profile_of(const Dataset& dataset) const {
  const auto found = profiles.find(dataset.like.empty() ? dataset.name : dataset.like);
  return found == profiles.end() ? nullptr : &found->second;
}

JobReport report_on(const std::string& folder, const ReportOptions& options) {
  JobFolder opened = open_job_folder(folder);
  doctor::Diagnosis diagnosis = diagnosis_of(opened, options);
  JobReport report{std::move(opened), std::move(diagnosis), false, 0, {}, {}, {}, {}, {}};
  find_causes(report);
  if (const std::optional<Application>& application = report.folder.application) {
    add_profiles(report, *application, options);
    for (const Choice& choice : application->choices)
      (choice.base.empty() ? report.outcomes : report.faster_outcomes)
          .push_back(outcome_of(*application, choice));
  }
  withdraw_unsafe_cures(report);
  report.advice = advice_for(report);
  weigh_faster_shuffle(report);
  return report;
}

}  // namespace kryopp::detail::job
