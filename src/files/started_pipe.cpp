#include "files/started_pipe.hpp"

#include <algorithm>

#include "files/file_source.hpp"

namespace kryopp::detail {

StartedPipe::StartedPipe(const InputSplit& pipe, std::size_t most)
    : path(pipe.paths.front()), rest(pipe.source ? pipe.source : std::make_shared<FileSource>(path)) {
  // A live stream must not be held back until it has filled a sample.
  constexpr std::chrono::milliseconds patience(250);
  std::chrono::steady_clock::time_point deadline;
  const auto time_left = [&deadline] {
    const auto left = deadline - std::chrono::steady_clock::now();
    return std::max(std::chrono::milliseconds(), std::chrono::ceil<std::chrono::milliseconds>(left));
  };
  const auto has_more_in_time = [&, file = dynamic_cast<const FileSource*>(rest.get())] {
    return file != nullptr ? file->is_ready(time_left()) : time_left().count() > 0;
  };
  start.resize(most);
  std::size_t size = 0;
  while (size < most && !has_ended && (size == 0 || has_more_in_time())) {
    const std::size_t count = rest->read(std::span(start).subspan(size));
    if (size == 0) deadline = std::chrono::steady_clock::now() + patience;
    size += count;
    has_ended = count == 0;
  }
  start.resize(size);
}

}  // namespace kryopp::detail
