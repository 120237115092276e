#include "doctor/evidence.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <ranges>

#include <kryopp/error.hpp>

#include "doctor/event_reader.hpp"
#include "doctor/log_reader.hpp"
#include "doctor/pattern.hpp"
#include "doctor/settings_file.hpp"
#include "files/event_log.hpp"
#include "files/file_source.hpp"
#include "files/folders.hpp"
#include "files/unpacked_file.hpp"
#include "report/figures.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::doctor {
namespace {

namespace fs = std::filesystem;

// A log may have a few stray bytes, or a run of zeros where it was truncated while open.
bool looks_binary(std::string_view head) {
  const auto is_control = [](char c) { return c > 0 && c < '\a'; };
  return head.starts_with("PK\3\4") ||
         (static_cast<std::size_t>(std::ranges::count_if(head, is_control)) > head.size() / 100 + 4 &&
          !TraceParser::is_telling(head));
}

// What the files of one rolled event log have in common, or nothing. Spark's are `events_N_APP`. Databricks
// has `eventlog-DATE--TIME.gz`, and the newest part in `eventlog`.
std::optional<std::string> rolled_log_of(const fs::path& file) {
  static const Pattern part(R"(^events_\d+_([^.]+)|^eventlog()(?:-\d{4}-\d\d-\d\d--[\d-]+(?:\.gz)?)?$)");
  const auto found = part.groups(file.filename().string());
  return found ? std::optional(concat(file.parent_path().string(), '/', found->front())) : std::nullopt;
}

bool is_earlier_part(const fs::path& left, const fs::path& right) {
  if (left.filename() == "eventlog" || right.filename() == "eventlog") return left.filename() != "eventlog";
  return precedes_by_number(left.filename().string(), right.filename().string());
}

bool is_named_like_events(const fs::path& file) {
  static const Pattern name(R"(^(?:event[lL]og|application_\d|app-\d|local-\d|spark-[0-9a-f]{32}))");
  return name.is_in(file.filename().string());
}

}  // namespace

void Evidence::add(const std::vector<std::string>& paths) {
  const std::size_t before = inputs.size();
  add_paths(paths, true);
  const auto has_lines = [](const Input& input) { return input.lines > 0; };
  const auto is_about_input = [](const Finding& finding) { return finding.rule.starts_with("input."); };
  if (paths.empty() || std::ranges::any_of(inputs | std::views::drop(before), has_lines) ||
      std::ranges::any_of(findings, is_about_input))
    return;
  findings.push_back(
      {.rule = "input.empty",
       .severity = Severity::warning,
       .message = "There was no line of text to read, so nothing was examined.",
       .fix = "Check the path. Spark logs to standard error, which a pipe takes only after 2>&1.",
       .place = {name_of_file(paths.front())}});
}

void Evidence::add_paths(const std::vector<std::string>& paths, bool are_named) {
  std::map<std::string, std::vector<std::string>> rolled_logs;
  for (const std::string& path : paths) {
    if (const auto log = is_folder(path) ? std::nullopt : rolled_log_of(path))
      rolled_logs[*log].push_back(path);
  }
  for (const std::string& path : paths) {
    if (is_folder(path)) {
      const std::size_t before = inputs.size();
      add_folder(path);
      if (are_named && inputs.size() == before)
        fail_in(path, ErrorKind::io, "this folder has no files", "Check its path.");
    } else if (const auto log = rolled_log_of(path); !log || rolled_logs[*log].size() == 1) {
      add_file(path, are_named);
    } else if (std::vector<std::string> parts = std::exchange(rolled_logs[*log], {}); !parts.empty()) {
      std::ranges::sort(parts, is_earlier_part);
      parts.erase(std::ranges::unique(parts).begin(), parts.end());
      add_rolled_events(parts.back(), parts);
    }
  }
}

void Evidence::add_folder(const std::string& path) {
  std::vector<std::string> paths;
  for (const fs::path& entry : entries_of(path)) {
    if (entry.filename().string().starts_with("events_") && rolled_log_of(entry))
      return add_rolled_events(path, event_log_files(path));
    // A link to a folder could lead in a circle, and a pipe could wait for ever.
    std::error_code ignored;
    if (fs::is_directory(fs::symlink_status(entry, ignored)) || fs::is_regular_file(entry, ignored))
      paths.push_back(entry);
  }
  add_paths(paths, false);
}

