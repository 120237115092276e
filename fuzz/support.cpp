#include "support.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "compression/lookahead.hpp"
#include "wire/message.hpp"

namespace kryopp::fuzz {

void fault(std::string_view broken_promise, std::string_view detail) {
  std::fputs(detail::concat("fault: ", broken_promise, '\n', detail, '\n').c_str(), stderr);
  std::abort();
}

void require_same(std::string_view first, std::string_view second, std::string_view what) {
  if (first == second) return;
  static constexpr std::size_t context = 200;
  const auto common = static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
  const auto around = [common](std::string_view text) {
    return printable(text.substr(common - std::min(common, context), 2 * context));
  };
  fault(detail::concat(what, " must be the same"), around(first) + '\n' + around(second));
}

bool succeeds(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const Error& error) {
    if (error.problem().empty()) fault("an error must say what is wrong", error.what());
    require_same(error.what(), printable(error.what()), "a message and its printable form");
    return false;
  }
}

void must(std::string_view what, const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    fault(detail::concat(what, " must succeed"), error.what());
  }
}

std::uint8_t take_byte(Bytes& input) {
  std::uint8_t byte = 0;
  detail::hand_over(input, {&byte, 1});
  return byte;
}

std::size_t SteppedSource::read(std::span<std::uint8_t> into) {
  return detail::hand_over(unread_, into.first(std::min(into.size(), step_)));
}

std::filesystem::path test_data() { return KRYOPP_TEST_DATA; }

const std::filesystem::path& scratch_folder() {
  static const struct Scratch {
    Scratch() { create_directory(path); }
    ~Scratch() { remove_all(path); }

    std::filesystem::path path =
        std::filesystem::temp_directory_path() / detail::concat("kryopp-fuzz-", getpid());
  } scratch;
  return scratch.path;
}

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
  std::ranges::sort(files);
  return files;
}

std::string read_file(const std::filesystem::path& file) {
  std::string content(file_size(file), '\0');
  std::ifstream(file, std::ios::binary).read(content.data(), std::ssize(content));
  return content;
}

void write_file(const std::filesystem::path& file, Bytes content) {
  std::ofstream stream(file, std::ios::binary);
  StreamSink(stream).write(content);
}

}  // namespace kryopp::fuzz
