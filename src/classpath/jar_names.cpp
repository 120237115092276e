#include "classpath/jar_names.hpp"

#include <cstring>
#include <fstream>

#include <kryopp/detail/wire/numbers.hpp>

namespace kryopp::detail {
namespace {

std::optional<std::string> last_bytes(std::ifstream& file, std::size_t count) {
  if (!file.seekg(-static_cast<std::streamoff>(count), std::ios::end)) return std::nullopt;
  std::string bytes(count, '\0');
  if (!file.read(bytes.data(), static_cast<std::streamsize>(count))) return std::nullopt;
  return bytes;
}

}  // namespace

// A zip file without a comment ends with a record that has the size of the directory before it.
JarNames::JarNames(const std::filesystem::path& jar) {
  constexpr std::size_t end_size = 22;
  constexpr std::size_t size_offset = 12;
  constexpr std::size_t zip64_records = 76;
  std::ifstream file(jar, std::ios::binary);
  const std::optional<std::string> end = last_bytes(file, end_size);
  if (!end || !end->starts_with("PK\5\6")) return;
  directory_ = last_bytes(file, load<std::uint32_t>(end->data() + size_offset) + zip64_records + end_size);
}

bool JarNames::may_have(std::string_view member) {
  if (!directory_) return true;
  const std::string_view folder = member.substr(0, member.rfind('/'));
  if (lacked_.contains(folder)) return false;
  // Past this many searches, libzip's index is quicker.
  constexpr std::size_t most_searches = 32;
  if (lacked_.size() == most_searches ||
      memmem(directory_->data(), directory_->size(), folder.data(), folder.size()) != nullptr) {
    directory_.reset();
    return true;
  }
  lacked_.emplace(folder);
  return false;
}

}  // namespace kryopp::detail
