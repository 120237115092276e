#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

namespace kryopp::cli {

/// For the scripts in completion/: what the last of these arguments may become, one a line. If there is
/// nothing, the shell offers files.
std::string completions(const CLI::App& app, const std::vector<std::string>& arguments);

}  // namespace kryopp::cli
