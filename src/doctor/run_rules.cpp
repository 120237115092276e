#include "doctor/run_rules.hpp"

#include <algorithm>
#include <functional>

#include "doctor/faster_shuffle.hpp"
#include "doctor/wording.hpp"
#include "report/figures.hpp"
#include "wire/message.hpp"

namespace kryopp::detail::doctor {
namespace {

// Below these a share or a ratio is mostly the JVM's warming up, and not worth anyone's time.
constexpr std::uint64_t notable_time = 5'000;
constexpr std::uint64_t notable_task_bytes = 8 * mebibyte;
constexpr std::uint64_t skew_factor = 5;  // As spark.sql.adaptive.skewJoin.skewedPartitionFactor.
constexpr std::uint64_t large_broadcast = 256 * mebibyte;
constexpr std::size_t most_findings_of_rule = 5;

class RunRules {
 public:
  RunRules(const Run& run, std::uint64_t partition_bytes, Findings& findings)
      : run_(run), settings_(run.settings), partition_bytes_(partition_bytes), findings_(findings) {
    for (const auto& [id, stage] : run.stages) stages_.push_back(&stage);
    std::ranges::stable_sort(stages_, std::greater{},
                             [](const Stage* stage) { return stage->costs.task_time; });
  }

  void check() {
    if (!stages_.empty()) check_reach();
    check_time_shares();
    for (const auto rule :
         {&RunRules::skew, &RunRules::large_partitions, &RunRules::large_result, &RunRules::kryo_setup})
      check_stages(rule);
    check_broadcasts();
    check_memory();
  }

 private:
  void add(Finding finding) {
    finding.place.file = run_.file;
    findings_.push_back(std::move(finding));
  }

  // A loop runs one stage many times. The costliest few stand for the rest.
  void check_stages(std::optional<Finding> (RunRules::*rule)(const Stage&) const) {
    std::vector<std::string_view> names;
    std::vector<std::string> others;
    for (const Stage* stage : stages_) {
      std::optional<Finding> finding = (this->*rule)(*stage);
      if (!finding) continue;
      if (names.size() == most_findings_of_rule || std::ranges::count(names, stage->name) > 0) {
        others.push_back(concat(stage->id));
      } else {
        names.emplace_back(stage->name);
        add(std::move(*finding));
      }
    }
    if (!others.empty())
      findings_.back().message +=
          concat(" So too in ", others.size() == 1 ? "stage " : "stages ", listed(others), '.');
  }

  void check_reach() {
    std::vector<std::string> reached;
    std::uint64_t bytes = 0;
    bool has_rows = false;
    bool has_pickles = false;
    for (const auto& [id, stage] : run_.stages) {
      if (stage.uses_serializer()) reached.push_back(concat(id));
      if (stage.shuffle() == Content::objects) bytes += stage.costs.shuffle_bytes;
      has_rows |= stage.is_dataframe;
      has_pickles |= stage.output == Content::pickles;
    }
    const std::string others = concat(has_rows ? " DataFrames keep their rows in Spark's own format." : "",
                                      has_pickles ? " Python RDDs hold bytes that Python has pickled." : "");
    if (reached.empty()) {
      return add(
          {"events.kryo-cannot-help", Severity::info,
           concat(
               "No stage shuffles the objects of an RDD or caches them serialized, so Kryo cannot help here.",
               others),
           "Leave the serializer as it is. It still writes broadcasts and results, and Encoders.kryo uses "
           "Kryo "
           "whatever is set."});
    }
    if (!run_.has_settings || !settings_.uses_java()) return;
    add({"events.java-serializer",
         Severity::info,
         concat("Java serialization shuffles or caches the objects of an RDD in ",
                reached.size() == 1 ? "stage " : "stages ", listed(reached),
                ", unless those are primitives or strings. That shuffles ", size_text(bytes), ", of ",
                size_text(run_.total().shuffle_bytes), " in all.", others),
         "Kryo with registered classes may be smaller and faster, but compression hides much of the "
         "difference. It skips transient fields, writeObject and readObject, so check the job's results. Try "
         "it, "
         "and give doctor both event logs to compare:",
         {conf_option(key::serializer, spark_kryo_serializer)}});
  }

