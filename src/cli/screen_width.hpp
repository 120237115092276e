#pragma once

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>

namespace kryopp::cli {

/// The columns that a report on standard output may fill.
inline std::size_t screen_width() {
  constexpr std::size_t narrowest = 60;
  constexpr std::size_t without_terminal = 100;
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return without_terminal;
  return std::max<std::size_t>(size.ws_col, narrowest);
}

}  // namespace kryopp::cli
