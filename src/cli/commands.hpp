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
  bool as_hex = false;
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

struct ProfileOptions {
  InputOptions input;
  SetupOptions target;
  std::vector<std::string> baseline;
  bool as_json = false;
  std::string page;
  std::string registrator;  ///< Its language.
  std::optional<std::size_t> top;
  std::optional<bool> what_if;
  std::uint64_t sample_bytes = std::uint64_t{64} << 20;
  std::size_t threads = 0;
};

struct CheckOptions {
  InputOptions input;
  std::string file;
  std::vector<std::string> sizes;
  bool requires_registration = false;
  std::string baseline;
  std::optional<std::string> most_growth;
  std::optional<std::string> most_total_growth;
  std::size_t threads = 0;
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
  std::uint64_t unpacked_bytes = detail::default_unpacked_bytes;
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
void profile(const ProfileOptions& options);
/// Returns whether every budget is kept.
bool check(const CheckOptions& options);

}  // namespace kryopp::cli
