#pragma once

#include <optional>
#include <string>
#include <vector>

#include "files/input_splits.hpp"
#include "source/setup_options.hpp"

namespace kryopp::detail {

/// What every command that reads records is told.
struct InputOptions {
  RecordFiles files;
  SetupContext context;
  SetupOptions setup;
};

InputOptions input_options(const SourceOptions& source, InputFiles files);

/// What the start of the inputs has shown.
struct Findings {
  bool has_kryo = false;
  bool has_java = false;
  std::optional<Error> failure;  ///< Under the given setup. The reader will meet it again.
  std::string notice;            ///< A sentence on the setup that was detected, if one was.
  std::vector<std::string> classes;
  std::vector<std::string> equal_options;  ///< Others that give the same records there.
};

/// The inputs of a command, and the setup of their writer.
struct RecordSource {
  InputOptions options;  ///< With what was detected filled in. Its files must be used, and only once.
  Setups setups;
  Setup setup;
  Findings findings;
};

/// Detects the setup if no option names the writer, and else checks it against the start of the inputs.
RecordSource open_source(InputOptions options);
/// The same, and it warns of the setup that it has detected.
RecordSource open_source_aloud(InputOptions options);
/// Checks a setup that no options have given.
void check_source(RecordFiles& files, const Setup& setup);

}  // namespace kryopp::detail
