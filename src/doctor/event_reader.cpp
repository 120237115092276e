// The names of events and their members are those of Spark's JsonProtocol.

#include "doctor/event_reader.hpp"

#include <simdjson.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "doctor/pattern.hpp"
#include "doctor/secrets.hpp"
#include "doctor/wording.hpp"
#include "wire/message.hpp"
#include "wire/text.hpp"

namespace kryopp::detail::doctor {
namespace {

/// A member that may be absent, as may all of its own in turn.
using Value = simdjson::simdjson_result<simdjson::dom::element>;

constexpr std::size_t longest_event = 64 * mebibyte;

std::string_view text_at(const Value& value) {
  std::string_view text;
  return value.get(text) == simdjson::SUCCESS ? text : std::string_view();
}

std::uint64_t number_at(const Value& value) {
  std::uint64_t number = 0;
  return value.get(number) == simdjson::SUCCESS ? number : 0;
}

bool flag_at(const Value& value) {
  bool flag = false;
  return value.get(flag) == simdjson::SUCCESS && flag;
}

std::vector<Value> items_at(const Value& value) {
  std::vector<Value> items;
  if (simdjson::dom::array array; value.get(array) == simdjson::SUCCESS) {
    for (simdjson::dom::element item : array) items.emplace_back(simdjson::dom::element(item));
  }
  return items;
}

std::string_view event_name(std::string_view line) {
  static const Pattern start(R"(^\s*\{\s*"Event"\s*:\s*"[\w.$]+)");
  const std::string_view found = start.find(line.substr(0, 200)).value_or("");
  return found.substr(found.find_last_of("\".") + 1);
}

// The scope is JSON within a string. It names an RDD's method, such as `map`, or an SQL operator.
std::string operation_of(const Value& rdd) {
  static const Pattern name(R"x("name"\s*:\s*"([^"]*)")x");
  const auto found = name.groups(text_at(rdd["Scope"]));
  return found ? found->front() : "";
}

bool is_sql_operator(std::string_view operation) {
  return !operation.empty() && operation[0] >= 'A' && operation[0] <= 'Z';
}

Content content_of(const Value& rdd, std::string_view operation) {
  const std::string_view name = text_at(rdd["Name"]);
  if (name == "PairwiseRDD" || name == "PythonRDD") return Content::pickles;
  return is_sql_operator(operation) ? Content::rows : Content::objects;
}

}  // namespace

class EventReader::Events {
 public:
  void read(LineReader& lines, TraceParser& traces, const std::string& file) {
    using Handler = std::pair<std::string_view, void (Events::*)(const Value&)>;
    static constexpr auto handlers = std::to_array<Handler>({
        {"SparkListenerTaskEnd", &Events::on_task_end},
        {"SparkListenerStageSubmitted", &Events::on_stage},
        {"SparkListenerStageCompleted", &Events::on_stage},
        {"SparkListenerBlockUpdated", &Events::on_block},
        {"SparkListenerStageExecutorMetrics", &Events::on_stage_memory},
        {"SparkListenerSQLExecutionStart", &Events::on_plan},
        {"SparkListenerSQLAdaptiveExecutionUpdate", &Events::on_plan},
        {"SparkListenerDriverAccumUpdates", &Events::on_driver_metrics},
        {"SparkListenerLogStart", &Events::on_log_start},
        {"DBCEventLoggingListenerMetadata", &Events::on_log_start},
        {"SparkListenerEnvironmentUpdate", &Events::on_environment},
        {"SparkListenerApplicationStart", &Events::on_start},
        {"SparkListenerApplicationEnd", &Events::on_end},
    });
    traces_ = &traces;
    while (const std::optional<std::string_view> line = lines.next(longest_event)) {
      if (trimmed(*line).empty() || lines.number() == std::exchange(place_.line, lines.number())) continue;
      place_.file = file;
      damaged_lines += std::exchange(is_last_damaged_, false) ? 1 : 0;
      const std::string_view name = event_name(*line);
      const auto* handler = std::ranges::find(handlers, name, &Handler::first);
      is_last_damaged_ = name.empty();
      if (handler == handlers.end()) continue;
      const Value event = json_.parse(line->data(), line->size());
      is_last_damaged_ = event.error() != simdjson::SUCCESS;
      if (!is_last_damaged_) (this->*handler->second)(event);
    }
    place_.line = 0;
  }

  Run finish() {
    for (const auto& [block, bytes] : blocks_) add_block(block, bytes);
    std::erase_if(run_.stages, [](const auto& each) {
      return each.second.tasks.empty() && each.second.costs.task_time == 0;
    });
    return std::move(run_);
  }

  std::uint64_t damaged_lines = 0;

 private:
  void on_log_start(const Value& event) { run_.settings.release = excerpt(text_at(event["Spark Version"])); }
  void on_start(const Value& event) { run_.application = quotation(text_at(event["App Name"])); }
  void on_end(const Value& /*event*/) { run_.has_ended = true; }

  void on_environment(const Value& event) {
    run_.settings.scala = excerpt(text_at(event["JVM Information"]["Scala Version"]));
    simdjson::dom::object properties;
    if (event["Spark Properties"].get(properties) != simdjson::SUCCESS) return;
    run_.has_settings = true;
    for (auto [key, value] : properties)
      run_.settings.set(std::string(key), {std::string(text_at(simdjson::dom::element(value))), place_});
  }

  Stage& stage_of(const Value& holder) {
    const std::uint64_t id = number_at(holder["Stage ID"]);
    Stage& stage = run_.stages[id];
    stage.id = id;
    return stage;
  }

  void on_stage(const Value& event) {
    const Value info = event["Stage Info"];
    Stage& stage = stage_of(info);
    stage.name = short_stage_name(text_at(info["Stage Name"]));
    std::optional<std::uint64_t> last;
    std::map<std::uint64_t, Consumer> readers;  // By the RDD that is shuffled. Several stages may end in one.
    for (const Value& rdd : items_at(info["RDD Info"])) {
      const std::uint64_t id = number_at(rdd["RDD ID"]);
      const std::string operation = operation_of(rdd);
      stage.is_dataframe |= is_sql_operator(operation);
      stage.has_adaptive_read |= operation == "AQEShuffleRead" || operation == "CustomShuffleReader";
      // An RDD is numbered after its parents.
      if (!last || id > *last) {
        last = id;
        stage.output = content_of(rdd, operation);
      }
      add_cache(stage, rdd, content_of(rdd, operation));
      if (!is_shuffled(text_at(rdd["Name"]))) continue;
      for (const Value& parent : items_at(rdd["Parent IDs"]))
        readers[number_at(parent)] = {operation, number_at(rdd["Number of Partitions"]), stage.id};
    }
    for (const Value& parent : items_at(info["Parent IDs"])) {
      const auto written = last_rdds_.find(number_at(parent));
      if (written != last_rdds_.end() && readers.contains(written->second))
        run_.stages[written->first].consumer = readers.at(written->second);
    }
    if (last) last_rdds_[stage.id] = *last;
    add_failure(text_at(info["Failure Reason"]), "");
  }

  static bool is_shuffled(std::string_view rdd) {
    return rdd == "ShuffledRDD" || rdd == "CoGroupedRDD" || rdd == "SubtractedRDD";
  }

  // The first stage that has a persisted RDD fills its cache.
  void add_cache(Stage& stage, const Value& rdd, Content content) {
    const Value level = rdd["Storage Level"];
    const bool is_in_memory = flag_at(level["Use Memory"]);
    if (!is_in_memory && !flag_at(level["Use Disk"])) return;
    if (!stage_of_cache_.emplace(number_at(rdd["RDD ID"]), stage.id).second) return;
    // A DataFrame's cache is named after its plan or table, and made by one of Spark's inner methods.
    const bool is_columnar = stage.is_dataframe && contains(operation_of(rdd), "Internal");
    const bool is_serialized = !is_in_memory || !flag_at(level["Deserialized"]);
    if (stage.cache == Content::objects && stage.is_cache_serialized) return;
    stage.cache = is_columnar || contains(text_at(rdd["Name"]), "\n") ? Content::rows : content;
    stage.is_cache_serialized = is_serialized;
  }

  void on_task_end(const Value& event) {
    Stage& stage = stage_of(event);
    const Value metrics = event["Task Metrics"];
    const Value read = metrics["Shuffle Read Metrics"];
    const Value written = metrics["Shuffle Write Metrics"];
    const std::uint64_t serialization =
        number_at(metrics["Executor Deserialize Time"]) + number_at(metrics["Result Serialization Time"]);
    const std::uint64_t shuffled = number_at(read["Remote Bytes Read"]) + number_at(read["Local Bytes Read"]);
    const Task task{.bytes = shuffled + number_at(metrics["Input Metrics"]["Bytes Read"]),
                    .time = number_at(metrics["Executor Run Time"]) + serialization,
                    .records_written = number_at(written["Shuffle Records Written"])};
    stage.costs += {.task_time = task.time,
                    .gc_time = number_at(metrics["JVM GC Time"]),
                    .serialization_time = serialization,
                    .warm_serialization_time = is_warm(stage, event["Task Info"]) ? serialization : 0};
    stage.reads_shuffle |= shuffled > 0;
    stage.writes_shuffle |= text_at(event["Task Type"]) == "ShuffleMapTask";
    add_memory(text_at(event["Task Info"]["Executor ID"]), stage.id, event["Task Executor Metrics"]);
    for (const Value& block : items_at(metrics["Updated Blocks"]))
      note_block(text_at(block["Block ID"]), block["Status"]);
    const Value reason = event["Task End Reason"];
    if (text_at(reason["Reason"]) == "Success") {
      stage.tasks.push_back(task);
      stage.costs += {.shuffle_bytes = number_at(written["Shuffle Bytes Written"]),
                      .result_bytes = stage.writes_shuffle ? 0 : number_at(metrics["Result Size"])};
    } else {
      add_task_failure(reason,
                       concat("task ", number_at(event["Task Info"]["Index"]), ".0 in stage ", stage.id));
    }
  }

  bool is_warm(const Stage& stage, const Value& task) {
    const auto [first, is_first] = first_finish_.try_emplace(
        {stage.id, excerpt(text_at(task["Executor ID"]))}, number_at(task["Finish Time"]));
    return !is_first && number_at(task["Launch Time"]) >= first->second;
  }

  void add_task_failure(const Value& reason, std::string_view task) const {
    const std::string_view kind = text_at(reason["Reason"]);
    // Spark ends such attempts itself, as when another was faster or the stage has failed.
    if (kind.empty() || kind == "TaskKilled" || kind == "TaskCommitDenied" || kind == "Resubmitted") return;
    const std::string_view trace = text_at(reason["Full Stack Trace"]);
    const std::string summary =
        kind == "ExceptionFailure"
            ? concat(text_at(reason["Class Name"]), ": ", text_at(reason["Description"]))
            : concat(kind, ": ", text_at(reason["Loss Reason"]), text_at(reason["Message"]));
    add_failure(trace.empty() ? summary : trace, task);
  }

  void add_failure(std::string_view text, std::string_view task) const {
    traces_->move_to(place_.line, {}, task);
    traces_->add_text(text);
    traces_->finish();
    if (!text.empty() && !contains(text, " cancelled ")) traces_->note_complaint(text);
  }

  void on_stage_memory(const Value& event) {
    add_memory(text_at(event["Executor ID"]), number_at(event["Stage ID"]), event["Executor Metrics"]);
  }

  // A task that ends between two samples has only zeros.
  void add_memory(std::string_view executor_id, std::uint64_t stage, const Value& peaks) {
    const std::uint64_t heap = number_at(peaks["JVMHeapMemory"]);
    if (heap == 0) return;
    const auto raise = [](std::uint64_t& peak, std::uint64_t value) { peak = std::max(peak, value); };
    const std::uint64_t overhead =
        number_at(peaks["JVMOffHeapMemory"]) + number_at(peaks["DirectPoolMemory"]);
    Executor& executor = run_.executors[excerpt(executor_id)];
    raise(executor.peak_heap, heap);
    raise(executor.peak_heap_by_stage[stage], heap);
    raise(executor.peak_overhead, overhead);
    raise(executor.peak_off_heap, overhead + number_at(peaks["OffHeapUnifiedMemory"]));
  }

  void on_block(const Value& event) {
    const Value info = event["Block Updated Info"];
    note_block(text_at(info["Block ID"]), info);
  }

  // Copies on other executors, and a block's removal, do not change its size.
  void note_block(std::string_view name, const Value& status) {
    if (!name.starts_with("rdd_") && !(name.starts_with("broadcast_") && contains(name, "_piece"))) return;
    std::uint64_t& bytes = blocks_[excerpt(name)];
    bytes = std::max({bytes, number_at(status["Memory Size"]), number_at(status["Disk Size"])});
  }

  void add_block(std::string_view name, std::uint64_t bytes) {
    if (name.starts_with("broadcast_")) {
      run_.broadcasts[std::string(name.substr(0, name.rfind('_')))] += bytes;
      return;
    }
    std::uint64_t rdd = 0;
    std::from_chars(name.data() + name.find('_') + 1, name.data() + name.size(), rdd);
    if (const auto found = stage_of_cache_.find(rdd); found != stage_of_cache_.end())
      run_.stages[found->second].costs.cached_bytes += bytes;
  }

  void on_plan(const Value& event) { find_broadcast_metrics(event["sparkPlanInfo"]); }

  void find_broadcast_metrics(const Value& node) {
    if (text_at(node["nodeName"]) == "BroadcastExchange") {
      for (const Value& metric : items_at(node["metrics"])) {
        if (text_at(metric["name"]).starts_with("data size"))
          broadcast_metrics_.insert(number_at(metric["accumulatorId"]));
      }
    }
    for (const Value& child : items_at(node["children"])) find_broadcast_metrics(child);
  }

  void on_driver_metrics(const Value& event) {
    for (const Value& update : items_at(event["accumUpdates"])) {
      if (!broadcast_metrics_.contains(number_at(update.at(0)))) continue;
      std::uint64_t& bytes =
          run_.broadcasts[concat("a broadcast join of query ", number_at(event["executionId"]))];
      bytes = std::max(bytes, number_at(update.at(1)));
    }
  }

  simdjson::dom::parser json_;
  TraceParser* traces_ = nullptr;
  Place place_;
  bool is_last_damaged_ = false;
  Run run_;
  std::map<std::uint64_t, std::uint64_t> last_rdds_;  ///< By stage.
  std::map<std::uint64_t, std::uint64_t> stage_of_cache_;
  std::map<std::pair<std::uint64_t, std::string>, std::uint64_t> first_finish_;  ///< By stage and executor.
  std::map<std::string, std::uint64_t> blocks_;
  std::set<std::uint64_t> broadcast_metrics_;
};

bool looks_like_events(std::string_view head) {
  // Its first line may be cut, or a tool may have put the events in an array.
  static const Pattern damaged(
      R"(\A(?:.*\n|\s*\[\s*)\{\s*"Event"\s*:\s*"(?:SparkListener|org\.apache\.spark\.))");
  return !event_name(head).empty() || damaged.is_in(head);
}

EventReader::EventReader() : events_(std::make_unique<Events>()) {}
EventReader::~EventReader() = default;

void EventReader::read(LineReader& lines, TraceParser& traces, const std::string& file) {
  events_->read(lines, traces, file);
}

std::uint64_t EventReader::damaged_lines() const { return events_->damaged_lines; }
Run EventReader::take_run() { return events_->finish(); }

}  // namespace kryopp::detail::doctor
