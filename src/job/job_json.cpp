#include "doctor/report.hpp"
#include "job/job_advice.hpp"
#include "job/job_report.hpp"
#include "job/job_wording.hpp"
#include "json/own_format.hpp"
#include "profile/profile_json.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::job {
namespace {

Json outcome_json(const Outcome& outcome) {
  Json settings = Json::array();
  for (const auto& [key, value] : outcome.choice.settings)
    settings.items.push_back(Json::string(concat(key, '=', value)));
  Json json = Json::object();
  json.set("id", Json::string(outcome.choice.id))
      .set("settings", std::move(settings))
      .set("proven", Json::flag(outcome.problem.empty()));
  if (!outcome.problem.empty()) return json.set("problem", Json::string(outcome.problem));
  return json.set("stored_bytes", json_count(outcome.bytes))
      .set("shuffle_bytes", json_count(outcome.shuffle_bytes))
      .set("cpu_micros", json_count(outcome.cpu_micros));
}

Json advice_json(const JobReport& report) {
  const JobAdvice& advice = report.advice;
  Json json = Json::object();
  json.set("verdict", Json::string(advice.verdict))
      .set("settings", Json::strings(advice.settings))
      .set("notes", Json::strings(advice.notes));
  for (const Outcome& outcome : report.outcomes) {
    if (outcome.choice.id != advice.choice) continue;
    json.set("choice", Json::string(advice.choice))
        .set("saved_bytes",
             Json::integer(static_cast<std::int64_t>(report.outcomes.front().bytes - outcome.bytes)))
        .set("predicted_shuffle_bytes", json_count(outcome.shuffle_bytes));
  }
  return json;
}

Json dataset_json(const JobReport& report, const Dataset& dataset) {
  constexpr std::array contents{"objects", "simple", "rows", "other"};
  Json json = Json::object();
  json.set("id", json_count(dataset.id))
      .set("name", Json::string(doctor::short_stage_name(dataset.title)))
      .set("content", Json::string(contents.at(static_cast<std::size_t>(dataset.content))));
  const bool is_stage = dataset.kind == Dataset::Kind::stage;
  json.set(is_stage ? "shuffle_bytes" : "stored_bytes", json_count(dataset.bytes));
  if (!report.advice.choice.empty())
    json.set("predicted_bytes", json_count(bytes_under(dataset, report.advice.choice)));
  if (dataset.kind == Dataset::Kind::rdd) json.set("heap_bytes", json_count(dataset.heap_bytes));
  if (is_stage) json.set("records", json_count(dataset.records)).set("tasks", json_count(dataset.partitions));
  if (dataset.skew) {
    json.set("skew", Json::object()
                         .set("partitions", json_count(dataset.reducers))
                         .set("median_bytes", json_count(dataset.skew->median))
                         .set("largest_bytes", json_count(dataset.skew->largest))
                         .set("largest_partition", json_count(dataset.skew->largest_partition)));
  }
  const Profile* profile = report.profile_of(dataset);
  return json.set("sample", Json::string(sample_text(report, dataset)))
      .set("profile", profile == nullptr ? Json() : weights_json(*profile));
}

Json datasets_json(const JobReport& report, Dataset::Kind kind) {
  Json list = Json::array();
  for (const Dataset& dataset : report.datasets()) {
    if (dataset.kind == kind && is_shown(dataset)) list.items.push_back(dataset_json(report, dataset));
  }
  return list;
}

}  // namespace

std::string job_json(const JobReport& report) {
  Json json = OwnFormat{"kryopp-report", 1}.begin();
  if (const std::optional<Application>& application = report.folder.application) {
    json.set("application", Json::string(application->id))
        .set("spark", Json::string(application->release))
        .set("serializer", Json::string(application->uses_java ? "java" : "kryo"))
        .set("shuffle_bytes", json_count(application->shuffled_bytes()));
  }
  if (report.folder.exit_status) json.set("exit_status", Json::integer(*report.folder.exit_status));
  std::uint64_t records = 0;
  std::uint64_t bytes = 0;
  for (const auto& [name, profile] : report.profiles) {
    records += profile.records;
    bytes += profile.bytes;
  }
  Json choices = Json::array();
  for (const Outcome& outcome : report.outcomes) choices.items.push_back(outcome_json(outcome));
  return format_json(
      json.set("failed", Json::flag(report.has_failed))
          .set("recommendation", advice_json(report))
          .set("choices", std::move(choices))
          .set("findings", doctor::findings_json(report.diagnosis.findings))
          .set("records", json_count(records))
          .set("bytes", json_count(bytes))
          .set("stages", datasets_json(report, Dataset::Kind::stage))
          .set("caches", datasets_json(report, Dataset::Kind::rdd))
          .set("broadcasts", datasets_json(report, Dataset::Kind::broadcast))
          .set_unless_empty("other_applications", Json::strings(report.folder.other_applications)));
}

}  // namespace kryopp::detail::job
