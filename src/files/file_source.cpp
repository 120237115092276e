#include "files/file_source.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include <kryopp/error.hpp>

namespace kryopp::detail {
namespace {

[[noreturn]] void fail(const std::string& action) {
  throw Error(ErrorKind::io, "cannot " + action + " it: " + std::generic_category().message(errno),
              "Check its path and permissions.");
}

}  // namespace

FileSource::FileSource(const std::string& path, std::function<void()> before_waiting)
    : descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)),
      before_waiting_(std::move(before_waiting)) {
  if (descriptor_ < 0) fail("open");
}

FileSource::~FileSource() { close(descriptor_); }

std::size_t FileSource::read_file(void* into, std::size_t size) const {
  pollfd request{descriptor_, POLLIN, 0};
  if (before_waiting_ && poll(&request, 1, 0) == 0) before_waiting_();
  while (true) {
    const ssize_t count = ::read(descriptor_, into, size);
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR) fail("read");
  }
}

std::string_view FileSource::peek(std::size_t count) {
  std::array<char, 512> piece{};
  for (std::size_t size = 1; size > 0 && peeked_.size() < count;) {
    size = read_file(piece.data(), piece.size());
    peeked_.append(piece.data(), size);
  }
  return peeked_;
}

std::size_t FileSource::read(std::span<std::uint8_t> into) {
  if (peeked_.empty()) return read_file(into.data(), into.size());
  const std::size_t count = std::min(into.size(), peeked_.size());
  std::copy_n(peeked_.begin(), count, into.begin());
  peeked_.erase(0, count);
  return count;
}

}  // namespace kryopp::detail
