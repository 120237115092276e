#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "doctor/job_settings.hpp"

// What an event log says of one run of a job. Times are in milliseconds.
namespace kryopp::detail::doctor {

/// What a shuffle or a cache holds, and so whether `spark.serializer` matters to it.
enum class Content : std::uint8_t {
  nothing,
  objects,  ///< An RDD's elements, which go through the serializer.
  rows,     ///< A DataFrame's, in Spark's own format.
  pickles,  ///< Bytes that Python has made.
};

/// Sums over tasks, failed attempts among them.
struct Costs {
  std::uint64_t task_time = 0;
  std::uint64_t gc_time = 0;
  /// Of reading the task and writing its result. Spark does not time the serialization of records.
  std::uint64_t serialization_time = 0;
  /// The part of that in tasks whose executor had finished one of their stage. Earlier tasks also spend it
  /// on fetching jars and loading classes.
  std::uint64_t warm_serialization_time = 0;
  std::uint64_t shuffle_bytes = 0;  ///< Written.
  std::uint64_t result_bytes = 0;
  std::uint64_t cached_bytes = 0;  ///< Known only if block updates are logged.

  Costs& operator+=(const Costs& other);
};

/// One that succeeded.
struct Task {
  std::uint64_t bytes = 0;  ///< Read from a shuffle or from files.
  std::uint64_t time = 0;
  std::uint64_t records_written = 0;
};

/// The operation that reads a stage's shuffle.
struct Consumer {
  std::string operation;
  std::uint64_t partitions = 0;
  std::uint64_t stage = 0;
};

struct Stage {
  std::uint64_t id = 0;
  std::string name;
  bool is_dataframe = false;
  bool reads_shuffle = false;
  bool has_adaptive_read = false;
  Content output = Content::nothing;  ///< Of its last RDD, which is what it shuffles if it does.
  bool writes_shuffle = false;
  std::optional<Consumer> consumer;
  Content cache = Content::nothing;
  bool is_cache_serialized = false;
  Costs costs;
  std::vector<Task> tasks;

  Content shuffle() const { return writes_shuffle ? output : Content::nothing; }
  bool uses_serializer() const {
    return shuffle() == Content::objects || (cache == Content::objects && is_cache_serialized);
  }
};

struct Spread {
  std::uint64_t median = 0;
  std::uint64_t most = 0;
  std::uint64_t total = 0;
};

/// Over the tasks for which it is not 0.
Spread spread_of(const Stage& stage, std::uint64_t Task::* measure);

struct Executor {
  std::uint64_t peak_heap = 0;
  std::uint64_t peak_off_heap = 0;  ///< The JVM's own, direct buffers and Spark's off-heap memory.
  std::uint64_t peak_overhead = 0;  ///< The first two of those.
  std::map<std::uint64_t, std::uint64_t> peak_heap_by_stage;
};

struct Run {
  std::string file;
  std::string application;
  bool has_ended = false;
  bool has_settings = false;  ///< Not if the log's start is missing.
  JobSettings settings;
  std::map<std::uint64_t, Stage> stages;  ///< Those that have run a task.
  std::map<std::string, Executor> executors;
  std::map<std::string, std::uint64_t> broadcasts;  ///< Bytes, by name.

  Costs total() const;
};

/// `collect at /long/path/job.py:12` gives `collect at job.py:12`.
std::string short_stage_name(std::string_view name);
/// `stage 3 (count at Job.scala:12)`
std::string title_of(const Stage& stage);
/// `RDD shuffle`, `DataFrame`, `RDD cache, serialized`
std::string kind_text(const Stage& stage);

}  // namespace kryopp::detail::doctor
