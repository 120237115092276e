#pragma once

#include <string>

#include "cli/setup_options.hpp"
#include "files/unit_reader.hpp"
#include "gen/generate.hpp"

namespace kryopp::cli {

/// What every command that reads records is told.
struct InputOptions {
  detail::RecordFiles files;
  std::string class_path;
  Limits limits;
  SetupOptions setup;
};

struct DumpOptions {
  InputOptions input;
  std::uint64_t limit = UINT64_MAX;  ///< Of records.
};

struct ConvertOptions {
  InputOptions input;
  std::string output;
  SetupOptions target;
};

struct GenCommandOptions {
  detail::GenOptions choices;
  std::string class_path;
  SetupOptions setup;
  std::string output = "-";
};

struct SetupCommandOptions {
  std::string class_path;
  SetupOptions setup;
  std::vector<std::string> recorded;  ///< Classes to describe although nothing registered reaches them.
  std::vector<std::string> compared;  ///< The old and the new file of `--diff`.
  std::string output;
  bool as_json = false;
};

struct DoctorOptions {
  std::vector<std::string> inputs;
  std::string class_path;
  SetupOptions setup;
  std::optional<std::uint64_t> partition_bytes;
  std::string page;
  bool as_json = false;
};

/// Returns whether no finding is an error.
bool doctor(const DoctorOptions& options);
void show_setup(const SetupCommandOptions& options);
/// Returns whether the old setup's bytes will still read.
bool diff_setups(const SetupCommandOptions& options);
void dump(const DumpOptions& options);
void convert(const ConvertOptions& options);
void gen(const GenCommandOptions& options);

}  // namespace kryopp::cli
