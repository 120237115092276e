#include "child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <system_error>

namespace bench {

ChildProcess::ChildProcess(std::vector<std::string> command) : program_(command.front()) {
  // Makes writing to a stopped child an error that can be reported.
  std::signal(SIGPIPE, SIG_IGN);

  File child_input;
  File child_output;
  open_pipe(child_input, to_child_);
  open_pipe(from_child_, child_output);

  std::vector<char*> arguments(command.size() + 1, nullptr);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(child_input.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(child_output.get()), STDOUT_FILENO);
  const int error = posix_spawn(&pid_, program_.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + program_);
}

ChildProcess::~ChildProcess() {
  to_child_.reset();
  from_child_.reset();
  waitpid(pid_, nullptr, 0);
}

void ChildProcess::write_line(const std::string& line) {
  if (std::fprintf(to_child_.get(), "%s\n", line.c_str()) < 0 || std::fflush(to_child_.get()) != 0) {
    throw_stopped();
  }
}

std::string ChildProcess::read_line() {
  std::string line;
  while (true) {
    const int byte = std::fgetc(from_child_.get());
    if (byte == EOF) throw_stopped();
    if (byte == '\n') return line;
    line += static_cast<char>(byte);
  }
}

std::string ChildProcess::read(std::size_t size) {
  std::string bytes(size, '\0');
  if (std::fread(bytes.data(), 1, size, from_child_.get()) != size) throw_stopped();
  return bytes;
}

void ChildProcess::open_pipe(File& read_end, File& write_end) {
  std::array<int, 2> ends{};
  // Without O_CLOEXEC a later child would hold this pipe open, and its reader would never see the end.
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe2");
  read_end.reset(fdopen(ends[0], "r"));
  write_end.reset(fdopen(ends[1], "w"));
  if (!read_end || !write_end) throw std::system_error(errno, std::generic_category(), "fdopen");
}

void ChildProcess::throw_stopped() const { throw std::runtime_error(program_ + " stopped early"); }

}  // namespace bench
