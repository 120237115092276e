#pragma once

#include <string>

#include "cli/setup_options.hpp"
#include "files/record_files.hpp"

namespace kryopp::cli {

/// What every command that reads records is told.
struct InputOptions {
  detail::RecordFiles files;
  std::string class_path;
  Limits limits;
  SetupOptions setup;
};

struct ConvertOptions {
  InputOptions input;
  std::string output;
  SetupOptions target;
};

void dump(const InputOptions& options);
void convert(const ConvertOptions& options);

}  // namespace kryopp::cli