void Evidence::add_file(const std::string& path, bool is_named) {
  const std::string name = name_of_file(path);
  const std::unique_ptr<Source> bytes = open_unpacked(path, reading_);
  LineReader lines(*bytes);
  if (looks_like_events(lines.head())) {
    EventReader events;
    finish_run(events, name, read_events(events, lines, name, true));
  } else if (looks_binary(lines.head())) {
    inputs.push_back({name, "binary file"});
    if (!is_named && !is_named_like_events(path)) return;
    findings.push_back(
        {.rule = "input.not-text",
         .severity = is_named ? Severity::error : Severity::warning,
         .message = "This is not a log, a settings file or an event log.",
         .fix = "Unpack an archive first. A jar goes in --classpath, and data in kryopp dump or profile.",
         .place = {name}});
  } else if (looks_like_settings(lines.head())) {
    settings_files.push_back(read_settings(lines, name, findings));
    inputs.push_back({name, "settings file", lines.number()});
  } else {
    add_log(lines, name);
  }
}

JobSettings Evidence::read_settings_file(const std::string& path) {
  const std::unique_ptr<Source> bytes = open_unpacked(path, reading_);
  LineReader lines(*bytes);
  JobSettings settings = read_settings(lines, name_of_file(path), findings);
  inputs.push_back({name_of_file(path), "settings file", lines.number()});
  return settings;
}

void Evidence::add_log(LineReader& lines, const std::string& name) {
  if (JobSettings shown = settings_shown_in(lines.head(), name); !shown.entries().empty())
    shown_settings.push_back(std::move(shown));
  const bool is_script = lines.head().starts_with("#!");
  TraceParser traces(name, [this](const Trace& trace) { failures.add(trace); });
  try {
    read_log(lines, traces);
  } catch (const Error& error) {
    add_damage(name, error, lines.number());
  }
  traces.finish();
  if (!complaint && !is_script) complaint = traces.complaint();
  if (!traces.release().empty()) logged_release = traces.release();
  inputs.push_back({name, is_script ? "script" : "log", lines.number()});
}

void Evidence::add_rolled_events(const std::string& name, const std::vector<std::string>& files) {
  EventReader events;
  std::uint64_t count = 0;
  for (const std::string& file : files) {
    const std::unique_ptr<Source> bytes = open_unpacked(file, reading_);
    LineReader lines(*bytes);
    count += read_events(events, lines, file, &file == &files.back());
  }
  finish_run(events, name, count);
}

std::uint64_t Evidence::read_events(EventReader& events, LineReader& lines, const std::string& name,
                                    bool is_last) {
  TraceParser traces(name, [this](const Trace& trace) { failures.add(trace); });
  try {
    events.read(lines, traces, name);
  } catch (const Error& error) {
    // That is how the log of a running job ends, and the report says so.
    if (!is_last || error.kind() != ErrorKind::truncated) add_damage(name, error, lines.number());
  }
  if (!complaint) complaint = traces.complaint();
  return lines.number();
}

void Evidence::finish_run(EventReader& events, const std::string& name, std::uint64_t lines) {
  if (events.damaged_lines() > 0) {
    findings.push_back(
        {.rule = "input.damaged",
         .severity = Severity::warning,
         .message = concat("The figures leave out ", count_text(events.damaged_lines(), "line", "lines"),
                           " that could not be read as events."),
         .fix = "Copy the event log again, as binary.",
         .place = {name}});
  }
  runs.push_back(events.take_run());
  runs.back().file = name;
  if (!runs.back().has_settings) {
    findings.push_back({.rule = "input.incomplete",
                        .severity = Severity::warning,
                        .message =
                            "This event log lacks the event that has the job's settings, so nothing that "
                            "depends on them was checked.",
                        .fix = "Give the whole log, as Spark wrote it. For a rolled one, give its folder.",
                        .place = {name}});
  }
  inputs.push_back({name, "event log", lines});
}

void Evidence::add_damage(const std::string& name, const Error& error, std::uint64_t line) {
  findings.push_back({.rule = "input.damaged",
                      .severity = error.kind() == ErrorKind::truncated ? Severity::warning : Severity::error,
                      .message = concat("Only ", count_text(line, "line", "lines"),
                                        " could be read: ", error.problem(), '.'),
                      .fix = error.advice().empty() ? "Copy the file again." : error.advice(),
                      .place = {name}});
}

}  // namespace kryopp::detail::doctor
