#include "files/stored_bytes.hpp"

#include <algorithm>

#include "compression/lookahead.hpp"
#include "files/started_pipe.hpp"

namespace kryopp::detail {

std::size_t StoredBytes::read(std::span<std::uint8_t> into) {
  if (split_.partition)
    into = into.first(std::min<std::uint64_t>(into.size(), *split_.stored_size - position_));
  if (into.empty()) return 0;
  if (files_ != nullptr && files_->before_reading) files_->before_reading();
  const std::size_t count = split_.pipe     ? read_started_pipe(into)
                            : split_.source ? split_.source->read(into)
                                            : read_files(into);
  position_ += count;
  return count;
}

std::size_t StoredBytes::read_started_pipe(std::span<std::uint8_t> into) {
  StartedPipe& pipe = *split_.pipe;
  if (position_ >= pipe.start.size())
    return pipe.has_ended || split_.paths.empty() ? 0 : read_from(*pipe.rest, into);
  Bytes unread = Bytes(pipe.start).subspan(position_);
  return hand_over(unread, into);
}

std::size_t StoredBytes::read_files(std::span<std::uint8_t> into) {
  while (file_ || opened_ < split_.paths.size()) {
    if (!file_) {
      file_.emplace(split_.paths[opened_++]);
      if (split_.stored_size) file_->seek(split_.offset);
    }
    if (const std::size_t count = read_from(*file_, into); count > 0) return count;
    file_.reset();
  }
  return 0;
}

std::size_t StoredBytes::read_from(Source& source, std::span<std::uint8_t> into) {
  if (files_ != nullptr && files_->before_waiting && !split_.stored_size) {
    const auto* file = dynamic_cast<const FileSource*>(&source);
    if (file != nullptr && !file->is_ready()) files_->before_waiting();
  }
  return source.read(into);
}

}  // namespace kryopp::detail
