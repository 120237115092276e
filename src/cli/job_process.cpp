#include "cli/job_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <system_error>
#include <utility>

#include "wire/sizes.hpp"

namespace kryopp::cli {
namespace {

constexpr std::size_t kept_output = 4 * detail::mebibyte;
// A driver that Python has started outlives it, and saves its samples then. A daemon may never end.
constexpr std::chrono::seconds longest_wait_for_others(30);
constexpr std::array passed_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2};

volatile std::sig_atomic_t job_id = 0;
volatile std::sig_atomic_t stops_waiting = 0;

// A terminal's signals have no sender, and reach the job by themselves.
void pass_signal(int signal, siginfo_t* info, void* /*context*/) {
  const int saved = errno;
  if (job_id == 0) stops_waiting = 1;
  if (job_id != 0 && info->si_pid != 0) kill(job_id, signal);
  errno = saved;
}

/// Passes signals on while it lives, from when it is told the job's id.
class SignalRelay {
 public:
  SignalRelay() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : passed_signals) sigaddset(&held, signal);
    sigprocmask(SIG_BLOCK, &held, &mask);
    struct sigaction relay{};
    relay.sa_sigaction = pass_signal;
    relay.sa_flags = SA_SIGINFO;
    for (std::size_t i = 0; i < passed_signals.size(); ++i) {
      sigaction(passed_signals.at(i), nullptr, &before_.at(i));
      // One that was ignored, as under nohup, stays so.
      if (before_.at(i).sa_handler != SIG_IGN) sigaction(passed_signals.at(i), &relay, nullptr);
    }
  }
  SignalRelay(const SignalRelay&) = delete;
  SignalRelay& operator=(const SignalRelay&) = delete;
  ~SignalRelay() {
    for (std::size_t i = 0; i < passed_signals.size(); ++i)
      sigaction(passed_signals.at(i), &before_.at(i), nullptr);
    sigprocmask(SIG_SETMASK, &mask, nullptr);
  }

  void begin(pid_t job) const {
    job_id = job;
    sigprocmask(SIG_SETMASK, &mask, nullptr);
  }

  sigset_t mask{};  ///< As it was.

 private:
  std::array<struct sigaction, passed_signals.size()> before_{};
};

/// A pipe from the job to one of this program's own streams.
struct Tap {
  int from = -1;
  int into_pipe = -1;
  int to = -1;
};

Tap tap_for(int stream) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "no pipe");
  return {ends[0], ends[1], stream};
}

bool share_one_file(int left, int right) {
  struct stat one{};
  struct stat other{};
  return fstat(left, &one) == 0 && fstat(right, &other) == 0 && one.st_dev == other.st_dev &&
         one.st_ino == other.st_ino;
}

// A shell needs its terminal. But spark-submit prints a Python job's errors on standard output.
bool taps_standard_output(const std::vector<std::string>& command) {
  const auto is_python = [](const std::string& word) { return word.ends_with(".py"); };
  return isatty(STDOUT_FILENO) == 0 ||
         (command.front().ends_with("submit") && std::ranges::any_of(command, is_python));
}

bool write_all(int stream, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(stream, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {
      pollfd room{stream, POLLOUT, 0};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

// A stream that cannot be written is closed, so the job meets that as it would have by itself.
void pass_output(Tap& tap, std::string& kept) {
  std::array<char, 65536> buffer{};
  const ssize_t count = read(tap.from, buffer.data(), buffer.size());
  if (count < 0 && errno == EINTR) return;
  const std::string_view bytes(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  kept += bytes;
  if (kept.size() > 2 * kept_output) kept.erase(0, kept.size() - kept_output);
  if (bytes.empty() || !write_all(tap.to, bytes)) close(std::exchange(tap.from, -1));
}

JobExit wait_for(pid_t job, std::vector<Tap> taps) {
  constexpr int poll_millis = 200;
  JobExit exit;
  int status = 0;
  std::optional<std::chrono::steady_clock::time_point> ended;
  while (!ended || (!taps.empty() && stops_waiting == 0 &&
                    std::chrono::steady_clock::now() - *ended < longest_wait_for_others)) {
    std::vector<pollfd> ready;
    ready.reserve(taps.size());
    for (const Tap& tap : taps) ready.push_back({tap.from, POLLIN, 0});
    if (!taps.empty()) poll(ready.data(), ready.size(), poll_millis);
    for (std::size_t i = 0; i < taps.size(); ++i) {
      if (ready[i].revents != 0) pass_output(taps[i], exit.output);
    }
    std::erase_if(taps, [](const Tap& tap) { return tap.from < 0; });
    if (!ended && waitpid(job, &status, taps.empty() ? 0 : WNOHANG) == job) {
      job_id = 0;
      ended = std::chrono::steady_clock::now();
    }
  }
  for (const Tap& tap : taps) close(tap.from);
  exit.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  exit.status = exit.signal != 0 ? 128 + exit.signal : WEXITSTATUS(status);
  return exit;
}

// Returns an error number.
int start(const std::vector<std::string>& command, const std::vector<Tap>& taps, bool taps_output,
          const sigset_t& mask, pid_t& job) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, taps.front().into_pipe, STDERR_FILENO);
  if (taps_output) posix_spawn_file_actions_adddup2(&streams, taps.back().into_pipe, STDOUT_FILENO);
  sigset_t ignored_here;
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGXFSZ);
  if (std::signal(SIGPIPE, SIG_IGN) != SIG_IGN) sigaddset(&ignored_here, SIGPIPE);
  posix_spawnattr_t signals;
  posix_spawnattr_init(&signals);
  posix_spawnattr_setsigdefault(&signals, &ignored_here);
  posix_spawnattr_setsigmask(&signals, &mask);
  posix_spawnattr_setflags(&signals, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  std::vector<std::string> words = command;
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const int error = posix_spawnp(&job, arguments.front(), &streams, &signals, arguments.data(), environ);
  posix_spawnattr_destroy(&signals);
  posix_spawn_file_actions_destroy(&streams);
  return error;
}

}  // namespace

JobExit run_job(const std::vector<std::string>& command, const std::function<void()>& on_start) {
  std::vector<Tap> taps{tap_for(STDERR_FILENO)};
  const bool taps_output = taps_standard_output(command);
  // One pipe keeps the order of the two.
  if (taps_output && !share_one_file(STDOUT_FILENO, STDERR_FILENO)) taps.push_back(tap_for(STDOUT_FILENO));
  // If it were ignored, the job's status would be lost.
  std::signal(SIGCHLD, SIG_DFL);
  const SignalRelay relay;
  pid_t job = 0;
  const int error = start(command, taps, taps_output, relay.mask, job);
  for (const Tap& tap : taps) close(tap.into_pipe);
  if (error != 0) return {.status = error == ENOENT ? 127 : 126, .start_error = std::strerror(error)};
  relay.begin(job);
  on_start();
  return wait_for(job, std::move(taps));
}

void exit_like(const JobExit& job) {
  if (job.signal != 0) {
    const rlimit no_core_file{};
    setrlimit(RLIMIT_CORE, &no_core_file);
    std::signal(job.signal, SIG_DFL);
    std::raise(job.signal);
  }
  std::exit(job.status);
}

}  // namespace kryopp::cli
