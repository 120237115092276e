#pragma once

#include <string>

namespace kryopp::cli {

/// Deletes this file if a signal such as Ctrl-C ends the program.
void remove_if_interrupted(const std::string& path);

}  // namespace kryopp::cli
