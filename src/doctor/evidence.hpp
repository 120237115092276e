#pragma once

#include <optional>
#include <string>
#include <vector>

#include <kryopp/error.hpp>

#include "doctor/diagnosis.hpp"
#include "doctor/failure_tally.hpp"
#include "doctor/trace_parser.hpp"
#include "files/line_reader.hpp"

namespace kryopp::detail::doctor {

class EventReader;

/// What the inputs hold. Each file's kind is told from its content.
class Evidence {
 public:
  explicit Evidence(InputFiles reading) : reading_(std::move(reading)) {}

  /// Files, folders with all that is under them, or `-`.
  void add(const std::vector<std::string>& paths);
  JobSettings read_settings_file(const std::string& path);

  std::vector<Input> inputs;
  Findings findings;  ///< Of the files as such.
  FailureTally failures;
  std::vector<JobSettings> settings_files;
  std::vector<JobSettings> shown_settings;  ///< In logs and scripts, which may have only some of a job's.
  std::vector<Run> runs;
  std::string logged_release;
  std::optional<Complaint> complaint;  ///< The first.

 private:
  void add_paths(const std::vector<std::string>& paths, bool are_named);
  void add_folder(const std::string& path);
  void add_file(const std::string& path, bool is_named);
  void add_log(LineReader& lines, const std::string& name);
  void add_rolled_events(const std::string& name, const std::vector<std::string>& files);
  std::uint64_t read_events(EventReader& events, LineReader& lines, const std::string& name, bool is_last);
  void finish_run(EventReader& events, const std::string& name, std::uint64_t lines);
  void add_damage(const std::string& name, const Error& error, std::uint64_t line);

  InputFiles reading_;
};

}  // namespace kryopp::detail::doctor
