#include "doctor/evidence.hpp"

#include <algorithm>
#include <filesystem>

#include <kryopp/error.hpp>

#include "analysis/figures.hpp"
#include "doctor/event_reader.hpp"
#include "doctor/log_reader.hpp"
#include "doctor/settings_file.hpp"
#include "files/event_log.hpp"
#include "files/file_source.hpp"
#include "files/folders.hpp"
#include "files/unpacked_file.hpp"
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

bool is_rolled_event_log(const std::vector<fs::path>& entries) {
  return std::ranges::any_of(entries, [](const fs::path& entry) {
    const std::string name = entry.filename();
    const std::size_t number_end = name.find_first_not_of("0123456789", 7);
    return name.starts_with("events_") && number_end > 7 && number_end != std::string::npos &&
           name[number_end] == '_';
  });
}

}  // namespace

void Evidence::add(const std::string& path) {
  const std::size_t before = inputs.size();
  is_folder(path) ? add_folder(path) : add_file(path, true);
  if (inputs.size() == before) fail_in(path, ErrorKind::io, "this folder has no files", "Check its path.");
}

void Evidence::add_folder(const std::string& path) {
  const std::vector<fs::path> entries = entries_of(path);
  if (is_rolled_event_log(entries)) return add_rolled_events(path);
  for (const fs::path& entry : entries) {
    std::error_code ignored;

    // A link to a folder could lead in a circle, and a pipe could wait for ever.
    if (fs::is_directory(fs::symlink_status(entry, ignored))) add_folder(entry);
    if (fs::is_regular_file(entry, ignored)) add_file(entry, false);
  }
}

void Evidence::add_file(const std::string& path, bool is_named) {
  const std::string name = name_of_file(path);
  LineReader lines(open_unpacked(path, unpacked_bytes_));
  if (looks_like_events(lines.head())) {
    EventReader events;
    finish_run(events, name, read_events(events, lines, name, true));
  } else if (looks_binary(lines.head())) {
    inputs.push_back({name, "binary file"});
    if (!is_named) return;
    findings.push_back(
        {.rule = "input.not-text",
         .severity = Severity::error,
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
  LineReader lines(open_unpacked(path, unpacked_bytes_));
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
  if (!traces.release().empty()) logged_release = traces.release();
  inputs.push_back({name, is_script ? "script" : "log", lines.number()});
}

void Evidence::add_rolled_events(const std::string& folder) {
  EventReader events;
  std::uint64_t count = 0;
  const std::vector<std::string> files = event_log_files(folder);
  for (const std::string& file : files) {
    LineReader lines(open_unpacked(file, unpacked_bytes_));
    count += read_events(events, lines, file, &file == &files.back());
  }
  finish_run(events, folder, count);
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
