#include "files/event_log.hpp"

#include <simdjson.h>

#include "files/file_source.hpp"
#include "files/folders.hpp"
#include "files/line_reader.hpp"
#include "files/unpacked_file.hpp"
#include "spark/releases.hpp"
#include "wire/message.hpp"
#include "wire/sizes.hpp"
#include "wire/text.hpp"

namespace kryopp::detail {
namespace {

constexpr const char* give_the_log =
    "Give the job's file or eventlog_v2_* folder from spark.eventLog.dir. Unzip one from the history server.";

void read_environment(simdjson::dom::element event, LoggedJob& job) {
  if (std::string_view scala; event["JVM Information"]["Scala Version"].get(scala) == simdjson::SUCCESS)
    job.scala = scala;
  if (std::string_view java; event["JVM Information"]["Java Version"].get(java) == simdjson::SUCCESS)
    job.java = java;
  for (const auto [key, value] : simdjson::dom::object(event["Spark Properties"])) {
    job.settings.emplace_back(key, std::string_view(value));
    if (key == databricks_runtime_key) job.databricks_runtime = job.settings.back().second;
  }
}

// Spark logs its release and then its settings before any job.
LoggedJob job_in(LineReader& lines, const std::string& name) {
  constexpr std::size_t longest = 8 * mebibyte;
  simdjson::dom::parser json;
  LoggedJob job;
  job.file = name;
  while (const std::optional<std::string_view> line = lines.next(longest)) {
    lines.rethrow_failure();
    if (lines.is_within_line())
      throw Error(ErrorKind::limit, concat("a line has over ", longest, " bytes"), give_the_log);
    const auto is = [&line](std::string_view type) {
      return line->find(concat('"', type, '"')) != std::string_view::npos;
    };
    if (trimmed(*line).empty()) continue;
    if (job.release.empty()) {
      if (is("DBCEventLoggingListenerMetadata"))
        job.databricks_runtime = "unknown";
      else if (!is("SparkListenerLogStart"))
        throw Error(ErrorKind::damaged, "this is not the start of a Spark event log", give_the_log);
      job.release = std::string_view(json.parse(line->data(), line->size())["Spark Version"]);
    } else if (is("SparkListenerEnvironmentUpdate")) {
      read_environment(json.parse(line->data(), line->size()), job);
      return job;
    }
  }
  throw Error(ErrorKind::truncated, "the event log ends before the job's settings",
              "If the job has only just begun, try again. Else give --spark and --conf.");
}

}  // namespace

std::vector<std::string> event_log_files(const std::string& path) {
  if (!is_folder(path)) return {path};
  std::vector<std::string> files;
  for (const std::filesystem::path& entry : entries_of(path)) {
    const std::string name = entry.filename();
    if (!name.starts_with("events_")) continue;
    // It replaces those up to its own number, which may not have been deleted yet.
    if (name.ends_with(".compact")) files.clear();
    files.push_back(entry);
  }
  if (files.empty()) fail_in(path, ErrorKind::io, "this folder has no events_* files", give_the_log);
  return files;
}

LoggedJob read_logged_job(const std::string& path) {
  const std::string first = event_log_files(path).front(), name = name_of_file(first);
  const std::unique_ptr<Source> file = open_unpacked(first);
  LineReader lines(*file, LoneReturn::ends_line);
  try {
    return job_in(lines, name);
  } catch (const simdjson::simdjson_error& error) {
    fail_in(name, ErrorKind::damaged,
            concat("line ", lines.number(), " is not an event as Spark writes it: ", error.what()),
            give_the_log);
  } catch (const Error& error) {
    // A real log's settings come long before any limit.
    fail_in(name, error.kind(), error.problem(),
            error.kind() == ErrorKind::limit ? give_the_log : error.advice());
  }
}

}  // namespace kryopp::detail
