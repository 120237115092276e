#include "worker/descriptor.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "wire/message.hpp"

namespace kryopp::detail::worker {
namespace {

[[noreturn]] void fail_with_errno(const char* action, const std::string& name, const char* advice) {
  const std::string reason = std::generic_category().message(errno);
  throw Error(ErrorKind::io, concat("cannot ", action, ' ', name, ": ", reason), advice);
}

}  // namespace

Descriptor::Descriptor(int number, std::string name, const char* advice)
    : number_(number), name_(std::move(name)), advice_(advice) {}

Descriptor::~Descriptor() { close(number_); }

Descriptor Descriptor::temporary(const std::string& folder) {
  const char* advice = "Give spark.local.dir more room, or raise spark.kryopp.worker.memory.";
  std::string name = concat("a spill file in ", folder);
  std::string path = folder + "/kryopp-spill-XXXXXX";
  const int number = mkostemp(path.data(), O_CLOEXEC);
  if (number < 0) fail_with_errno("make", name, advice);
  unlink(path.c_str());
  return {number, std::move(name), advice};
}

std::size_t Descriptor::read(std::span<std::uint8_t> into) {
  for (;;) {
    const ssize_t count = ::read(number_, into.data(), into.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR) fail("read");
  }
}

void Descriptor::write(Bytes bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(number_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail("write");
    if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
}

void Descriptor::rewind() {
  if (lseek(number_, 0, SEEK_SET) < 0) fail("rewind");
}

void Descriptor::fail(const char* action) const { fail_with_errno(action, name_, advice_); }

}  // namespace kryopp::detail::worker
