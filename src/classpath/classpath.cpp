#include <zip.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>
#include <vector>

#include <kryopp/classpath.hpp>
#include <kryopp/error.hpp>

#include "classfile/class_file.hpp"
#include "classpath/jar_names.hpp"
#include "classpath/serial_version.hpp"
#include "model/class_names.hpp"
#include "wire/message.hpp"
#include "wire/split.hpp"

namespace kryopp {
namespace {

namespace fs = std::filesystem;
using detail::concat;
using ClassFile = std::optional<std::vector<std::uint8_t>>;

[[noreturn]] void fail(ErrorKind kind, const fs::path& file, std::string_view problem, std::string advice) {
  throw Error(kind, concat(file.string(), " on the classpath: ", problem), std::move(advice));
}

/// A jar or a class folder.
class Entry {
 public:
  explicit Entry(fs::path path) : path_(std::move(path)), is_folder_(fs::is_directory(path_)) {}

  const fs::path& path() const { return path_; }
  ClassFile read(const std::string& member) { return is_folder_ ? read_file(member) : read_from_jar(member); }

  std::vector<std::string> members() {
    std::vector<std::string> found;
    if (is_folder_) {
      for (const fs::directory_entry& file :
           fs::recursive_directory_iterator(path_, fs::directory_options::skip_permission_denied))
        found.push_back(file.path().lexically_relative(path_));
      return found;
    }
    for (zip_uint64_t index = 0; const char* name = zip_get_name(jar(), index, ZIP_FL_ENC_RAW); ++index)
      found.emplace_back(name);
    return found;
  }

 private:
  std::vector<std::uint8_t> room_for(const std::string& member, std::uint64_t size) const {
    constexpr std::uint64_t largest_class_file = 64 << 20;
    if (size > largest_class_file)
      fail(ErrorKind::limit, path_, concat(member, " is over 64 MiB"), "Rebuild it.");
    return std::vector<std::uint8_t>(size);
  }

  ClassFile read_file(const std::string& member) const {
    std::error_code missing;
    const std::uint64_t size = fs::file_size(path_ / member, missing);
    if (missing) return std::nullopt;
    std::vector<std::uint8_t> bytes = room_for(member, size);
    std::ifstream stream(path_ / member, std::ios::binary);
    if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
      fail(ErrorKind::io, path_, concat("cannot read ", member), "Check its permissions.");
    }
    return bytes;
  }

  zip_t* jar() {
    if (!jar_) jar_.reset(zip_open(path_.c_str(), ZIP_RDONLY, nullptr));
    if (!jar_)
      fail(ErrorKind::io, path_, "cannot open it as a jar",
           "Give a whole jar, or the folder above the packages.");
    return jar_.get();
  }

  ClassFile read_from_jar(const std::string& member) {
    if (!names_) names_.emplace(path_);
    if (!names_->may_have(member)) return std::nullopt;
    zip_stat_t entry;
    if (zip_stat(jar(), member.c_str(), ZIP_FL_ENC_RAW, &entry) != 0) return std::nullopt;
    std::vector<std::uint8_t> bytes = room_for(member, entry.size);
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(jar_.get(), entry.index, 0),
                                                                  zip_fclose);
    std::uint8_t beyond = 0;  // Reading to the very end makes libzip verify the checksum.
    if (!file ||
        zip_fread(file.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(bytes.size()) ||
        zip_fread(file.get(), &beyond, 1) != 0) {
      fail(ErrorKind::damaged, path_, concat("cannot unpack ", member),
           "Rebuild the jar, or fetch it again.");
    }
    return bytes;
  }

  fs::path path_;
  bool is_folder_;
  std::optional<detail::JarNames> names_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> jar_{nullptr, zip_discard};
};

std::vector<fs::path> expand(const fs::path& entry) {
  const bool is_wildcard = entry.filename() == "*";
  const fs::path path = is_wildcard ? entry.parent_path() / "." : entry;
  std::error_code error;
  if (!fs::exists(path, error)) {
    fail(ErrorKind::bad_setup, entry, "no such jar or folder",
         "Separate entries with ':', and quote 'dir/*'.");
  }
  if (!is_wildcard) return {entry};
  std::vector<fs::path> jars;
  for (const fs::directory_entry& file : fs::directory_iterator(path, error)) {
    if (file.path().extension() == ".jar" || file.path().extension() == ".JAR") jars.push_back(file.path());
  }
  if (error)
    fail(ErrorKind::bad_setup, entry, error.message(), "Check that it is a folder that can be listed.");
  std::ranges::sort(jars);
  return jars;
}

class Classpath final : public ClassSource {
 public:
  explicit Classpath(std::string_view entries) {
    while (!entries.empty()) {
      const std::string_view entry = detail::take_until(entries, ':');
      if (entry.empty()) continue;
      for (fs::path& path : expand(entry)) entries_.emplace_back(std::move(path));
    }
  }

  std::optional<detail::ClassInfo> find(std::string_view name) const override {
    // A name comes from the input, and must not lead out of a class folder. No jar may define java.*.
    if (!detail::is_valid_class_name(name) || name.starts_with("java.")) return std::nullopt;
    std::string member(name);
    std::ranges::replace(member, '.', '/');
    member += ".class";
    const std::lock_guard lock(mutex_);
    for (Entry& entry : entries_) {
      const ClassFile bytes = entry.read(member);
      if (!bytes) continue;
      try {
        detail::ClassInfo info = detail::parse_class_file(*bytes, detail::computed_serial_version);
        if (info.name == name) return info;
      } catch (const Error& error) {
        fail(error.kind(), entry.path(), concat(member, ": ", error.problem()), error.advice());
      }
    }
    return std::nullopt;
  }

  std::vector<std::string> names() const override {
    constexpr std::string_view suffix = ".class";
    std::set<std::string> found;
    const std::lock_guard lock(mutex_);
    for (Entry& entry : entries_) {
      for (std::string& member : entry.members()) {
        std::ranges::replace(member, '/', '.');
        if (member.ends_with(suffix)) found.insert(member.substr(0, member.size() - suffix.size()));
      }
    }
    return {found.begin(), found.end()};
  }

 private:
  // One for all classpaths: libzip calls mktime, whose own lock ThreadSanitizer cannot see.
  static inline std::mutex mutex_;
  mutable std::vector<Entry> entries_;
};

}  // namespace

std::shared_ptr<const ClassSource> classpath(std::string_view entries) {
  return std::make_shared<const Classpath>(entries);
}

}  // namespace kryopp
