#include "job/job_wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "doctor/secrets.hpp"
#include "job/job_advice.hpp"
#include "profile/profile_wording.hpp"
#include "report/figures.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::job {
namespace {

std::string content_text(const JobReport& report, const Dataset& dataset) {
  const Profile* profile = report.profile_of(dataset);
  if (profile != nullptr && profile->holds_pickles) return "pickles";
  if (dataset.content == Dataset::Content::rows) return "rows";
  if (!dataset.is_serialized) return "objects";
  if (dataset.content == Dataset::Content::other) return "own serializer";
  const std::optional<Application>& application = report.folder.application;
  return dataset.content == Dataset::Content::objects && application && application->uses_java ? "Java"
                                                                                               : "Kryo";
}

std::string skew_factor(const Dataset& dataset) {
  if (!dataset.skew || dataset.skew->largest == 0) return "";
  const double mean = ratio(dataset.bytes, dataset.reducers);
  return mean == 0 ? "" : fmt::format("{:.1f}x", static_cast<double>(dataset.skew->largest) / mean);
}

}  // namespace

bool is_shown(const Dataset& dataset) {
  constexpr std::uint64_t large_broadcast = 256 * kibibyte;
  switch (dataset.kind) {
    case Dataset::Kind::stage: return true;
    case Dataset::Kind::rdd: return dataset.bytes + dataset.heap_bytes > 0;
    case Dataset::Kind::broadcast: return dataset.bytes >= large_broadcast;
    case Dataset::Kind::collection: break;
  }
  return false;
}

std::vector<const Dataset*> datasets_of(const JobReport& report, bool are_stages) {
  std::vector<const Dataset*> shown;
  for (const Dataset& dataset : report.datasets()) {
    if (is_shown(dataset) && (dataset.kind == Dataset::Kind::stage) == are_stages) shown.push_back(&dataset);
  }
  return shown;
}

std::span<const doctor::Finding> causes_of(const JobReport& report) {
  return std::span(report.diagnosis.findings).first(report.cause_count);
}

std::span<const doctor::Finding> other_findings_of(const JobReport& report) {
  return std::span(report.diagnosis.findings).subspan(report.cause_count);
}

std::string name_of(const Dataset& dataset) {
  constexpr std::array names{"stage ", "cached RDD ", "broadcast ", "parallelized RDD "};
  return concat(names.at(static_cast<std::size_t>(dataset.kind)), dataset.id);
}

std::string title_of(const Dataset& dataset) {
  return concat(name_of(dataset), " (", doctor::short_stage_name(dataset.title), ')');
}

std::string cpu_text(std::uint64_t micros) { return doctor::duration_text((micros + 500) / 1000); }

std::string job_title(const JobReport& report) {
  const std::optional<Application>& application = report.folder.application;
  return "Report on " + (application ? doctor::quotation(application->name) : report.folder.path);
}

std::string job_summary(const JobReport& report) {
  if (!report.folder.application) return "No Spark application was seen.";
  const Application& application = *report.folder.application;
  const doctor::Run* run = report.run();
  return concat(
      application.id, " on Spark ", application.release, " with ",
      application.uses_java ? "Java serialization" : "Kryo", " shuffled ",
      size_text(application.shuffled_bytes()), " in ",
      count_text(datasets_of(report, true).size(), "stage", "stages"), '.',
      run == nullptr ? "" : concat(" Its tasks took ", doctor::duration_text(run->total().task_time), '.'));
}

std::string failure_text(const JobReport& report) {
  const std::optional<int> status = report.folder.exit_status;
  return concat("The job failed", status ? concat(" with exit status ", *status) : "", '.');
}

std::vector<std::string> option_lines(const JobAdvice& advice) {
  std::vector<std::string> lines;
  for (const std::string& setting : advice.settings) {
    if (!lines.empty()) lines.back() += " \\";
    lines.push_back("--conf " + doctor::shell_word(printable(setting)));
  }
  return lines;
}

Table outcome_table(const JobReport& report) {
  Table table{"t###t", {{"settings", "stored", "change", "CPU", "records"}}};
  const Outcome& current = report.outcomes.front();
  for (const Outcome& outcome : report.outcomes) {
    const bool is_current = &outcome == &current;
    const std::string label =
        outcome.choice.label + (outcome.choice.id == report.advice.choice ? " (recommended)" : "");
    if (!outcome.problem.empty() && !is_current) {
      table.rows.push_back({label, "", "", "", "not proven"});
    } else {
      table.rows.push_back({label, size_text(outcome.bytes),
                            is_current ? "" : change_text(current.bytes, outcome.bytes),
                            cpu_text(outcome.cpu_micros), is_current ? "" : "came back equal"});
    }
  }
  return table;
}

