#pragma once

#include <string>
#include <utility>
#include <vector>

namespace kryopp::detail {

/// The files of an event log, in order: a file itself, or those of a rolled log's folder from its last
/// compacted one on. Read each with `open_unpacked`.
std::vector<std::string> event_log_files(const std::string& path);

/// What an event log says of its job.
struct LoggedJob {
  std::string file;     ///< The name, for messages, of the file that says it.
  std::string release;  ///< Such as "4.1.2" or "3.5.1-amzn-0".
  std::string scala;    ///< Such as "version 2.13.17". Empty if the log does not say.
  std::string java;     ///< Such as "1.8.0_292 (Oracle Corporation)". Empty if the log does not say.
  std::string databricks_runtime;  ///< Empty unless the job ran on Databricks.
  std::vector<std::pair<std::string, std::string>> settings;
};

/// Reads a log only as far as its settings.
LoggedJob read_logged_job(const std::string& path);

}  // namespace kryopp::detail
