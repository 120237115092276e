#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kryopp/files.hpp>

#include "runtime/work_quota.hpp"

namespace kryopp::detail {

struct StartedPipe;

enum class SplitKind : std::uint8_t {
  stream,
  shuffle,  ///< A record is two top-level objects: a key and a value.
  cached_block,
  broadcast,
  checkpoint,
  object_file,  ///< Each stream is one Java-serialized array, whose elements are the records.
  lines,        ///< Each stream is one value.
};

/// Such as "cached block".
std::string_view name_of(SplitKind kind);

/// With what the setup says of them, and what a sample has taken.
struct RecordFiles : InputFiles {
  /// The job had `spark.shuffle.unsafe.fastMergeEnabled=false`.
  bool has_slow_merge = false;
  /// The setup, if it is Redisson's. The inputs are then replies of `redis-cli`.
  std::optional<Setup> redis_setup = {};
  /// One of `paths`, if a sample has been taken from it.
  std::shared_ptr<StartedPipe> pipe = {};
  /// Called, if given, when a pipe has no more bytes for now.
  std::function<void()> before_waiting = {};
};

/// The same files for another reading, which has nothing new to warn of.
RecordFiles read_again(RecordFiles files);

enum class ChecksumKind : std::uint8_t { adler32, crc32, crc32c };

struct Checksum {
  ChecksumKind kind;
  std::uint64_t value;
};

/// What can be read by itself: a file, a broadcast's pieces, or one reduce partition of a shuffle file.
struct InputSplit {
  std::string name = {};  ///< Of the file, as messages give it.
  /// By the file's name. The bytes may yet show an object file: see `SplitStreams::kind`.
  SplitKind kind = SplitKind::stream;
  std::vector<std::string> paths = {};  ///< To be joined.
  /// Only of a shuffle file that has its index.
  std::optional<std::uint32_t> partition = {};
  std::uint32_t partition_count = 0;  ///< Of the whole file, empty ones included.
  std::uint64_t offset = 0;
  std::optional<std::uint64_t> stored_size = {};  ///< Not known of a pipe.
  std::optional<Checksum> checksum = {};
  /// Of a shuffle file that is yet to be split into partitions, if it has them.
  std::string index_path = {};
  std::string checksum_path = {};
  std::string hadoop_crc_path = {};
  /// With no `paths`, the split ends where the pipe's start does.
  std::shared_ptr<StartedPipe> pipe = {};
  /// What its one path stands for, if that is among `InputFiles::sources`.
  std::shared_ptr<Source> source = {};
};

/// The paths with each folder replaced by the files that it stands for. A broadcast's pieces are one input.
std::vector<InputSplit> inputs_of(const RecordFiles& files);

/// An input as it is, or a shuffle file's partitions that have bytes.
std::vector<InputSplit> splits_of(const InputSplit& input, const RecordFiles& files);

}  // namespace kryopp::detail
