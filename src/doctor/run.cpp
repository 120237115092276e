#include "doctor/run.hpp"

#include <algorithm>
#include <array>

#include "doctor/pattern.hpp"
#include "doctor/secrets.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::doctor {

Costs& Costs::operator+=(const Costs& other) {
  task_time += other.task_time;
  gc_time += other.gc_time;
  serialization_time += other.serialization_time;
  warm_serialization_time += other.warm_serialization_time;
  shuffle_bytes += other.shuffle_bytes;
  result_bytes += other.result_bytes;
  cached_bytes += other.cached_bytes;
  return *this;
}

Costs Run::total() const {
  Costs sum;
  for (const auto& [id, stage] : stages) sum += stage.costs;
  return sum;
}

Spread spread_of(const Stage& stage, std::uint64_t Task::* measure) {
  Spread spread;
  std::vector<std::uint64_t> values;
  for (const Task& task : stage.tasks) {
    if (task.*measure > 0) values.push_back(task.*measure);
    spread.total += task.*measure;
  }
  if (values.empty()) return spread;
  std::ranges::sort(values);
  spread.median = values[(values.size() - 1) / 2];
  spread.most = values.back();
  return spread;
}

std::string short_stage_name(std::string_view name) {
  static const Pattern folders(R"(^\S+ at (.*[/\\]))");
  return quotation(folders.with_last_group_as(name, ""));
}

std::string title_of(const Stage& stage) { return concat("stage ", stage.id, " (", stage.name, ')'); }

std::string kind_text(const Stage& stage) {
  constexpr std::array<std::string_view, 4> names{"", "RDD", "DataFrame", "Python RDD"};
  const auto name = [&](Content content) { return names.at(static_cast<std::size_t>(content)); };
  std::string text = stage.writes_shuffle ? concat(name(stage.output), " shuffle") : "";
  if (stage.cache != Content::nothing)
    text += concat(text.empty() ? "" : ", ", stage.is_cache_serialized ? "serialized " : "",
                   name(stage.cache), " cache");
  return !text.empty() ? text : std::string(name(stage.is_dataframe ? Content::rows : stage.output));
}

}  // namespace kryopp::detail::doctor
