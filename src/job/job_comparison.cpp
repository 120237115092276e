#include "job/job_comparison.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "doctor/secrets.hpp"
#include "job/job_advice.hpp"
#include "job/job_wording.hpp"
#include "json/own_format.hpp"
#include "report/figures.hpp"
#include "report/html.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::job {
namespace {

/// One is null if only the other run has it.
struct DatasetPair {
  const Dataset* before = nullptr;
  const Dataset* after = nullptr;

  const Dataset& either() const { return after != nullptr ? *after : *before; }
};

std::uint64_t stored_size_of(const Dataset* dataset) { return dataset == nullptr ? 0 : dataset->bytes; }

// Spark numbers shuffles as the job makes them, but sibling stages in any order.
std::vector<const Dataset*> in_order_of_ids(const JobReport& report) {
  std::vector<const Dataset*> datasets;
  for (const Dataset& dataset : report.datasets()) {
    if (dataset.kind == Dataset::Kind::stage || dataset.bytes > 0) datasets.push_back(&dataset);
  }
  std::ranges::sort(datasets, {}, [](const Dataset* each) { return std::pair(each->shuffle_id, each->id); });
  return datasets;
}

// Ids and lines move when a job changes, so the closest matches go first.
std::vector<DatasetPair> pairs_of(const JobReport& before, const JobReport& after) {
  using Match = bool (*)(const Dataset&, const Dataset&);
  constexpr std::array<Match, 3> matches{
      [](const Dataset& a, const Dataset& b) { return a.title == b.title && a.records == b.records; },
      [](const Dataset& a, const Dataset& b) { return a.title == b.title; },
      [](const Dataset& a, const Dataset& b) {
        return a.title.substr(0, a.title.rfind(':')) == b.title.substr(0, b.title.rfind(':'));
      }};
  std::vector<DatasetPair> pairs;
  for (const Dataset* dataset : in_order_of_ids(before)) pairs.push_back({.before = dataset});
  std::vector<const Dataset*> unpaired = in_order_of_ids(after);
  for (const Match match : matches) {
    for (DatasetPair& pair : pairs) {
      if (pair.after != nullptr) continue;
      const auto found = std::ranges::find_if(unpaired, [&](const Dataset* each) {
        return each->kind == pair.before->kind && match(*pair.before, *each);
      });
      if (found == unpaired.end()) continue;
      pair.after = *found;
      unpaired.erase(found);
    }
  }
  for (const Dataset* dataset : unpaired) pairs.push_back({.after = dataset});
  std::erase_if(pairs, [](const DatasetPair& pair) {
    return !is_shown(pair.either()) && (pair.before == nullptr || !is_shown(*pair.before));
  });
  std::ranges::stable_sort(pairs, std::greater(), [](const DatasetPair& pair) {
    return std::max(stored_size_of(pair.before), stored_size_of(pair.after));
  });
  return pairs;
}

std::uint64_t shuffled_by(const JobReport& report) {
  return report.folder.application ? report.folder.application->shuffled_bytes() : 0;
}

std::uint64_t task_time_of(const JobReport& report) {
  return report.run() == nullptr ? 0 : report.run()->total().task_time;
}

std::string setting_of(const JobReport& report, const std::string& key) {
  return report.run() == nullptr ? "" : doctor::masked(report.run()->settings.text(key));
}

bool shapes_bytes(std::string_view key) {
  return key.starts_with("spark.serializer") || key.starts_with("spark.kryo.") ||
         key.starts_with("spark.kryoserializer.") || key.starts_with("spark.io.compression.") ||
         key.ends_with(".compress") || key == "spark.shuffle.manager";
}

std::vector<std::string> changed_keys(const JobReport& before, const JobReport& after) {
  std::set<std::string> keys;
  for (const doctor::Run* run : {before.run(), after.run()}) {
    if (run == nullptr) return {};
    for (const auto& [key, setting] : run->settings.entries()) {
      if (shapes_bytes(key) && setting_of(before, key) != setting_of(after, key)) keys.insert(key);
    }
  }
  return {keys.begin(), keys.end()};
}

// Only then does the first run's prediction say anything of the second.
bool has_taken_advice(const JobReport& before, const JobReport& after) {
  const auto is_taken = [&after](const std::string& setting) {
    const std::string key = setting.substr(0, setting.find('='));
    return concat(key, '=', setting_of(after, key)) == setting;
  };
  return !before.advice.choice.empty() && std::ranges::all_of(before.advice.settings, is_taken);
}

Table sizes_table(const JobReport& before, const JobReport& after, std::size_t rows) {
  const bool shows_prediction = has_taken_advice(before, after);
  Table table{shows_prediction ? "n####" : "n###", {{"", "before", "after", "change", "predicted"}}};
  const auto add = [&table](std::string name, std::uint64_t was, std::uint64_t is, auto text) {
    table.rows.push_back({std::move(name), text(was), text(is), change_text(was, is)});
  };
  add("task time", task_time_of(before), task_time_of(after), doctor::duration_text);
  add("shuffled", shuffled_by(before), shuffled_by(after), size_text);
  for (const Outcome& outcome : before.outcomes) {
    if (outcome.choice.id == before.advice.choice)
      table.rows.back().push_back(size_text(outcome.shuffle_bytes));
  }
  const std::vector<DatasetPair> pairs = pairs_of(before, after);
  for (const DatasetPair& pair : std::span(pairs).first(std::min(rows, pairs.size()))) {
    add(title_of(pair.either()), stored_size_of(pair.before), stored_size_of(pair.after), size_text);
    if (pair.before != nullptr)
      table.rows.back().push_back(size_text(bytes_under(*pair.before, before.advice.choice)));
  }
  if (pairs.size() > rows) table.rows.push_back({concat('(', count_text(pairs.size() - rows), " more)")});
  for (std::vector<std::string>& cells : table.rows) cells.resize(table.columns.size());
  return table;
}

Table settings_table(const JobReport& before, const JobReport& after) {
  Table table{"tnn", {{"setting", "before", "after"}}};
  for (const std::string& key : changed_keys(before, after))
    table.rows.push_back({key, setting_of(before, key), setting_of(after, key)});
  return table;
}

std::vector<std::string> comparison_notes(const JobReport& before, const JobReport& after) {
  std::vector<std::string> notes;
  for (const JobReport* report : {&before, &after}) {
    if (report->has_failed || report->outcomes.empty())
      notes.push_back(concat("The job in ", report->folder.path, " did not run to its end."));
  }
  const auto differs = [](const DatasetPair& pair) {
    return pair.before == nullptr || pair.after == nullptr || pair.before->records != pair.after->records;
  };
  if (std::ranges::any_of(pairs_of(before, after), differs))
    notes.emplace_back("The two runs have other stages or other numbers of records.");
  return notes;
}

std::string runs_title(const JobReport& before, const JobReport& after) {
  return concat("From ", before.folder.path, " to ", after.folder.path);
}

Json run_totals_json(const JobReport& report) {
  return Json::object()
      .set("folder", Json::string(report.folder.path))
      .set("failed", Json::flag(report.has_failed))
      .set("shuffle_bytes", json_count(shuffled_by(report)))
      .set("task_ms", json_count(task_time_of(report)));
}

}  // namespace

