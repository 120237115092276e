#include "profile/spool.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "files/stored_bytes.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

// std::tmpfile takes no notice of TMPDIR. Null on failure, with errno set.
std::FILE* open_nameless_file() {
  std::error_code error;
  std::string path = std::filesystem::temp_directory_path(error) / "kryopp-XXXXXX";
  errno = error.value();
  const int descriptor = error ? -1 : mkstemp(path.data());
  if (descriptor < 0) return nullptr;
  unlink(path.c_str());
  return fdopen(descriptor, "w");
}

}  // namespace

void Spool::replace_pipes(std::vector<InputSplit>& splits) {
  for (InputSplit& split : splits) {
    if (split.stored_size) continue;
    const auto require = [&split](bool has_worked) {
      if (has_worked) return;
      fail_in(split.name, ErrorKind::io,
              "cannot keep a temporary copy: " + std::generic_category().message(errno),
              "The what-if reads its input twice. Set TMPDIR to a folder with room for it, name a file, or "
              "give --no-what-if.");
    };
    std::FILE* copy = files_.emplace_back(open_nameless_file()).get();
    require(copy != nullptr);
    StoredBytes pipe(split);
    std::vector<std::uint8_t> buffer(std::size_t{1} << 16);
    std::uint64_t copied = 0;
    while (const std::size_t size = pipe.read(buffer)) {
      require(std::fwrite(buffer.data(), 1, size, copy) == size);
      copied += size;
    }
    require(std::fflush(copy) == 0);
    split.stored_size = copied;
    split.pipe.reset();
    split.source.reset();
    split.paths = {concat("/dev/fd/", fileno(copy))};
  }
}

}  // namespace kryopp::detail
