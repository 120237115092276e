#pragma once

#include <functional>
#include <string>
#include <vector>

namespace kryopp::cli {

struct JobExit {
  int status = 0;                ///< As a shell gives it.
  int signal = 0;                ///< That ended it, if one did.
  std::string output = {};       ///< The end of what it printed, as far as that passed through this program.
  std::string start_error = {};  ///< Why it could not be started.
};

/// Runs a command with this program's input, output and environment, and passes on the signals that this
/// program gets. `on_start` is called if the command has started.
JobExit run_job(const std::vector<std::string>& command, const std::function<void()>& on_start);

/// Ends this program in the way that the job ended, so that a shell's loop stops at Ctrl-C.
[[noreturn]] void exit_like(const JobExit& job);

}  // namespace kryopp::cli