  void check_time_shares() {
    const Costs total = run_.total();
    const auto share = [&](std::uint64_t Costs::* cost) {
      const auto* worst =
          *std::ranges::max_element(stages_, {}, [&](const Stage* stage) { return stage->costs.*cost; });
      return concat(duration_text(total.*cost), ", ", share_text(total.*cost, total.task_time),
                    " of the task time, and most in ", title_of(*worst), '.');
    };
    const std::uint64_t usual_gc = total.task_time / (total.gc_time < 2 * notable_time ? 4 : 10);
    if (total.gc_time >= notable_time / 5 && total.gc_time >= usual_gc) {
      add({"events.gc-time", Severity::warning, concat("Garbage collection took ", share(&Costs::gc_time)),
           "Hold fewer objects at once: use reduceByKey in place of groupByKey, more partitions, or a "
           "serialized "
           "storage level for caches. Or raise spark.executor.memory."});
    }
    if (total.warm_serialization_time >= std::max(notable_time, total.task_time / 5)) {
      add({"events.serialization-time", Severity::warning,
           concat(
               "Apart from each executor's first tasks in a stage, deserializing tasks and serializing their "
               "results took ",
               share(&Costs::warm_serialization_time)),
           "Broadcast large objects instead of capturing them in closures, which Kryo never writes. Use "
           "fewer, "
           "longer tasks, and return less to the driver."});
    }
  }

  std::uint64_t partitions_for(std::uint64_t bytes) const {
    return (bytes + partition_bytes_ - 1) / partition_bytes_;
  }

  std::string target_text(const Stage& stage, std::uint64_t bytes) const {
    return concat("Its ", size_text(bytes), " would fill ",
                  count_text(partitions_for(bytes), "partition", "partitions"), " of ",
                  size_text(partition_bytes_), ", and it has ", count_text(stage.tasks.size()), '.');
  }

  bool reads_rows(const Stage& stage) const {
    return stage.is_dataframe && stage.reads_shuffle && !is_before(settings_.release, 3, 0);
  }

  std::vector<std::string> adaptive_options(const Stage& stage, std::uint64_t bytes) const {
    std::vector<std::string> options;
    if (!stage.has_adaptive_read &&
        !settings_.flag("spark.sql.adaptive.enabled").value_or(!is_before(settings_.release, 3, 2)))
      options.push_back(conf_option("spark.sql.adaptive.enabled", "true"));
    if (partitions_for(bytes) >
        std::max(stage.tasks.size(), settings_.number("spark.sql.shuffle.partitions").value_or(200)))
      options.push_back(conf_option("spark.sql.shuffle.partitions", concat(partitions_for(bytes))));
    options.push_back(
        conf_option("spark.sql.adaptive.advisoryPartitionSizeInBytes", size_setting(partition_bytes_)));
    return options;
  }

  std::optional<Finding> skew(const Stage& stage) const {
    const Spread bytes = spread_of(stage, &Task::bytes);
    const Spread time = spread_of(stage, &Task::time);
    const bool holds_nearly_all = stage.tasks.size() >= skew_factor && bytes.most > bytes.total / 10 * 9;
    const bool by_size =
        bytes.most >= notable_task_bytes && (bytes.most / skew_factor >= bytes.median || holds_nearly_all);
    const bool by_time = time.most >= 6 * notable_time && time.most / skew_factor >= time.median;
    if (!by_size && !by_time) return std::nullopt;
    Finding finding{
        "events.skew", Severity::warning,
        concat("There is skew in ", title_of(stage), ": its largest task reads ", size_text(bytes.most), ", ",
               share_text(bytes.most, bytes.total), " of all, against a median of ", size_text(bytes.median),
               ", and its slowest takes ", duration_text(time.most), " against ", duration_text(time.median),
               '.'),
        ""};
    if (!by_size) {
      finding.fix = "The sizes do not explain it, so look for costly records or a slow host in that task.";
    } else if (!stage.reads_shuffle) {
      finding.fix = concat(target_text(stage, bytes.total),
                           " Store the input in even, splittable files, or repartition it first.");
    } else {
      finding.fix = concat(target_text(stage, bytes.total),
                           " No count of partitions splits one hot key: salt it, filter it "
                           "out, or aggregate before the shuffle.");
      if (!stage.is_dataframe)
        finding.fix +=
            " kryopp profile finds it in the shuffle's files. Adaptive execution does not apply to RDDs.";
    }
    if (by_size && reads_rows(stage)) {
      finding.fix += " For a join, adaptive execution can split it:";
      finding.paste = adaptive_options(stage, bytes.total);
      finding.paste.push_back(conf_option("spark.sql.adaptive.skewJoin.enabled", "true"));
      finding.paste.push_back(conf_option("spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes",
                                          size_setting(partition_bytes_)));
    }
    return finding;
  }

