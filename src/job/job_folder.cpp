#include "job/job_folder.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "files/folders.hpp"
#include "json/own_format.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::job {
namespace {

namespace fs = std::filesystem;

constexpr OwnFormat manifest_format{"kryopp-job", 1};
constexpr OwnFormat run_format{"kryopp-run", 1};
constexpr const char* manifest_name = "job.json";

bool has_file(const fs::path& folder, const char* name) {
  std::error_code ignored;
  return fs::is_regular_file(folder / name, ignored);
}

// A file of the user's own, such as a setup file, may have the same name.
bool begins_as(const fs::path& folder, const char* name, const OwnFormat& format) {
  if (!has_file(folder, name)) return false;
  std::string start(64, '\0');
  std::ifstream(folder / name).read(start.data(), std::ssize(start));
  return start.find(concat('"', format.name, '"')) != std::string::npos;
}

// A sum of very many still fits.
std::uint64_t count_at(const JsonPlace& place) {
  return static_cast<std::uint64_t>(place.integer(0, std::int64_t{1} << 51));
}

std::uint64_t count_in(const JsonPlace& owner, std::string_view key) {
  const std::optional<JsonPlace> place = owner.find(key);
  return place ? count_at(*place) : 0;
}

std::string text_in(const JsonPlace& owner, std::string_view key) {
  const std::optional<JsonPlace> place = owner.find(key);
  return place ? place->text() : "";
}

template <class Enum, std::size_t size>
Enum constant_named(const JsonPlace& place, std::string_view name,
                    const std::array<std::string_view, size>& names) {
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) place.fail(concat("expected ", listed(names, " or ")));
  return static_cast<Enum>(found - names.begin());
}

Choice choice_at(const JsonPlace& place) {
  Choice choice{place.require("id").text(), text_in(place, "label"), {}, {}, text_in(place, "problem")};
  choice.base = text_in(place, "base");
  for (const JsonPlace& setting : place.members_in("settings"))
    choice.settings.emplace_back(setting.key(), setting.text());
  for (const JsonPlace& key : place.elements_in("set_in_code")) choice.keys_set_in_code.push_back(key.text());
  return choice;
}

Skew skew_at(const JsonPlace& place) {
  Skew skew{count_in(place, "median_bytes"),
            count_in(place, "largest_bytes"),
            count_in(place, "largest_partition"),
            count_in(place, "partitions_of_column"),
            {}};
  for (const JsonPlace& column : place.elements_in("columns")) skew.columns.push_back(count_at(column));
  if (skew.columns.empty()) place.fail("expected columns");
  return skew;
}

Dataset dataset_at(const JsonPlace& place) {
  constexpr auto kinds = std::to_array<std::string_view>({"stage", "rdd", "broadcast", "collection"});
  constexpr auto contents = std::to_array<std::string_view>({"objects", "simple", "rows", "other"});
  Dataset dataset;
  const JsonPlace name = place.require("name");
  std::string_view number = dataset.name = name.text();
  dataset.kind = constant_named<Dataset::Kind>(name, take_until(number, '-'), kinds);
  const std::optional<std::uint32_t> id = parse_number<std::uint32_t>(number);
  if (!id) name.fail("expected a name such as stage-3");
  dataset.id = *id;
  dataset.title = text_in(place, "title");
  const JsonPlace content = place.require("content");
  dataset.content = constant_named<Dataset::Content>(content, content.text(), contents);
  dataset.is_serialized = place.flag_in("serialized").value_or(true);
  dataset.is_sampled = place.flag_in("sampled").value_or(false);
  dataset.bytes = count_in(place, "bytes");
  dataset.heap_bytes = count_in(place, "heap_bytes");
  dataset.records = count_in(place, "records");
  dataset.partitions = count_in(place, "partitions");
  dataset.shuffle_id = count_in(place, "shuffle_id");
  dataset.reducers = count_in(place, "reducers");
  dataset.opens_stream_for_each_reducer = place.flag_in("stream_for_each_reducer").value_or(false);
  if (const std::optional<JsonPlace> skew = place.find("skew")) dataset.skew = skew_at(*skew);
  dataset.like = text_in(place, "like");
  dataset.problem = text_in(place, "problem");
  dataset.compared_records = count_in(place, "compared_records");
  for (const JsonPlace& trial : place.members_in("trials")) {
    dataset.trials[trial.key()] = {count_in(trial, "bytes"), count_in(trial, "cpu_micros"),
                                   text_in(trial, "problem")};
  }
  return dataset;
}

