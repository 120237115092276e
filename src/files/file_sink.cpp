#include "files/file_sink.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>
#include <utility>

#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// These may lead to a regular file, such as a log, that must not be replaced.
bool names_an_open_file(std::string_view path) {
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
}

}  // namespace

FileSink::FileSink(std::string path, void (*announce)(const std::string&)) : path_(std::move(path)) {
  struct stat existing{};
  const bool exists = stat(path_.c_str(), &existing) == 0;
  if (path_ == "-") {
    descriptor_ = dup(STDOUT_FILENO);
  } else if (exists && (!S_ISREG(existing.st_mode) || names_an_open_file(path_))) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  } else {
    if (exists) path_ = std::filesystem::canonical(path_);
    // Hidden, so that whatever reads the folder's part-* files does not take it for one.
    temporary_path_ =
        std::filesystem::path(path_).replace_filename(concat(".kryopp-", std::random_device()()));
    if (announce != nullptr) announce(temporary_path_);
    descriptor_ =
        open(temporary_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    if (exists && descriptor_ >= 0) fchmod(descriptor_, existing.st_mode & 0777);
  }
  if (descriptor_ < 0) fail();
}

FileSink::~FileSink() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_path_.empty()) unlink(temporary_path_.c_str());
}

void FileSink::write(Bytes bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail();
    if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
}

bool FileSink::is_terminal() const { return isatty(descriptor_) == 1; }

void FileSink::commit() {
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (!temporary_path_.empty() && std::rename(temporary_path_.c_str(), path_.c_str()) != 0) fail();
  temporary_path_.clear();
}

void FileSink::fail() const {
  throw Error(ErrorKind::io,
              concat("cannot write ", path_ == "-" ? "standard output" : path_, ": ",
                     std::generic_category().message(errno)),
              "Check that its folder exists, may be written to, and has room.");
}

}  // namespace kryopp::detail
