#include "files/folders.hpp"

#include <algorithm>

#include "wire/message.hpp"

namespace kryopp::detail {

namespace fs = std::filesystem;

bool precedes_by_number(std::string_view left, std::string_view right) {
  const auto digits_of = [](std::string_view text) {
    return std::min(text.find_first_not_of("0123456789"), text.size());
  };
  while (!left.empty() && !right.empty()) {
    const std::size_t left_digits = digits_of(left), right_digits = digits_of(right);
    if (left_digits > 0 && right_digits > 0 && left_digits != right_digits) return left_digits < right_digits;
    const std::size_t size = std::max<std::size_t>(std::min(left_digits, right_digits), 1);
    if (const int order = left.compare(0, size, right, 0, size); order != 0) return order < 0;
    left.remove_prefix(size);
    right.remove_prefix(size);
  }
  return !right.empty();
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
    const std::string name = entry.path().filename();
    if (name.front() != '_' && name.front() != '.') entries.push_back(folder / name);
  }
  if (error) fail_in(folder, ErrorKind::io, "cannot list it: " + error.message(), "Check its permissions.");
  std::ranges::sort(entries, precedes_by_number,
                    [](const fs::path& path) -> std::string_view { return path.native(); });
  return entries;
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

}  // namespace kryopp::detail
