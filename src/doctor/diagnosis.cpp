#include "doctor/diagnosis.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include <kryopp/error.hpp>
#include <kryopp/spark.hpp>

#include "doctor/class_lists.hpp"
#include "doctor/class_rules.hpp"
#include "doctor/evidence.hpp"
#include "doctor/faster_shuffle.hpp"
#include "doctor/log_findings.hpp"
#include "doctor/run_rules.hpp"
#include "doctor/settings_rules.hpp"
#include "model/class_names.hpp"
#include "plan/plan.hpp"
#include "spark/properties.hpp"
#include "spark/releases.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::doctor {
namespace {

JobSettings settings_in_options(const Request& request, Evidence& evidence) {
  JobSettings settings;
  for (const std::string& file : request.properties_files)
    settings.overlay(evidence.read_settings_file(file));
  for (const std::string& text : request.settings) {
    Property setting = parse_conf_option(text);
    settings.set(std::move(setting.key), {std::move(setting.value), {"--conf"}});
  }
  return settings;
}

// Options win over all. A job's command wins over a file, as under spark-submit, and that over an event log.
Job job_of(const Request& request, const Evidence& evidence, const JobSettings& options) {
  Job job;
  job.settings.release = evidence.logged_release;
  if (!evidence.runs.empty()) job.settings.overlay(evidence.runs.back().settings);
  for (const JobSettings& file : evidence.settings_files) job.settings.overlay(file);
  for (const JobSettings& shown : evidence.shown_settings) job.settings.overlay(shown);
  job.settings.overlay(options);
  if (!request.release.empty()) job.settings.release = request.release;
  job.has_all_settings = (!evidence.runs.empty() && evidence.runs.back().has_settings) ||
                         !evidence.settings_files.empty() || !request.properties_files.empty();
  job.class_path = request.class_path;
  return job;
}

// What shapes the table of ids, less what Spark would refuse, which other rules report.
std::vector<std::string> sound_settings(const JobSettings& settings) {
  std::vector<std::string> names = settings.list(key::classes);
  std::ranges::transform(names, names.begin(), respelt_class);
  std::erase_if(names,
                [](const std::string& name) { return !is_valid_class_name(name) || contains(name, "${"); });
  std::vector<std::string> sound{concat(key::classes, '=', joined(names, ","))};
  if (settings.flag(key::registration_required) == true)
    sound.push_back(concat(key::registration_required, "=true"));
  return sound;
}

// A vendor's build may register other classes than its line does, unless the user names that line.
bool has_table_of_ids(const Request& request, const JobSettings& settings) {
  if (!request.release.empty()) return find_spark_table({request.release}).has_value();
  return find_spark_table({settings.release, settings.scala, settings.text(databricks_runtime_key)})
      .has_value();
}

void add_setup(const Request& request, Job& job, std::optional<Setup>& setup) {
  const JobSettings& settings = job.settings;
  const bool has_ids = request.names_own_setup ||
                       (has_table_of_ids(request, settings) &&
                        (job.has_all_settings || !request.release.empty() || !request.settings.empty()));
  if (has_ids || !request.class_path.empty()) {
    const std::vector<std::string_view> releases = current_spark_releases();
    const std::string_view line = major_minor(settings.release);
    const std::string table(
        find_spark_table({request.release.empty() ? line : request.release, settings.scala})
            .value_or(is_before(line, 4, 0) ? releases.front() : releases.back()));
    std::vector<std::string> sound = sound_settings(settings);
    setup.emplace(request.make_setup(table, sound));
    sound.push_back(concat(key::registrator, '=', joined(settings.registrators(), ",")));
    try {
      if (!settings.registrators().empty() && !request.names_own_setup)
        setup.emplace(request.make_setup(table, sound));
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the rules allow for calls that are not known.
    }
    job.setup = &*setup;
    job.plan = &Plan::of(*job.setup);
  }
  const bool has_own_calls =
      request.names_own_setup ||
      (job.plan != nullptr && job.plan->recipe().calls.size() > settings.list(key::classes).size());
  const bool hides_classes = settings.is_hidden(key::classes) || settings.is_hidden(key::registrator) ||
                             contains(settings.text(key::classes), "${");
  job.has_unknown_registrator = (hides_classes || !settings.registrators().empty()) && !has_own_calls;
  job.knows_ids = has_ids && !job.has_unknown_registrator;
}

void check_all_settings(const Evidence& evidence, const JobSettings& options, const Job& job,
                        Findings& findings) {
  for (const Run& run : evidence.runs)
    check_settings(run.settings, {.is_hand_written = false, .may_serialize = uses_serializer(run)}, findings);
  for (JobSettings settings : evidence.shown_settings) {
    settings.overlay(options);
    settings.release = job.settings.release;
    check_settings(settings, {.is_hand_written = false, .is_complete = false}, findings);
  }
  // Two files may be two jobs' settings, so each is checked alone, under the options.
  for (JobSettings settings :
       evidence.settings_files.empty() ? std::vector<JobSettings>(1) : evidence.settings_files) {
    settings.overlay(options);
    settings.release = job.settings.release;
    const auto is_from_file = [](const auto& entry) { return entry.second.place.line > 0; };
    const bool is_complete = std::ranges::any_of(settings.entries(), is_from_file) || evidence.inputs.empty();
    if (!settings.entries().empty()) check_settings(settings, {.is_complete = is_complete}, findings);
  }
}

// Pasting such an option would change nothing.
void note_settings_in_code(const Evidence& evidence, Findings& findings) {
  for (const JobSettings& shown : evidence.shown_settings) {
    for (const auto& [key, setting] : shown.entries()) {
      if (!setting.is_in_code) continue;
      const auto sets_key = [assignment = key + '='](const std::string& line) {
        return line.starts_with("--conf") && line.find(assignment) != std::string::npos;
      };
      for (Finding& finding : findings) {
        if (std::ranges::none_of(finding.paste, sets_key)) continue;
        finding.message += concat(" The code at ", setting.place.file, ':', setting.place.line, " sets ",
                                  excerpt(key), ", which wins over --conf, so put the new value there.");
      }
    }
  }
}

// Several inputs of one job say the same of its settings.
void drop_repeats(Findings& findings) {
  std::set<std::string> seen;
  std::erase_if(findings, [&](const Finding& finding) {
    const bool is_same_job = finding.place.file == "--conf" || finding.severity == Severity::info;
    return finding.rule.starts_with("settings.") &&
           !seen.insert(concat(finding.message, is_same_job ? "" : finding.place.file)).second;
  });
}

}  // namespace