  std::optional<Finding> large_partitions(const Stage& stage) const {
    const Spread bytes = spread_of(stage, &Task::bytes);
    if (!stage.reads_shuffle || bytes.median / 2 < partition_bytes_ ||
        partitions_for(bytes.total) <= stage.tasks.size())
      return std::nullopt;
    Finding finding{"events.large-partitions", Severity::warning,
                    concat("The median task of ", title_of(stage), " reads ", size_text(bytes.median), '.'),
                    target_text(stage, bytes.total)};
    if (reads_rows(stage)) finding.paste = adaptive_options(stage, bytes.total);
    finding.fix += finding.paste.empty()
                       ? " Give that number to the operation that shuffles, or to repartition."
                       : " Unless the job repartitions to a number of its own:";
    return finding;
  }

  std::optional<Finding> large_result(const Stage& stage) const {
    const std::uint64_t given = settings_.size("spark.driver.maxResultSize", 1).value_or(0);
    const std::uint64_t limit = given > 0 ? given : 1024 * mebibyte;
    if (stage.costs.result_bytes < std::min(limit / 2, large_broadcast)) return std::nullopt;
    return Finding{
        "events.large-result", Severity::warning,
        concat("The tasks of ", title_of(stage), " send ", size_text(stage.costs.result_bytes),
               " to the driver, which must hold all of it within spark.driver.maxResultSize and its heap."),
        "Write the data instead of collecting it, or reduce it on the executors first."};
  }

  // The bypass writer opens a stream, and so makes a Kryo, for each reducer to which a task has a record.
  std::optional<Finding> kryo_setup(const Stage& stage) const {
    constexpr std::string_view threshold = "spark.shuffle.sort.bypassMergeThreshold";
    if (settings_.text("spark.shuffle.manager").starts_with("kryopp.")) return std::nullopt;
    if (settings_.uses_java() || stage.shuffle() != Content::objects || !stage.consumer ||
        combines_first(*stage.consumer) ||
        stage.consumer->partitions > settings_.number(threshold).value_or(200)) {
      return std::nullopt;
    }
    std::uint64_t kryos = 0;
    for (const Task& task : stage.tasks) kryos += std::min(task.records_written, stage.consumer->partitions);
    const std::uint64_t time = kryos * microseconds_for_a_kryo / 1000;
    if (time < notable_time / 5 || time < stage.costs.task_time / 20) return std::nullopt;
    return Finding{"events.kryo-setup",
                   Severity::warning,
                   concat("The bypass shuffle writer makes a Kryo for each of ", stage.consumer->partitions,
                          " reducers in each task of ", title_of(stage), ": up to ", count_text(kryos),
                          ", which take an estimated ", duration_text(time), " of its ",
                          duration_text(stage.costs.task_time), '.'),
                   "Have Spark take the serialized writer, which needs one for a task:",
                   {conf_option(threshold, concat(stage.consumer->partitions - 1))}};
  }

