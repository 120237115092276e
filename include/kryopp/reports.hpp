#pragma once

#include <cstddef>
#include <string>

#include <kryopp/files.hpp>
#include <kryopp/source_options.hpp>

// What the commands `profile` and `doctor` give. Link kryopp::reports.
namespace kryopp {

struct Report {
  std::string json;
  std::string text;
  std::string html;  ///< A whole page.
};

struct ReportOptions {
  /// The path of `kryopp-spark.jar`, for advice that names it. If it is empty, the advice has a placeholder.
  std::string add_on = {};
  /// Of the text, in columns.
  std::size_t width = 100;
};

struct ProfileOptions {
  /// For one more what-if.
  KryoOptions target = {};
  bool wants_what_if = true;
  /// Keys are numbered in place of being shown.
  bool hides_keys = false;
  /// Meanwhile the calling thread calls the files' `before_reading` a few times a second.
  std::size_t threads = 1;
};

/// Where the bytes of records go, and what other settings would save. Given the one folder that `kryopp run`
/// has left, it is the report on that job.
Report profile(const SourceOptions& source, InputFiles files, const ProfileOptions& options = {},
               const ReportOptions& report = {});

/// Causes and fixes, from logs, settings files and event logs. Damage within an input is a finding.
Report diagnose(const SourceOptions& source, InputFiles files, const ReportOptions& report = {});

}  // namespace kryopp
