#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/files.hpp>
#include <kryopp/setup.hpp>

#include "doctor/comparison.hpp"
#include "doctor/finding.hpp"
#include "doctor/run.hpp"
#include "doctor/wording.hpp"

namespace kryopp::detail::doctor {

struct Request {
  std::vector<std::string> inputs = {};  ///< Files and folders of any kind, or `-`.
  std::vector<std::string> properties_files = {};
  std::vector<std::string> settings = {};  ///< `KEY=VALUE`
  std::string release = {};                ///< Of Spark, in place of what the inputs say.
  std::string class_path = {};
  std::string add_on = "/path/to/kryopp-spark.jar";  ///< As fixes name it.
  std::uint64_t partition_bytes = 128 * mebibyte;
  InputFiles reading = {};  ///< As for `open_unpacked`.

  /// The options describe a Kryo that is not made from Spark's release and settings alone.
  bool names_own_setup = false;
  /// Builds the setup that the options describe. Unless they name their own, it is that of this release
  /// of Spark, with these settings, which are sound.
  std::function<Setup(const std::string& release, const std::vector<std::string>& settings)> make_setup = {};
};

struct Input {
  std::string file;
  std::string_view kind;  ///< `log`, `settings file`, `event log`, or `binary file`, which is not read.
  std::uint64_t lines = 0;
};

struct Diagnosis {
  std::vector<Input> inputs;
  Findings findings;  ///< The gravest first.
  std::vector<Run> runs;
  std::vector<StagePair> comparison;  ///< Of the runs, if there are two of one job.

  Diagnosis() = default;
  Diagnosis(Diagnosis&&) = default;  // Never copied, as the pairs point into the runs.

  std::size_t count(Severity severity) const;
};

/// Throws only if an input cannot be opened or an option is wrong. Damage within an input is a finding.
Diagnosis diagnose(const Request& request);

}  // namespace kryopp::detail::doctor
