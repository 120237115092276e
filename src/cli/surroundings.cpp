#include "cli/surroundings.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <mutex>
#include <set>
#include <thread>

#include "cli/interruption.hpp"
#include "wire/message.hpp"

namespace kryopp::cli {
namespace {

std::mutex message_mutex;
std::uint64_t bad_lines = 0;

}  // namespace

std::size_t screen_width() {
  constexpr std::size_t narrowest = 60;
  constexpr std::size_t without_terminal = 100;
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return without_terminal;
  return std::max<std::size_t>(size.ws_col, narrowest);
}

void write_text(const std::string& path, std::string_view text, const detail::Readers& readers) {
  detail::FileSink output(path, remove_if_interrupted, readers);
  output.write(bytes_of(text));
  output.commit();
}

void warn(const std::string& message) {
  static std::set<std::string> given;
  const std::lock_guard lock(message_mutex);
  if (given.insert(message).second) std::cerr << "kryopp: warning: " << printable(message) << '\n';
}

void report_bad_line(const Error& error) {
  const std::lock_guard lock(message_mutex);
  ++bad_lines;
  const Error brief(error.kind(), error.problem(), bad_lines == 1 ? error.advice() : "", error.where());
  std::cerr << detail::concat("kryopp: passing over ", brief.what(), '\n');
}

std::uint64_t bad_line_count() { return bad_lines; }

std::size_t thread_count(std::size_t given) {
  return given > 0 ? given : std::thread::hardware_concurrency();
}

detail::SetupContext program_context(std::string class_path) {
  const char* spark_home = std::getenv("SPARK_HOME");
  return {std::move(class_path), {}, spark_home != nullptr ? spark_home : "", warn};
}

RecordSource open_input(InputOptions options) {
  RecordSource source = detail::open_source(std::move(options));
  if (!source.findings.notice.empty()) std::cerr << "kryopp: " << source.findings.notice << '\n';
  return source;
}

}  // namespace kryopp::cli
