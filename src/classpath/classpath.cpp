#include "classpath/classpath.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include <kryopp/error.hpp>

#include "classfile/class_file.hpp"
#include "classpath/search_path.hpp"
#include "classpath/serial_version.hpp"
#include "interp/constructors.hpp"
#include "interp/lifting.hpp"
#include "model/class_names.hpp"
#include "wire/message.hpp"
#include "wire/sizes.hpp"

namespace kryopp::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t largest_class_file = 64 * mebibyte;

std::optional<FileContent> read_from_folder(const fs::path& folder, const std::string& member) {
  std::error_code missing;
  const std::uint64_t size = fs::file_size(folder / member, missing);
  if (missing) return std::nullopt;
  if (size > largest_class_file)
    fail_on_classpath(ErrorKind::limit, folder, concat(member, " is over 64 MiB"), "Rebuild it.");
  FileContent bytes(size);
  std::ifstream stream(folder / member, std::ios::binary);
  if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size)))
    fail_on_classpath(ErrorKind::io, folder, concat("cannot read ", member), "Check its permissions.");
  return bytes;
}

class Classpath final : public ClassSource,
                        public JavaConverter,
                        public std::enable_shared_from_this<Classpath> {
 public:
  Classpath(std::string_view entries, int java_release, JavaConverter converter)
      : JavaConverter(converter), roots_(entries) {
    // JarFile.getVersionedEntry goes down to its base version, 8, but Java 8 itself knows no versions.
    for (int version = java_release; java_release > 8 && version >= 8; --version)
      versioned_folders_.push_back(concat("META-INF/versions/", version, '/'));
    versioned_folders_.emplace_back();
  }

  std::optional<ClassInfo> find(std::string_view name) const override {
    std::optional<Found> found = search(name);
    return found ? std::optional(std::move(found->info)) : std::nullopt;
  }

  std::optional<FileContent> class_file(std::string_view name) const override {
    std::optional<Found> found = search(name);
    return found ? std::optional(std::move(found->bytes)) : std::nullopt;
  }

  std::optional<InitialValues> run_constructor(std::string_view name) const override {
    return interp::initial_values(shared_from_this(), name);
  }

  std::shared_ptr<const Layout> follow_serializer(const Plan& plan, const Registration& type,
                                                  const SerializerChoice& serializer) const override {
    return interp::layout_from_code(plan, type, serializer);
  }

  std::vector<std::string> names() const override {
    std::set<std::string> found;
    const auto add = [&found](std::string member) {
      constexpr std::string_view suffix = ".class";
      if (!member.ends_with(suffix) || member.find("-INF/") != std::string::npos) return;
      std::ranges::replace(member, '/', '.');
      found.insert(member.substr(0, member.size() - suffix.size()));
    };
    const std::lock_guard lock(mutex_);
    for (std::size_t index = 0; const ClassRoot* root = roots_.at(index); ++index) {
      if (root->jar == nullptr) {
        for (const fs::directory_entry& file :
             fs::recursive_directory_iterator(root->folder, fs::directory_options::skip_permission_denied))
          add(file.path().lexically_relative(root->folder));
        continue;
      }
      for (const std::string& folder : folders_of(*root)) {
        for (const std::string& member : root->jar->members()) {
          if (member.starts_with(folder)) add(member.substr(folder.size()));
        }
      }
    }
    return {found.begin(), found.end()};
  }

 private:
  struct Found {
    ClassInfo info;
    FileContent bytes;
  };

  std::optional<Found> search(std::string_view name) const {
    // A name comes from the input, and must not lead out of a class folder. No jar may define java.*.
    if (!is_valid_class_name(name) || name.starts_with("java.")) return std::nullopt;
    std::string member(name);
    std::ranges::replace(member, '.', '/');
    member += ".class";
    const std::lock_guard lock(mutex_);
    for (std::size_t index = 0; const ClassRoot* root = roots_.at(index); ++index) {
      std::optional<FileContent> bytes = read(*root, member);
      if (!bytes) continue;
      try {
        ClassInfo info = parse_class_file(*bytes, computed_serial_version);
        if (info.name == name) return Found{std::move(info), std::move(*bytes)};
      } catch (const Error& error) {
        fail_on_classpath(error.kind(), root->jar != nullptr ? root->jar->name() : root->folder,
                          concat(member, ": ", error.problem()), error.advice());
      }
    }
    return std::nullopt;
  }

  // Where in its jar a root has classes, in the order of precedence.
  std::span<const std::string> folders_of(const ClassRoot& root) const {
    if (root.folder.empty() && root.jar->manifest().is_multi_release) return versioned_folders_;
    return {&root.folder, 1};
  }

  std::optional<FileContent> read(const ClassRoot& root, const std::string& member) const {
    if (root.jar == nullptr) return read_from_folder(root.folder, member);
    if (!root.jar->may_have(member)) return std::nullopt;
    for (const std::string& folder : folders_of(root)) {
      if (std::optional<FileContent> bytes = root.jar->read(folder + member, largest_class_file))
        return bytes;
    }
    return std::nullopt;
  }

  // One for all classpaths: libzip calls mktime, whose own lock ThreadSanitizer cannot see.
  static inline std::mutex mutex_;
  mutable SearchPath roots_;
  std::vector<std::string> versioned_folders_;
};

}  // namespace

std::shared_ptr<const ClassSource> open_classpath(std::string_view entries, int java_release,
                                                  JavaConverter converter) {
  return std::make_shared<const Classpath>(entries, java_release, converter);
}

}  // namespace kryopp::detail