std::size_t Diagnosis::count(Severity severity) const {
  return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
}

Diagnosis diagnose(const Request& request) {
  if (!request.release.empty() && major_minor(request.release).empty())
    throw Error(ErrorKind::bad_setup, concat("'", excerpt(request.release), "' is not a release of Spark"),
                "Write one such as 3.5 or 4.1.2.");
  Evidence evidence(request.reading);
  const JobSettings options = settings_in_options(request, evidence);
  evidence.add(request.inputs);
  Job job = job_of(request, evidence, options);
  std::optional<Setup> setup;
  add_setup(request, job, setup);

  Diagnosis diagnosis;
  Findings& findings = diagnosis.findings = std::move(evidence.findings);
  const std::vector<Failure> failures = evidence.failures.failures();
  explain_failures(failures, evidence.complaint, job, findings);
  check_all_settings(evidence, options, job, findings);
  check_listed_classes(job, findings);
  if (setup && (!request.class_path.empty() || !job.plan->recipe().recorded_classes.empty()))
    check_classes(job, unregistered_classes(failures), findings);
  diagnosis.inputs = std::move(evidence.inputs);
  diagnosis.runs = std::move(evidence.runs);
  for (const Run& run : diagnosis.runs) {
    check_run(run, request.partition_bytes, findings);
    if (std::optional<Finding> finding = faster_shuffle(run, request.add_on)) {
      finding->place.file = run.file;
      findings.push_back(std::move(*finding));
    }
  }
  if (diagnosis.runs.size() == 2 && std::ranges::all_of(diagnosis.runs, &Run::has_settings)) {
    diagnosis.comparison = pair_stages(diagnosis.runs[0], diagnosis.runs[1]);
    findings.push_back(compare_runs(diagnosis.runs[0], diagnosis.runs[1], diagnosis.comparison));
  }
  drop_repeats(findings);
  note_settings_in_code(evidence, findings);
  std::ranges::stable_sort(findings, {}, &Finding::severity);
  return diagnosis;
}

}  // namespace kryopp::detail::doctor
