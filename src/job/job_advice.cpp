#include "job/job_advice.hpp"

#include <algorithm>
#include <span>

#include "doctor/faster_shuffle.hpp"
#include "doctor/run_rules.hpp"
#include "job/job_wording.hpp"
#include "profile/recommendation.hpp"
#include "report/figures.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::job {
namespace {

using Content = Dataset::Content;

// Less CPU than this, or than this share of the tasks' time, decides nothing.
constexpr std::uint64_t notable_micros = 1'000'000;
constexpr std::uint64_t notable_share = 10;

bool switches_serializer(const Choice& choice) {
  return std::ranges::any_of(choice.settings,
                             [](auto& each) { return each.first == doctor::key::serializer; });
}

bool holds_something(const Dataset& dataset) {
  return dataset.bytes + dataset.heap_bytes > 0 || dataset.kind == Dataset::Kind::collection;
}

bool is_untried(const Dataset& dataset) {
  return dataset.is_serialized && dataset.trials.empty() && holds_something(dataset) &&
         (dataset.content == Content::objects || dataset.content == Content::simple);
}

// A sample has one Kryo for all its streams, and the bypass writer makes one for each.
std::uint64_t setup_micros(const Dataset& dataset, bool is_kryo) {
  if (!dataset.opens_stream_for_each_reducer || (!is_kryo && dataset.content != Content::simple)) return 0;
  return std::min(dataset.records, dataset.partitions * dataset.reducers) * doctor::microseconds_for_a_kryo;
}

// The inverse of `doctor::conf_option`, for plain values.
void add_pasted(const doctor::Finding& finding, JobAdvice& advice) {
  constexpr std::string_view option = "--conf ";
  for (const std::string& line : finding.paste) {
    if (!line.starts_with(option) || line.find("'\\''") != std::string::npos) continue;
    std::string setting = line.substr(option.size());
    std::erase(setting, '\'');
    if (std::ranges::count(advice.settings, setting) == 0) advice.settings.push_back(std::move(setting));
  }
}

JobAdvice cure_for(const JobReport& report) {
  JobAdvice advice;
  for (const doctor::Finding& cause : causes_of(report)) add_pasted(cause, advice);
  advice.verdict = !advice.settings.empty() ? "Run the job again with these settings:"
                   : report.cause_count > 0 ? "Mend that, and run the job again."
                                            : "kryopp does not know the cause. Look in the job's own output.";
  const auto is_serializer = [](const std::string& each) { return each.starts_with("spark.serializer="); };
  if (report.folder.application && report.folder.application->uses_java &&
      std::ranges::any_of(advice.settings, is_serializer)) {
    advice.notes.emplace_back(
        "Kryo calls no writeObject, readObject or readResolve, and the job did not get far enough to prove "
        "it. "
        "Check the classes that have one.");
  }
  if (!report.datasets().empty())
    advice.notes.emplace_back(
        "Advice on saving bytes needs a run to the end, as it must hold for every stage.");
  return advice;
}

void add_choice(const Application& application, const Choice& choice, JobAdvice& advice) {
  advice.choice = choice.id;
  for (const auto& [key, value] : choice.settings) advice.settings.push_back(concat(key, '=', value));
  std::uint64_t compared = 0;
  for (const Dataset& dataset : application.datasets)
    compared += dataset.like.empty() ? dataset.compared_records : 0;
  std::vector<std::string>& notes = advice.notes;
  notes.push_back(concat("Proof: the job's own Kryo and classes wrote and read ",
                         count_text(compared, "sampled record", "sampled records"),
                         " under these settings, and each came back equal."));
  for (const std::string& key : choice.keys_set_in_code) {
    // registerKryoClasses sets Spark's Kryo again, and the add-on's shuffle works with that too.
    if (key == doctor::key::serializer && !application.uses_java) continue;
    notes.push_back(
        key == doctor::key::classes
            ? concat("The job's code lists classes. registerKryoClasses adds to this list, but "
                     "code that sets ",
                     key, " replaces it, and then the list belongs there.")
            : concat("The job's code sets ", key, ", which wins over --conf, so change it there."));
  }
  if (application.uses_java && switches_serializer(choice)) {
    notes.emplace_back(
        "Kryo would also write the records outside the samples, and what the job collects. Those were not "
        "tried, and a hash table may list its entries in another order, so compare the job's output once.");
  }
  if (choice.base != "current") {
    notes.emplace_back(
        "Kryo bytes that were stored under the old settings, as in an Encoders.kryo column, must be written "
        "again.");
  }
}

void add_gaps(const JobReport& report, const Application& application, JobAdvice& advice) {
  std::vector<std::string> untried;
  for (const Dataset& dataset : application.datasets) {
    if (is_untried(dataset)) untried.push_back(name_of(dataset));
  }
  if (!untried.empty())
    advice.notes.push_back(
        concat("Nothing was tried on ", listed(untried), ", so no saving is counted there."));
  if (application.has_left_out || !application.has_ended || report.folder.exit_status.value_or(0) != 0)
    advice.notes.push_back(
        concat(report.folder.exit_status.value_or(0) != 0 ? "The job was interrupted. " : "",
               "This covers only the job's first stages, and later ones may hold other classes."));
}

class Adviser {
 public:
  Adviser(const JobReport& report, const Application& application)
      : application_(application),
        current_(report.outcomes.front()),
        changes_(std::span(report.outcomes).subspan(1)),
        notable_cpu_(
            std::max(notable_micros,
                     report.run() == nullptr ? 0 : report.run()->total().task_time * 1000 / notable_share)) {}