Application application_in(const fs::path& folder) {
  Application application;
  application.folder = folder;
  manifest_format.read(folder / manifest_name, [&application](const JsonPlace& file) {
    application.id = text_in(file, "id");
    application.name = text_in(file, "name");
    application.release = text_in(file, "spark");
    application.is_local = file.flag_in("local").value_or(false);
    application.uses_java = file.flag_in("java").value_or(false);
    application.has_ended = file.flag_in("ended").value_or(false);
    application.has_failed = file.flag_in("failed").value_or(false);
    application.has_left_out = file.flag_in("has_left_out").value_or(false);
    application.setup_problem = text_in(file, "setup_problem");
    for (const JsonPlace& each : file.elements_in("choices")) application.choices.push_back(choice_at(each));
    for (const JsonPlace& each : file.elements_in("datasets"))
      application.datasets.push_back(dataset_at(each));
  });
  std::ranges::stable_sort(application.datasets, std::greater(),
                           [](const Dataset& each) { return each.bytes + each.heap_bytes; });
  return application;
}

RunRecord run_record_in(const fs::path& folder) {
  RunRecord record;
  run_format.read(folder / run_record_name, [&record](const JsonPlace& file) {
    if (const std::optional<JsonPlace> status = file.find("exit_status"))
      record.exit_status = static_cast<int>(status->integer(0, 255));
    for (const JsonPlace& each : file.elements_in("applications")) record.applications.push_back(each.text());
  });
  return record;
}

// Of a command's several applications, the report is on the one that failed or else shuffled most.
void add_applications(JobFolder& job) {
  std::vector<std::string> names = applications_in(job.path);
  bool takes_last = true;
  if (is_run_folder(job.path)) {
    const RunRecord record = run_record_in(job.path);
    job.exit_status = record.exit_status;
    takes_last = record.exit_status != 0;
    // The folder keeps those of earlier runs.
    if (record.exit_status)
      std::erase_if(names, [&](auto& name) { return std::ranges::count(record.applications, name) == 0; });
  }
  for (const std::string& name : takes_last && !names.empty() ? std::vector{names.back()} : names) {
    Application each = application_in(fs::path(job.path) / name);
    if (!job.application || each.shuffled_bytes() > job.application->shuffled_bytes())
      job.application = std::move(each);
  }
  for (const std::string& name : names) {
    const std::string folder = fs::path(job.path) / name;
    if (job.application && folder != job.application->folder) job.other_applications.push_back(folder);
  }
}

}  // namespace

std::uint64_t Application::shuffled_bytes() const {
  std::uint64_t bytes = 0;
  for (const Dataset& dataset : datasets) bytes += dataset.kind == Dataset::Kind::stage ? dataset.bytes : 0;
  return bytes;
}

bool is_job_folder(const std::string& path) {
  return is_folder(path) && (begins_as(path, manifest_name, manifest_format) || is_run_folder(path) ||
                             !applications_in(path).empty());
}

bool is_run_folder(const std::string& path) { return begins_as(path, run_record_name, run_format); }

std::vector<std::string> applications_in(const std::string& path) {
  std::vector<std::string> names;
  for (const fs::path& entry : entries_of(path)) {
    if (begins_as(entry, manifest_name, manifest_format)) names.push_back(entry.filename());
  }
  std::ranges::stable_sort(names, {}, [&](const std::string& name) {
    return fs::last_write_time(fs::path(path) / name / manifest_name);
  });
  return names;
}

JobFolder open_job_folder(const std::string& path) {
  JobFolder job;
  job.path = path;
  if (begins_as(path, manifest_name, manifest_format)) {
    job.application = application_in(path);
  } else {
    add_applications(job);
  }
  if (job.application) {
    for (const fs::path& entry : entries_of(job.application->folder)) {
      if (entry.filename().string().starts_with("events")) job.logs.push_back(entry);
    }
  }
  if (job.exit_status.value_or(0) != 0 && has_file(path, output_name))
    job.logs.push_back(fs::path(path) / output_name);
  return job;
}

std::string run_record_json(const RunRecord& record) {
  Json json = run_format.begin();
  if (record.exit_status) json.set("exit_status", Json::integer(*record.exit_status));
  return format_json(json.set("applications", Json::strings(record.applications)));
}

}  // namespace kryopp::detail::job