  void check_broadcasts() {
    std::vector<std::string> large;
    for (const auto& [name, bytes] : run_.broadcasts) {
      if (bytes >= large_broadcast) large.push_back(concat(name, " (", size_text(bytes), ')'));
    }
    if (large.empty()) return;
    add({"events.large-broadcast", Severity::warning,
         concat("The driver and every executor hold the whole of ", listed(large), '.'),
         "Broadcast only the fields and rows that are needed, or join by shuffling: drop the broadcast hint, "
         "or lower "
         "spark.sql.autoBroadcastJoinThreshold."});
  }

  // As ResourceProfile.calculateOverHeadMemory. Nothing if no cluster manager enforces it, or it is not
  // known.
  std::optional<std::uint64_t> overhead_for(std::uint64_t heap) const {
    const std::string_view master = settings_.text("spark.master");
    if (master.starts_with("local") || master.starts_with("spark://")) return std::nullopt;
    if (settings_.find(key::executor_overhead) != nullptr)
      return settings_.size(key::executor_overhead, mebibyte);
    std::optional<double> factor = 0.1;
    // The last that is set wins. The second is EMR's. On Kubernetes, Spark sets the first for Python and R.
    for (const std::string_view key :
         {"spark.kubernetes.memoryOverheadFactor", "spark.yarn.executor.memoryOverheadFactor",
          "spark.executor.memoryOverheadFactor"}) {
      const bool is_foreign = master.starts_with(contains(key, "kubernetes") ? "yarn" : "k8s") &&
                              !key.starts_with("spark.executor");
      if (settings_.find(key) != nullptr && !is_foreign) factor = parse_fraction(settings_.text(key));
    }
    if (!factor || *factor > 100) return std::nullopt;
    const std::uint64_t mebibytes = std::min(heap / mebibyte, std::uint64_t{1} << 30U);
    return std::max(static_cast<std::uint64_t>(*factor * static_cast<double>(mebibytes)) * mebibyte,
                    settings_.size("spark.executor.minMemoryOverhead", mebibyte).value_or(384 * mebibyte));
  }

  void check_memory() {
    if (!run_.has_settings) return;
    const std::uint64_t heap = settings_.size(key::executor_memory, mebibyte).value_or(1024 * mebibyte);
    const std::uint64_t overhead = overhead_for(heap).value_or(0);
    std::uint64_t highest = overhead;
    std::vector<std::string> full_heaps;
    std::vector<std::string> full_overheads;
    for (const auto& [id, executor] : run_.executors) {
      if (id == "driver") continue;
      if (executor.peak_heap > heap / 10 * 9)
        full_heaps.push_back(concat(size_text(executor.peak_heap), " on executor ", id));
      highest = std::max(highest, executor.peak_overhead);
      if (overhead > 0 && executor.peak_overhead > overhead / 10 * 9)
        full_overheads.push_back(concat(size_text(executor.peak_overhead), " on executor ", id));
    }
    if (!full_heaps.empty()) {
      add({"events.heap-peak", Severity::info,
           concat("The heap of ", size_text(heap), " peaked at ", listed(full_heaps),
                  ". That counts garbage too."),
           "If garbage collection is slow as well, use more partitions or raise spark.executor.memory."});
    }
    if (!full_overheads.empty()) {
      add({"events.off-heap-peak",
           Severity::warning,
           concat("Memory outside the heap peaked at ", listed(full_overheads),
                  ", and YARN or Kubernetes allows ", size_text(overhead),
                  " for it. Kryo's buffers are on the heap, and not the cause."),
           "Allow more:",
           {conf_option(key::executor_overhead, concat(highest / mebibyte * 2, 'm'))}});
    }
  }

  const Run& run_;
  const JobSettings& settings_;
  std::uint64_t partition_bytes_;
  Findings& findings_;
  std::vector<const Stage*> stages_;  ///< The costliest first.
};

}  // namespace

void check_run(const Run& run, std::uint64_t partition_bytes, Findings& findings) {
  RunRules(run, partition_bytes, findings).check();
}

bool uses_serializer(const Run& run) {
  return std::ranges::any_of(run.stages, [](const auto& each) { return each.second.uses_serializer(); });
}

}  // namespace kryopp::detail::doctor
