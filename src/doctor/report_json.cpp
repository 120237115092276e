#include <algorithm>
#include <array>

#include "doctor/report.hpp"
#include "json/json.hpp"

namespace kryopp::detail::doctor {
namespace {

constexpr int report_version = 1;

Json amount(std::uint64_t number) {
  return Json::integer(static_cast<std::int64_t>(std::min<std::uint64_t>(number, INT64_MAX)));
}

Json finding_json(const Finding& finding) {
  std::string fix = finding.fix;
  for (const std::string& line : finding.paste) fix += '\n' + line;
  Json place = Json::object();
  place.set_unless_empty("file", Json::string(finding.place.file));
  if (finding.place.line > 0) place.set("line", amount(finding.place.line));
  place.set_unless_empty("container", Json::string(finding.place.container))
      .set_unless_empty("time", Json::string(finding.place.time))
      .set_unless_empty("task", Json::string(finding.place.task));
  Json json = Json::object();
  json.set("rule", Json::string(finding.rule))
      .set("severity", Json::string(name_of(finding.severity)))
      .set("message", Json::string(finding.message))
      .set("fix", Json::string(fix))
      .set_unless_empty("paste", Json::strings(finding.paste))
      .set_unless_empty("class", Json::string(finding.class_name))
      .set_unless_empty("field", Json::string(finding.field))
      .set_unless_empty("first", std::move(place));
  if (finding.count > 0) json.set("count", amount(finding.count)).set("reports", amount(finding.reports));
  return json;
}

void add_costs(Json& json, const Costs& costs) {
  json.set("shuffle_bytes", amount(costs.shuffle_bytes))
      .set("cached_bytes", amount(costs.cached_bytes))
      .set("result_bytes", amount(costs.result_bytes))
      .set("task_ms", amount(costs.task_time))
      .set("gc_ms", amount(costs.gc_time))
      .set("serialization_ms", amount(costs.serialization_time));
}

Json content_json(Content content) {
  constexpr std::array<std::string_view, 4> names{"", "rdd", "dataframe", "python"};
  return Json::string(names.at(static_cast<std::size_t>(content)));
}

Json stage_json(const Stage* stage) {
  if (stage == nullptr) return {};
  const Spread bytes = spread_of(*stage, &Task::bytes);
  Json json = Json::object();
  json.set("id", amount(stage->id))
      .set("name", Json::string(stage->name))
      .set("dataframe", Json::flag(stage->is_dataframe))
      .set_unless_empty("shuffle", content_json(stage->shuffle()))
      .set_unless_empty("cache", content_json(stage->cache))
      .set("uses_serializer", Json::flag(stage->uses_serializer()))
      .set("tasks", amount(stage->tasks.size()))
      .set("median_task_bytes", amount(bytes.median))
      .set("largest_task_bytes", amount(bytes.most));
  add_costs(json, stage->costs);
  return json;
}

Json run_json(const Run& run) {
  Json stages = Json::array();
  for (const auto& [id, stage] : run.stages) stages.items.push_back(stage_json(&stage));
  Json executors = Json::array();
  for (const auto& [id, executor] : run.executors) {
    executors.items.emplace_back(Json::object())
        .set("id", Json::string(id))
        .set("peak_heap_bytes", amount(executor.peak_heap))
        .set("peak_off_heap_bytes", amount(executor.peak_off_heap));
  }
  Json json = Json::object();
  json.set("file", Json::string(run.file))
      .set("application", Json::string(run.application))
      .set("spark", Json::string(run.settings.release))
      .set("ended", Json::flag(run.has_ended));
  add_costs(json, run.total());
  json.set("stages", std::move(stages)).set("executors", std::move(executors));
  return json;
}

}  // namespace

Json findings_json(std::span<const Finding> findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) list.items.push_back(finding_json(finding));
  return list;
}

std::string report_json(const Diagnosis& diagnosis) {
  Json inputs = Json::array();
  for (const Input& input : diagnosis.inputs) {
    inputs.items.emplace_back(Json::object())
        .set("file", Json::string(input.file))
        .set("kind", Json::string(input.kind))
        .set("lines", amount(input.lines));
  }
  Json runs = Json::array();
  for (const Run& run : diagnosis.runs) runs.items.push_back(run_json(run));
  Json comparison = Json::array();
  for (const StagePair& pair : diagnosis.comparison)
    comparison.items.emplace_back(Json::object())
        .set("before", stage_json(pair.before))
        .set("after", stage_json(pair.after));
  Json report = Json::object();
  report.set("version", Json::integer(report_version))
      .set("findings", findings_json(diagnosis.findings))
      .set("inputs", std::move(inputs))
      .set_unless_empty("runs", std::move(runs))
      .set_unless_empty("comparison", std::move(comparison));
  return format_json(report);
}

}  // namespace kryopp::detail::doctor
