#include "profile/part_names.hpp"

#include <filesystem>
#include <map>
#include <set>

namespace kryopp::detail {
namespace {

namespace fs = std::filesystem;

// The files of one shuffle or RDD differ after its number: shuffle_3_17_0.data, rdd_7_2.
std::string part_name_of(const InputSplit& split) {
  std::string name = fs::path(split.name).stem();
  const bool is_block = split.kind == SplitKind::shuffle || split.kind == SplitKind::cached_block;
  if (is_block && (name.starts_with("shuffle_") || name.starts_with("rdd_")))
    return name.substr(0, name.find('_', name.find('_') + 1));
  if (!split.index_path.empty()) return name;
  return split.kind == SplitKind::broadcast ? "broadcasts" : "other files";
}

}  // namespace

std::vector<std::string> part_names_of(const std::vector<InputSplit>& splits) {
  // One application writes a shuffle file only once, so two of a name are of two applications or samples.
  std::map<fs::path, fs::path> folders;
  std::set<std::string> repeated;
  std::vector<std::string> names;
  for (const InputSplit& split : splits) {
    const fs::path file(split.name);
    names.push_back(part_name_of(split));
    if (split.kind == SplitKind::shuffle &&
        folders.try_emplace(file.filename(), file.parent_path()).first->second != file.parent_path())
      repeated.insert(names.back());
  }
  for (std::size_t i = 0; i < splits.size(); ++i) {
    if (repeated.contains(names[i])) names[i] = fs::path(splits[i].name).parent_path() / names[i];
  }
  return names;
}

}  // namespace kryopp::detail