std::string job_comparison_text(const JobReport& before, const JobReport& after, const Screen& screen) {
  std::string text = concat(paragraph_text(runs_title(before, after), screen.width), '\n',
                            table_text(sizes_table(before, after, 2 * screen.rows), screen.width));
  for (const std::string& note : comparison_notes(before, after)) text += paragraph_text(note, screen.width);
  const Table settings = settings_table(before, after);
  return settings.rows.size() > 1 ? concat(text, '\n', table_text(settings, screen.width)) : text;
}

std::string job_comparison_json(const JobReport& before, const JobReport& after) {
  Json datasets = Json::array();
  for (const DatasetPair& pair : pairs_of(before, after)) {
    Json& json = datasets.items.emplace_back(Json::object());
    json.set("name", Json::string(title_of(pair.either())))
        .set("before", json_count(stored_size_of(pair.before)))
        .set("after", json_count(stored_size_of(pair.after)));
    if (pair.before != nullptr && has_taken_advice(before, after))
      json.set("predicted", json_count(bytes_under(*pair.before, before.advice.choice)));
  }
  Json settings = Json::array();
  for (const std::string& key : changed_keys(before, after)) {
    settings.items.emplace_back(Json::object())
        .set("key", Json::string(key))
        .set("before", Json::string(setting_of(before, key)))
        .set("after", Json::string(setting_of(after, key)));
  }
  return format_json(OwnFormat{"kryopp-job-comparison", 1}
                         .begin()
                         .set("before", run_totals_json(before))
                         .set("after", run_totals_json(after))
                         .set("datasets", std::move(datasets))
                         .set("settings", std::move(settings))
                         .set("notes", Json::strings(comparison_notes(before, after))));
}

std::string job_comparison_page(const JobReport& before, const JobReport& after) {
  constexpr std::size_t rows = 200;
  const std::string title = runs_title(before, after);
  std::string body =
      concat("<h1>", html_text(title), "</h1>\n<section>\n", table_html(sizes_table(before, after, rows)));
  for (const std::string& note : comparison_notes(before, after))
    body += concat("<p class=warning>", html_text(note), "</p>\n");
  body += "</section>\n";
  if (const Table settings = settings_table(before, after); settings.rows.size() > 1)
    body += concat("<section>\n", table_html(settings), "</section>\n");
  return render_page({title, body});
}

}  // namespace kryopp::detail::job
