#include "cli/interruption.hpp"

#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>

namespace kryopp::cli {
namespace {

std::array<char, PATH_MAX + 1> doomed_path{};

void remove_and_end(int signal) {
  unlink(doomed_path.data());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void remove_if_interrupted(const std::string& path) {
  doomed_path[path.copy(doomed_path.data(), PATH_MAX)] = '\0';
  for (const int signal :
       {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGPIPE, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2, SIGABRT}) {
    // One that was ignored, as under nohup, stays so.
    if (std::signal(signal, remove_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace kryopp::cli