std::vector<std::string> outcome_notes(const JobReport& report) {
  std::vector<std::string> notes;
  std::set<std::string> told{""};
  for (const Outcome& outcome : report.outcomes) {
    if (told.insert(outcome.problem).second && !doctor::contains(report.advice.verdict, outcome.problem))
      notes.push_back(concat('"', outcome.choice.label, "\" is not proven: ", outcome.problem, '.'));
  }
  notes.emplace_back(
      "CPU is the time to write, compress and read all records once, scaled up from samples timed on the "
      "driver.");
  return notes;
}

Table dataset_table(const JobReport& report, bool are_stages, std::size_t rows) {
  const std::string& choice = report.advice.choice;
  Table table = are_stages
                    ? Table{"nt####", {{"stage", "format", "records", "skew", "shuffled", "advised"}}}
                    : Table{"nt###", {{"cache or broadcast", "format", "on the heap", "stored", "advised"}}};
  if (choice.empty()) table.columns.remove_suffix(1);
  const std::vector<const Dataset*> all = datasets_of(report, are_stages);
  const auto size_if_any = [](std::uint64_t bytes) { return bytes == 0 ? "" : size_text(bytes); };
  for (const Dataset* dataset : std::span(all).first(std::min(rows, all.size()))) {
    std::vector<std::string>& cells = table.rows.emplace_back();
    cells = {title_of(*dataset), content_text(report, *dataset)};
    if (are_stages) {
      cells.insert(cells.end(),
                   {count_text(dataset->records), skew_factor(*dataset), size_text(dataset->bytes)});
    } else {
      cells.insert(cells.end(), {size_if_any(dataset->heap_bytes), size_if_any(dataset->bytes)});
    }
    cells.push_back(size_if_any(bytes_under(*dataset, choice)));
  }
  if (all.size() > rows) table.rows.push_back({concat('(', count_text(all.size() - rows), " more)")});
  for (std::vector<std::string>& cells : table.rows) cells.resize(table.columns.size());
  return table;
}

std::string size_sentence(const Dataset& dataset) {
  if (dataset.kind == Dataset::Kind::stage) {
    return concat("It shuffled ", count_text(dataset.records, "record", "records"), " in ",
                  size_text(dataset.bytes), ", from ", count_text(dataset.partitions, "task", "tasks"), '.');
  }
  if (dataset.heap_bytes == 0) return concat("It is stored in ", size_text(dataset.bytes), '.');
  return concat("It takes ", size_text(dataset.heap_bytes), " as objects on the heap",
                dataset.bytes > 0 ? concat(", and ", size_text(dataset.bytes), " on disk.")
                                  : ", which no serializer changes.");
}

bool is_skewed(const Dataset& dataset) {
  return dataset.skew && dataset.skew->largest > 2 * dataset.skew->median;
}

std::string skew_text(const Dataset& dataset) {
  if (!dataset.skew || dataset.bytes == 0) return {};
  const Skew& skew = *dataset.skew;
  if (dataset.reducers == 1) return "All of it goes to one partition.";
  return concat("Of its ", count_text(dataset.reducers), " partitions the median has about ",
                size_text(skew.median), ", and the largest (number ", skew.largest_partition, ") ",
                size_text(skew.largest), ", which is ", share_text(skew.largest, dataset.bytes), " of all.");
}

std::string sample_text(const JobReport& report, const Dataset& dataset) {
  const std::string& source = dataset.like.empty() ? dataset.name : dataset.like;
  if (const Profile* profile = report.profile_of(dataset)) {
    return concat(dataset.like.empty() ? "Its sample" : concat("It repeats ", dataset.like, ", whose sample"),
                  " has ", count_text(profile->records, "record", "records"), " in ",
                  size_text(profile->bytes), " before compression (", format_text(*profile), ").",
                  dataset.problem.empty() ? "" : concat(" It lacks some, as ", dataset.problem, '.'));
  }
  if (const auto refusal = report.refusals.find(source); refusal != report.refusals.end())
    return "kryopp cannot read its sample: " + refusal->second;
  if (dataset.content == Dataset::Content::rows)
    return "It holds a DataFrame's rows, which pass through no serializer and so have no profile.";
  if (dataset.content == Dataset::Content::other) return "It has a serializer of its own, and so no profile.";
  return concat("It has no sample", dataset.problem.empty() ? "" : ", as ", dataset.problem, '.');
}

std::string others_text(const JobReport& report) {
  const std::vector<std::string>& others = report.folder.other_applications;
  return others.empty()
             ? ""
             : concat("kryopp profile opens the other applications in this folder: ", listed(others), '.');
}

}  // namespace kryopp::detail::job
