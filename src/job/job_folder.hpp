#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// What the add-on and `kryopp run` leave of a job; see docs/run.md. Sizes are as stored.
namespace kryopp::detail::job {

/// Settings that the add-on has tried.
struct Choice {
  std::string id;
  std::string label;
  std::vector<std::pair<std::string, std::string>> settings;
  std::vector<std::string> keys_set_in_code;
  std::string problem;
  std::string base = {};  ///< If it has the add-on's serializer, the id of the same choice without.
};

/// A whole dataset under one choice, scaled up from its sample.
struct Trial {
  std::uint64_t bytes = 0;
  std::uint64_t cpu_micros = 0;
  std::string problem;  ///< If not empty, how a record failed to come back equal.
};

/// Of a shuffle's reduce partitions.
struct Skew {
  std::uint64_t median = 0;
  std::uint64_t largest = 0;
  std::uint64_t largest_partition = 0;
  std::uint64_t partitions_of_column = 1;
  std::vector<std::uint64_t> columns;  ///< The largest of each run of partitions.
};

struct Dataset {
  enum class Kind : std::uint8_t { stage, rdd, broadcast, collection };
  enum class Content : std::uint8_t {
    objects,  ///< They pass through `spark.serializer`.
    simple,   ///< Primitives and strings, for which Spark always takes Kryo.
    rows,
    other,  ///< The shuffle has a serializer of its own.
  };

  std::string name;  ///< Of its sample's folder.
  Kind kind = Kind::stage;
  std::uint64_t id = 0;
  std::string title;
  Content content = Content::objects;
  bool is_serialized = true;  ///< Not of a cache that stays on the heap.
  bool is_sampled = false;
  std::uint64_t bytes = 0;
  std::uint64_t heap_bytes = 0;
  std::uint64_t records = 0;
  std::uint64_t partitions = 0;
  std::uint64_t shuffle_id = 0;
  std::uint64_t reducers = 0;
  bool opens_stream_for_each_reducer = false;
  std::optional<Skew> skew;
  std::string like;     ///< The dataset whose sample and trials stand for this one's.
  std::string problem;  ///< Why its sample lacks something.
  std::uint64_t compared_records = 0;
  std::map<std::string, Trial> trials;  ///< By the id of a choice.
};

struct Application {
  std::string folder;
  std::string id;
  std::string name;
  std::string release;
  bool is_local = false;
  bool uses_java = false;
  bool has_ended = false;
  bool has_failed = false;    ///< Its last action has.
  bool has_left_out = false;  ///< It had more datasets than the add-on lists.
  std::string setup_problem;
  std::vector<Choice> choices;    ///< The first is its own settings.
  std::vector<Dataset> datasets;  ///< The largest first.

  std::uint64_t shuffled_bytes() const;
};

/// What `kryopp run` knows of its command.
struct RunRecord {
  std::optional<int> exit_status;  ///< As a shell gives it.
  std::vector<std::string> applications;
};

struct JobFolder {
  std::string path;
  std::optional<int> exit_status;
  std::optional<Application> application;
  std::vector<std::string> other_applications;  ///< Their folders.
  std::vector<std::string> logs;                ///< The event log, and the output of a command that failed.
};

inline constexpr const char* run_record_name = "run.json";
inline constexpr const char* output_name = "output.log";

/// Whether it is the folder of a run or of an application, or holds an application's.
bool is_job_folder(const std::string& path);
bool is_run_folder(const std::string& path);
/// The names of the applications' folders within it, oldest first.
std::vector<std::string> applications_in(const std::string& path);
JobFolder open_job_folder(const std::string& path);
std::string run_record_json(const RunRecord& record);

}  // namespace kryopp::detail::job
