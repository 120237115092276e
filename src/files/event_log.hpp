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
  std::string release;  ///< Such as "4.1.2".
  std::vector<std::pair<std::string, std::string>> settings;
};

/// Reads a log only as far as its settings.
LoggedJob read_logged_job(const std::string& path);

}  // namespace kryopp::detail