  JobAdvice advice() const {
    double best = 0;
    for (const Outcome& change : changes_) best = std::max(best, is_affordable(change) ? saving(change) : 0);
    // The easiest to adopt come first.
    for (const Outcome& change : changes_) {
      if (is_affordable(change) && saving(change) >= std::max(worthwhile_saving, best - worthwhile_step))
        return taking(change);
    }
    for (const Outcome& change : changes_) {
      if (change.problem.empty() && saving(change) >= 0 &&
          change.cpu_micros + notable_cpu_ <= current_.cpu_micros)
        return taking(change);
    }
    return {.verdict = keeping()};
  }

 private:
  double saving(const Outcome& change) const {
    return current_.bytes == 0 ? 0 : 1 - ratio(change.bytes, current_.bytes);
  }

  bool is_affordable(const Outcome& change) const {
    return change.problem.empty() && change.cpu_micros < current_.cpu_micros + notable_cpu_;
  }

  std::string saving_text(const Outcome& change) const {
    const std::uint64_t saved = current_.bytes - change.bytes;
    return concat(size_text(saved), " (", share_text(saved, current_.bytes), ')');
  }

  JobAdvice taking(const Outcome& change) const {
    JobAdvice advice;
    const bool is_for_bytes = saving(change) >= worthwhile_saving;
    advice.verdict = concat(
        "Save ", is_for_bytes ? "" : cpu_text(current_.cpu_micros - change.cpu_micros) + " of CPU and ",
        saving_text(change), " of the ", size_text(current_.bytes), " that this job ",
        current_.bytes == current_.shuffle_bytes ? "shuffles" : "shuffles, caches and broadcasts",
        ", with these settings:");
    add_choice(application_, change.choice, advice);
    return advice;
  }

  std::string keeping() const {
    const char* opening = application_.uses_java ? "Kryo will not help this job: "
                                                 : "Other Kryo settings will not help this job: ";
    const Outcome* best = nullptr;
    for (const Outcome& change : changes_) {
      if (change.problem.empty() && (best == nullptr || change.bytes < best->bytes)) best = &change;
    }
    const auto unproven =
        std::ranges::find_if(changes_, [](const Outcome& each) { return !each.problem.empty(); });
    if (best != nullptr && saving(*best) >= worthwhile_saving) {
      return concat(opening, "it would save ", saving_text(*best), ", but take ",
                    cpu_text(best->cpu_micros - current_.cpu_micros), " more CPU.");
    }
    if (unproven != changes_.end()) {
      return concat("Keep the settings. \"", unproven->choice.label,
                    "\" is not proven safe for this job: ", unproven->problem, '.');
    }
    if (best != nullptr && saving(*best) > 0)
      return concat(opening, "the best settings would save only ", saving_text(*best), '.');
    return concat(opening, "no settings that were tried save bytes after compression.");
  }

  const Application& application_;
  const Outcome& current_;
  std::span<const Outcome> changes_;
  std::uint64_t notable_cpu_;
};

// Empty if the job has records on which settings were tried.
std::string obstacle_of(const JobReport& report) {
  const Dataset* untried = nullptr;
  bool has_rows = false;
  bool has_pickles = false;
  for (const Dataset& dataset : report.datasets()) {
    const Profile* profile = report.profile_of(dataset);
    const bool is_pickled = profile != nullptr && profile->holds_pickles;
    if (!dataset.trials.empty() && dataset.bytes > 0 && !is_pickled && is_shown(dataset)) return {};
    if (untried == nullptr && is_untried(dataset) && is_shown(dataset)) untried = &dataset;
    has_rows |= dataset.content == Content::rows;
    has_pickles |= is_pickled;
  }
  if (untried != nullptr) {
    return concat("There is no advice, since ", name_of(*untried), " could not be tried",
                  untried->problem.empty() ? "" : ": ", untried->problem, '.');
  }
  return concat("Kryo will not help this job: ",
                has_pickles ? "its records are pickled by Python, and the JVM sees only their bytes."
                : has_rows  ? "its DataFrames keep their rows in Spark's own format, whatever the serializer."
                            : "nothing that it shuffles or caches passes through spark.serializer.");
}

JobAdvice advice_on(const JobReport& report, const Application& application) {
  if (report.outcomes.empty())
    return {
        .verdict =
            "There is no advice, since the driver has not saved its samples. It still runs, or was killed."};
  if (std::string obstacle = obstacle_of(report); !obstacle.empty()) return {.verdict = std::move(obstacle)};
  JobAdvice advice = Adviser(report, application).advice();
  add_gaps(report, application, advice);
  return advice;
}

}  // namespace

