#include "cli/progress_line.hpp"

#include <unistd.h>

#include <iostream>

#include "cli/surroundings.hpp"
#include "report/figures.hpp"
#include "wire/message.hpp"

namespace kryopp::cli {
namespace {

constexpr const char* wipe_line = "\r\033[K";

}  // namespace

ProgressLine::ProgressLine(std::size_t threads) {
  work_.threads = thread_count(threads);
  if (isatty(STDERR_FILENO) == 0) return;
  work_.show_progress = [this](const detail::Progress& progress) {
    is_shown_ = true;
    std::cerr << detail::concat(
        wipe_line, progress.phase, ": ", detail::size_text(progress.bytes),
        progress.jobs > 1 ? detail::concat(", ", progress.jobs_done, " of ", progress.jobs, " parts") : "");
  };
}

ProgressLine::~ProgressLine() {
  if (is_shown_) std::cerr << wipe_line;
}

}  // namespace kryopp::cli
