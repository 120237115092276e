#include "files/input_splits.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "files/block_folders.hpp"
#include "files/file_kinds.hpp"
#include "files/file_source.hpp"
#include "files/folders.hpp"
#include "files/part_files.hpp"
#include "files/shuffle_files.hpp"
#include "files/started_pipe.hpp"
#include "wire/message.hpp"

namespace kryopp::detail {
namespace {

namespace fs = std::filesystem;

std::optional<std::uint64_t> size_of_file(const fs::path& path) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  return error || path == "-" ? std::nullopt : std::optional(size);
}

InputSplit whole_file(const fs::path& path, SplitKind kind) {
  InputSplit split{
      .name = name_of_file(path), .kind = kind, .paths = {path}, .stored_size = size_of_file(path)};
  if (split.stored_size && kind != SplitKind::shuffle && size_of_file(hadoop_crc_of(path)))
    split.hadoop_crc_path = hadoop_crc_of(path);
  return split;
}

fs::path identity_of(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

// Damage is left to the reader, which says where it is.
bool is_dataframe_shuffle(const fs::path& file) {
  if (block_name_of(file).type != BlockName::Type::shuffle_data) return false;
  try {
    FileSource stored(file);
    DecompressingSource unpacked(stored);
    Lookahead plain(unpacked);
    return begins_unsafe_rows(plain);
  } catch (const Error&) {
    return false;
  }
}

[[noreturn]] void fail_without_index(const std::string& name) {
  fail_in(name, ErrorKind::io, "no index says where this shuffle file's partitions are",
          "Leave --partition out.");
}

/// Finds the inputs that paths stand for.
class InputList {
 public:
  explicit InputList(const RecordFiles& files) : files_(files) {
    // A later path may have what an earlier one needs, or name what an earlier one stands for.
    for (const std::string& path : files.paths) {
      if (files.sources.contains(path)) continue;
      if (is_folder(path)) {
        blocks_.files_in(path);
      } else if (!path.empty() && block_name_of(path).type == BlockName::Type::shuffle_data) {
        taken_.insert(identity_of(path));
      }
    }
    for (const std::string& path : files.paths)
      files.sources.contains(path) ? add_source(path) : is_folder(path) ? add_folder(path) : add_file(path);
  }

  std::vector<InputSplit> inputs;

 private:
  void add_source(const std::string& name) {
    const bool is_shuffle = files_.is_shuffle.value_or(is_renamed_shuffle(name));
    const SplitKind kind = files_.framing != Framing::none ? SplitKind::lines
                           : is_shuffle                    ? SplitKind::shuffle
                                                           : SplitKind::stream;
    if (files_.partition) fail_without_index(name);
    inputs.push_back({.name = name, .kind = kind, .paths = {name}, .source = files_.sources.at(name)});
  }

  void add_file(const fs::path& path) {
    using enum BlockName::Type;
    if (files_.framing != Framing::none) return inputs.push_back(whole_file(path, SplitKind::lines));
    const BlockName block = size_of_file(path) ? block_name_of(path) : BlockName{};
    switch (block.type) {
      case shuffle_data: return add_shuffle(path);
      case shuffle_index:
      case shuffle_checksum: return add_data_of(path, block);
      case cached_block: return inputs.push_back(whole_file(path, SplitKind::cached_block));
      case broadcast: return inputs.push_back(whole_file(path, SplitKind::broadcast));
      case piece: return add_pieces(path, block);
      case other: break;
    }
    if (is_merged_shuffle(path)) return add_unindexed_shuffle(path);
    if (path.extension() == ".data" && size_of_file(path) &&
        size_of_file(fs::path(path).replace_extension(".index")))
      return add_shuffle(path);
    if (files_.is_shuffle.value_or(is_renamed_shuffle(path))) return add_unindexed_shuffle(path);
    const bool is_checkpoint = path.filename().string().starts_with("part-") &&
                               identity_of(path).parent_path().filename().string().starts_with("rdd-");
    inputs.push_back(whole_file(path, is_checkpoint ? SplitKind::checkpoint : SplitKind::stream));
  }

  void add_folder(const fs::path& folder) {
    std::vector<fs::path> parts = entries_of(folder);
    std::erase_if(parts, [](const fs::path& path) { return !path.filename().string().starts_with("part-"); });
    require_all_parts(folder, parts);
    const bool is_checkpoint = identity_of(folder / "").parent_path().filename().string().starts_with("rdd-");
    if (!parts.empty() && !is_checkpoint && size_of_file(hadoop_crc_of(parts.front())) &&
        !size_of_file(folder / "_SUCCESS")) {
      warn(concat(folder.string(), ": there is no _SUCCESS file, so the last parts may be missing."));
    }
    for (const fs::path& part : parts) add_file(part);
    if (parts.empty()) add_blocks(folder);
  }

  void add_blocks(const fs::path& folder) {
    using enum BlockName::Type;
    const std::vector<fs::path>& files = blocks_.files_in(folder);
    const auto is_block = [](const fs::path& file) { return block_name_of(file).type != other; };
    if (std::ranges::none_of(files, is_block)) return report_no_blocks(folder);
    std::vector<fs::path> passed_over;
    std::vector<fs::path> dataframes;
    std::map<std::string, std::vector<fs::path>> cached_rdds;
    for (std::size_t i = 0; i < files.size(); ++i) {
      const BlockName block = block_name_of(files[i]);
      // A broadcast is taken at its last piece, which shows whether an earlier one is missing.
      if (block.type == piece && i + 1 < files.size() && block_name_of(files[i + 1]).stem == block.stem)
        continue;
      if (is_part_of_another(files[i], block)) continue;
      if (const std::string name = files[i].filename(); block.type == cached_block)
        cached_rdds[name.substr(0, name.rfind('_'))].push_back(files[i]);
      if (is_dataframe_shuffle(files[i])) {
        dataframes.push_back(files[i]);
      } else {
        is_readable(files[i], block) ? add_file(files[i]) : passed_over.push_back(files[i]);
      }
    }
    for (const auto& [rdd, partitions] : cached_rdds) require_none_emptied(partitions);
    pass_over(folder, passed_over, "only whole shuffle, cached and broadcast blocks are read");
    // With nothing else to read, it is refused as if it had been named.
    if (inputs.empty() && !dataframes.empty() && folder == files_.paths.back())
      return add_file(dataframes.front());
    pass_over(folder, dataframes, "a DataFrame's rows do not pass through a serializer");
  }

  void pass_over(const fs::path& folder, const std::vector<fs::path>& files, std::string_view reason) const {
    if (files.empty()) return;
    warn(concat(folder.string(), ": passing over ", files.front().string(),
                files.size() > 1 ? concat(" and ", files.size() - 1, " more files") : "", ", as ", reason,
                '.'));
  }

  // One of several local disks may well be empty.
  void report_no_blocks(const fs::path& folder) const {
    constexpr const char* problem =
        "this folder has no part-* files, and no shuffle, cached or broadcast block";
    const bool is_block_managers =
        identity_of(folder / "").parent_path().filename().string().starts_with("blockmgr-");
    if (!is_block_managers || files_.paths.size() == 1)
      fail_in(folder, ErrorKind::io, problem, "Name the files to read.");
    warn(concat(folder.string(), ": ", problem, '.'));
  }

  bool is_part_of_another(const fs::path& file, const BlockName& block) {
    using enum BlockName::Type;
    // The add-on's samples have these beside them.
    if (file.filename() == "setup.json" || file.filename() == "classes.jar") return true;
    if (block.type == piece) return blocks_.find(block.stem, file).has_value();
    if (block.type != shuffle_index) return block.type == shuffle_checksum;
    return blocks_.find(block.stem + ".data", file) || read_shuffle_index(file).back() == 0;
  }

  // A block manager may hold some pieces of a broadcast in memory.
  bool is_readable(const fs::path& file, const BlockName& block) {
    using enum BlockName::Type;
    if (block.type == piece) return !is_in_hashed_folder(file) || pieces_of(file, block).size() > block.piece;
    return block.type != other && block.type != shuffle_index;
  }

  void add_shuffle(const fs::path& data) {
    InputSplit& input = inputs.emplace_back(whole_file(data, SplitKind::shuffle));
    const std::string stem = data.stem();
    input.index_path = blocks_.find(stem + ".index", data).value_or("");
    for (const std::string_view suffix : checksum_suffixes) {
      if (const auto found = blocks_.find(concat(stem, suffix), data)) input.checksum_path = *found;
    }
    if (!input.index_path.empty()) return;
    const std::string problem = concat("there is no ", stem, ".index beside it");
    if (files_.partition) fail_in(data, ErrorKind::io, problem, "Copy that too, or leave --partition out.");
    warn(concat(input.name, ": ", problem, ", so it is read as one partition, and may not be whole."));
  }

  void add_unindexed_shuffle(const fs::path& data) {
    const InputSplit& input = inputs.emplace_back(whole_file(data, SplitKind::shuffle));
    if (files_.partition) fail_without_index(input.name);
    // The index of a merged file marks chunks of its one partition.
    if (const fs::path index = fs::path(data).replace_extension(".index");
        is_merged_shuffle(data) && size_of_file(index)) {
      require_indexed_size(input, read_shuffle_index(index).back());
    }
  }

  // A task with no records leaves an index and no data.
  void add_data_of(const fs::path& file, const BlockName& block) {
    if (const auto data = blocks_.find(block.stem + ".data", file)) {
      if (taken_.insert(identity_of(*data)).second) add_shuffle(*data);
    } else if (const auto index = blocks_.find(block.stem + ".index", file);
               !index || read_shuffle_index(*index).back() > 0) {
      fail_in(file, ErrorKind::io, concat("there is no ", block.stem, ".data beside it"),
              "The records are in that file.");
    }
  }

  std::vector<std::string> pieces_of(const fs::path& file, const BlockName& block) {
    std::vector<std::string> pieces;
    while (const auto piece = blocks_.find(concat(block.stem, "_piece", pieces.size()), file))
      pieces.push_back(*piece);
    return pieces;
  }

  void add_pieces(const fs::path& file, const BlockName& block) {
    if (block.piece > 0 && joined_.contains(identity_of(file))) return;
    const std::vector<std::string> pieces = pieces_of(file, block);
    if (pieces.size() <= block.piece) {
      fail_in(file, ErrorKind::truncated, concat(block.stem, "_piece", pieces.size(), " is missing"),
              "A broadcast can be read only from all of its pieces.");
    }
    if (!joined_.insert(identity_of(pieces.front())).second) return;
    InputSplit& input = inputs.emplace_back(
        InputSplit{.name = pieces.front(), .kind = SplitKind::broadcast, .paths = pieces, .stored_size = 0});
    if (pieces.size() > 1) input.name += concat(" to piece", pieces.size() - 1);
    for (const std::string& piece : pieces) {
      *input.stored_size += size_of_file(piece).value_or(0);
      joined_.insert(identity_of(piece));
    }
  }

  void warn(const std::string& message) const {
    if (files_.warn) files_.warn(message);
  }

  const RecordFiles& files_;
  BlockFolders blocks_;
  std::set<fs::path> taken_;   // Shuffle data.
  std::set<fs::path> joined_;  // Pieces.
};

void keep_those_with(std::uint32_t partition, std::vector<InputSplit>& inputs) {
  std::size_t most = 0;
  std::erase_if(inputs, [](const InputSplit& input) { return input.kind != SplitKind::shuffle; });
  for (const InputSplit& input : inputs) {
    most = std::max(most, read_shuffle_index(input.index_path).size() - 1);
    if (partition < most) return;
  }
  throw Error(ErrorKind::bad_setup, concat("no input has a partition ", partition),
              most == 0 ? "--partition is for shuffle files."
                        : concat("They are numbered from 0 to ", most - 1, '.'));
}

}  // namespace

std::string_view name_of(SplitKind kind) {
  constexpr std::array names{"stream",     "shuffle",     "cached block", "broadcast",
                             "checkpoint", "object file", "lines"};
  return names.at(static_cast<std::size_t>(kind));
}

RecordFiles read_again(RecordFiles files) {
  files.warn = nullptr;
  if (files.on_bad_line) files.on_bad_line = [](const Error& /*error*/) {};
  return files;
}

std::vector<InputSplit> inputs_of(const RecordFiles& files) {
  std::vector<InputSplit> inputs = InputList(files).inputs;
  if (files.pipe) {
    const auto piped = std::ranges::find(inputs, std::vector{files.pipe->path}, &InputSplit::paths);
    if (piped != inputs.end()) piped->pipe = files.pipe;
  }
  if (files.partition) keep_those_with(*files.partition, inputs);
  return inputs;
}

std::vector<InputSplit> splits_of(const InputSplit& input, const RecordFiles& files) {
  if (files.skipped_bytes > 0 && !input.index_path.empty()) {
    throw Error(ErrorKind::bad_setup, "a shuffle file has no header, as its index begins at byte 0",
                "Leave --skip-bytes out.");
  }
  return input.index_path.empty() ? std::vector{input} : partitions_of(input, files.partition);
}

}  // namespace kryopp::detail