std::uint64_t bytes_under(const Dataset& dataset, const std::string& choice) {
  const auto trial = dataset.trials.find(choice);
  return trial != dataset.trials.end() && trial->second.problem.empty() ? trial->second.bytes : dataset.bytes;
}

Outcome outcome_of(const Application& application, const Choice& choice) {
  Outcome outcome{.choice = choice, .problem = choice.problem};
  const bool leaves_java = application.uses_java && switches_serializer(choice);
  // The add-on keeps one Kryo for each thread.
  const bool sets_up_kryos = choice.base.empty();
  const bool is_kryo = !application.uses_java || leaves_java;
  for (const Dataset& dataset : application.datasets) {
    const std::uint64_t bytes = bytes_under(dataset, choice.id);
    outcome.bytes += bytes;
    outcome.shuffle_bytes += dataset.kind == Dataset::Kind::stage ? bytes : 0;
    std::string problem;
    if (const auto trial = dataset.trials.find(choice.id); trial != dataset.trials.end()) {
      outcome.cpu_micros += trial->second.cpu_micros + (sets_up_kryos ? setup_micros(dataset, is_kryo) : 0);
      if (!trial->second.problem.empty())
        problem = concat("in ", name_of(dataset), ", ", trial->second.problem);
    } else if (is_untried(dataset) && dataset.content == Content::objects && leaves_java) {
      problem = concat("it could not be tried on ", name_of(dataset), dataset.problem.empty() ? "" : ", as ",
                       dataset.problem);
    }
    if (outcome.problem.empty()) outcome.problem = problem;
  }
  return outcome;
}

void withdraw_unsafe_cures(JobReport& report) {
  const auto kryo = std::ranges::find_if(
      report.outcomes, [](const Outcome& each) { return switches_serializer(each.choice); });
  if (kryo == report.outcomes.end() || kryo->problem.empty()) return;
  for (doctor::Finding& finding : report.diagnosis.findings) {
    if (finding.rule != "log.data-not-serializable") continue;
    finding.paste.clear();
    finding.fix = concat(
        "Make the class Serializable, or map it to one that is. Kryo is not proven safe for this job: ",
        kryo->problem, '.');
  }
}

void weigh_faster_shuffle(JobReport& report) {
  doctor::Findings& findings = report.diagnosis.findings;
  const auto finding = std::ranges::find(findings, doctor::faster_shuffle_rule, &doctor::Finding::rule);
  if (finding == findings.end()) return;
  // It goes with the advice, or else with the choice that makes the fewest bytes.
  const Outcome* faster = nullptr;
  for (const Outcome& each : report.faster_outcomes) {
    const bool fits = report.advice.choice.empty()
                          ? faster == nullptr || ratio(each.bytes, faster->bytes) < 1 - worthwhile_step
                          : each.choice.base == report.advice.choice;
    if (fits && each.problem.empty()) faster = &each;
  }
  if (faster == nullptr || report.has_failed || !report.folder.application) {
    findings.erase(finding);
    return;
  }
  const Application& application = *report.folder.application;
  if (!application.is_local) {
    report.advice.notes.push_back(
        concat("The add-on's shuffle would make this job faster, and its serializer is "
               "proven on the samples too. It needs a jar on each node: see the finding ",
               doctor::faster_shuffle_rule, '.'));
    return;
  }
  const std::uint64_t now = report.outcomes.front().bytes;
  JobAdvice advice{.verdict = concat("Use the add-on's faster shuffle, and store ", size_text(faster->bytes),
                                     " in place of ", size_text(now), " (", change_text(now, faster->bytes),
                                     "), with these settings:"),
                   .notes = {finding->message}};
  add_choice(application, faster->choice, advice);
  add_pasted(*finding, advice);
  add_gaps(report, application, advice);
  report.advice = std::move(advice);
  report.outcomes.push_back(*faster);
  findings.erase(finding);
}

JobAdvice advice_for(const JobReport& report) {
  if (report.has_failed) return cure_for(report);
  if (report.folder.application) return advice_on(report, *report.folder.application);
  return {.verdict = "There is no advice, since no Spark driver was seen on this machine.",
          .notes = {
              "In cluster mode the driver runs elsewhere. Give the job these options, copy that folder here "
              "when it has ended, and give it to kryopp profile: --jars kryopp-spark.jar --conf "
              "spark.plugins=kryopp.spark.Insight --conf spark.kryopp.sample.dir=FOLDER",
              "A script that starts a driver here must pass SPARK_SUBMIT_OPTS on, and so must spark-env.sh. "
              "If it did, the driver's log has a warning from Insight."}};
}

}  // namespace kryopp::detail::job
