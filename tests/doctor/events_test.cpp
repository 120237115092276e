#include <gtest/gtest.h>

#include "doctor/examine.hpp"
#include "doctor/report.hpp"
#include "json/json.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "wire/message.hpp"
#include "wire/sizes.hpp"

namespace kryopp::test {
namespace {

using detail::concat;
using detail::mebibyte;
using testing::IsSubstring;

// JSON in which ` stands for ".
std::string event(std::string_view name, std::string members) {
  detail::doctor::replace_all(members, "`", "\"");
  return concat(R"({"Event":")", name, "\",", members, "}\n");
}

struct TaskFigures {
  std::uint64_t read = mebibyte;
  std::uint64_t time = 1000;
  std::uint64_t gc = 0;
  std::uint64_t deserialization = 0;
  std::uint64_t result = 0;
  std::uint64_t heap = 0;
  std::uint64_t direct = 0;
  std::uint64_t finish = 0;  ///< All are launched at 0, so with this they run side by side.
  std::uint64_t records = 1000;
};

/// A job of two stages: the first shuffles, and the second has the given tasks.
struct LoggedRun {
  std::string release = "4.1.2";
  std::string settings = "`spark.serializer`:`org.apache.spark.serializer.KryoSerializer`";
  std::string writer = "map";
  std::string writer_rdd = "MapPartitionsRDD";
  std::string reader = "groupByKey";
  int maps = 2;
  int reducers = 5;
  std::uint64_t written = mebibyte;
  std::uint64_t records = 1000;
  bool is_cached = false;
  TaskFigures usual = {};
  std::optional<TaskFigures> last = {};
  std::string more = {};

  /// An odd one reads the stage before it. Every even one ends in the same RDD, as after a cache.
  static std::string stage(int id, std::string_view rdd, std::string_view operation, int partitions,
                           bool on_disk) {
    const bool is_reader = id % 2 == 1;
    return event("SparkListenerStageSubmitted",
                 concat("`Stage Info`:{`Stage ID`:", id, ",`Stage Name`:`", operation,
                        " at <Job>.scala:", partitions, "`,`Parent IDs`:[", is_reader ? concat(id - 1) : "",
                        "],`RDD Info`:[{`RDD ID`:", is_reader ? id + 1 : 1, ",`Name`:`", rdd,
                        R"(`,`Scope`:`{\`name\`:\`)", operation, R"(\`}`,`Parent IDs`:[)", is_reader ? 1 : 0,
                        "],`Number of Partitions`:", partitions,
                        ",`Storage Level`:{`Use Disk`:", on_disk ? "true" : "false", "}}]}"));
  }

  static std::string task(int stage, const TaskFigures& figures, std::uint64_t written) {
    return event(
        "SparkListenerTaskEnd",
        concat("`Stage ID`:", stage, ",`Task Type`:`", written > 0 ? "ShuffleMapTask" : "ResultTask",
               "`,`Task End Reason`:{`Reason`:`Success`},`Task Info`:{`Executor ID`:`7`,`Finish Time`:",
               figures.finish, "},`Task Executor Metrics`:{`JVMHeapMemory`:", figures.heap,
               ",`DirectPoolMemory`:", figures.direct, "},`Task Metrics`:{`Executor Run Time`:", figures.time,
               ",`JVM GC Time`:", figures.gc, ",`Executor Deserialize Time`:", figures.deserialization,
               ",`Result Size`:", figures.result, ",`Shuffle Read Metrics`:{`Remote Bytes Read`:",
               figures.read, "},`Shuffle Write Metrics`:{`Shuffle Bytes Written`:", written,
               ",`Shuffle Records Written`:", figures.records, "}}"));
  }

  std::string text() const {
    std::string log = event("SparkListenerLogStart", concat("`Spark Version`:`", release, '`')) +
                      event("SparkListenerEnvironmentUpdate", concat("`Spark Properties`:{", settings, '}')) +
                      stage(0, writer_rdd, writer, maps, false);
    for (int i = 0; i < maps; ++i) log += task(0, {.read = 0, .time = 100, .records = records}, written);
    log += stage(1, writer == "Exchange" ? "ShuffledRowRDD" : "ShuffledRDD", reader, reducers, is_cached);
    for (int i = 1; i <= reducers; ++i) log += task(1, i == reducers ? last.value_or(usual) : usual, 0);
    return log + more + event("SparkListenerApplicationEnd", "`Timestamp`:1");
  }
};

std::string run_of(const LoggedRun& run) { return run.text(); }

std::string block(std::string_view name, std::uint64_t bytes) {
  return event("SparkListenerBlockUpdated",
               concat("`Block Updated Info`:{`Block ID`:`", name, "`,`Disk Size`:", bytes, '}'));
}

std::string broadcast_join(std::uint64_t bytes) {
  const std::string package = "org.apache.spark.sql.execution.ui.";
  return event(package + "SparkListenerSQLExecutionStart",
               "`sparkPlanInfo`:{`children`:[{`nodeName`:`BroadcastExchange`,`metrics`:[{`name`:`data "
               "size`,`accumulatorId`:9}]}]}") +
         event(package + "SparkListenerDriverAccumUpdates",
               concat("`executionId`:3,`accumUpdates`:[[8,9999999999],[9,", bytes, "]]"));
}

std::string ended(std::string_view reason) {
  return event("SparkListenerTaskEnd", concat("`Stage ID`:1,`Task End Reason`:{`Reason`:`", reason, "`}"));
}

TEST(DoctorEvents, EachRuleKnowsItsOwn) {
  const std::string healthy = run_of({});
  const TaskFigures hot{.read = 1000 * mebibyte};
  const std::string piece = block("broadcast_4_piece0", 200 * mebibyte);
  check_rules({
      {"events.kryo-cannot-help",
       run_of({.writer = "Exchange", .reader = "Exchange"}),
       {"DataFrames"},
       healthy},
      {"events.kryo-cannot-help",
       run_of({.writer_rdd = "PairwiseRDD"}),
       {"Python"},
       run_of({.writer = "Exchange", .is_cached = true})},
      {"events.java-serializer",
       run_of({.settings = ""}),
       {"in stage 0,", "2.00 MiB", "KryoSerializer"},
       run_of({.settings = "", .writer = "Exchange"})},
      {"events.skew",
       run_of({.last = hot}),
       {"stage 1", "8 partitions of 128 MiB", "not apply to RDDs"},
       run_of({.usual = {.read = 10}, .last = TaskFigures{}})},
      {"events.skew",
       run_of({.release = "3.1.2", .writer = "Exchange", .reader = "Exchange", .last = hot}),
       {"adaptive.enabled=true", "skewJoin.enabled=true"},
       run_of({.usual = hot})},
      {"events.skew",
       run_of({.last = TaskFigures{.time = 60'000}}),
       {"slow host"},
       run_of({.last = TaskFigures{.time = 9000}})},
      {"events.large-partitions", run_of({.usual = hot}), {"40 partitions"}, run_of({.last = hot})},
      {"events.large-partitions",
       run_of({.writer = "Exchange", .reader = "Exchange", .reducers = 200, .usual = hot}),
       {"spark.sql.shuffle.partitions=1563"},
       healthy},
      {"events.gc-time", run_of({.usual = {.gc = 300}}), {"28.8%", "stage 1"}, run_of({.usual = {.gc = 50}})},
      {"events.serialization-time",
       run_of({.usual = {.deserialization = 2000}}),
       {"closures"},
       run_of({.usual = {.time = 9, .deserialization = 90}})},
      {"events.serialization-time",
       run_of({.usual = {.deserialization = 2000}}),
       {"8.0 s"},
       run_of({.usual = {.deserialization = 2000, .finish = 3000}})},
      {"events.large-result",
       run_of({.usual = {.result = 100 * mebibyte}}),
       {"500 MiB"},
       run_of({.usual = {.result = mebibyte}})},
      {"events.large-broadcast",
       run_of({.more = piece + block("broadcast_4_piece1", 100 * mebibyte)}),
       {"broadcast_4 (300 MiB)"},
       run_of({.more = piece + piece})},
      {"events.large-broadcast",
       run_of({.more = broadcast_join(300 * mebibyte)}),
       {"query 3 (300 MiB)"},
       run_of({.more = broadcast_join(mebibyte)})},
      {"events.kryo-setup",
       run_of({.maps = 50, .reducers = 100}),
       {"5,000", "bypassMergeThreshold=99"},
       run_of({.maps = 50, .reducers = 201})},
      {"events.kryo-setup",
       run_of({.maps = 50, .reducers = 200}),
       {},
       run_of({.reader = "reduceByKey", .maps = 50, .reducers = 200})},
      {"events.faster-shuffle",
       run_of({.settings = "`spark.executor.extraClassPath`:`/a.jar`", .records = 600'000}),
       {"1,200,000", "manager=kryopp.spark.ShuffleManager", "executor.extraClassPath=/a.jar:/", "every node"},
       run_of({.reader = "reduceByKey", .records = 600'000})},
      {"events.faster-shuffle",
       run_of({.release = "3.5.5", .records = 600'000}),
       {},
       run_of({.release = "3.4.4", .records = 600'000})},
      {"events.faster-shuffle",
       run_of({.records = 600'000}),
       {},
       run_of({.settings = "`spark.shuffle.manager`:`a.RemoteShuffleManager`", .records = 600'000})},
      {"events.faster-shuffle",
       run_of({.records = 600'000}),
       {},
       run_of({.records = 600'000, .usual = {.time = 60'000}})},
      {"events.heap-peak",
       run_of({.usual = {.heap = 1000 * mebibyte}}),
       {"executor 7"},
       run_of({.usual = {.heap = 500 * mebibyte}})},
      {"events.off-heap-peak",
       run_of({.usual = {.heap = 1, .direct = 380 * mebibyte}}),
       {"memoryOverhead=768m"},
       run_of({.usual = {.heap = 1, .direct = 100 * mebibyte}})},
      {"input.damaged",
       run_of({.more = "{\"Event\":\"SparkListenerTaskEnd\",\n"}),
       {"1 line"},
       healthy + R"({"Event":"SparkListenerTaskEnd",)"},
      {"input.damaged", "\x1f\x8b\x08 and no more of gzip", {"could be read"}, "plain"},
      {"input.damaged", "[" + healthy, {"1 line"}, healthy},
      {"input.incomplete", healthy.substr(healthy.find("StageSubmitted")), {"settings"}, healthy},
      {"input.empty", "", {"no line"}, "\n"},
      {"log.unexplained",
       run_of({.more = ended("ExecutorLostFailure")}),
       {"ExecutorLostFailure"},
       run_of({.more = ended("TaskKilled")})},
      {"input.not-text", "PK\3\4 a jar", {"--classpath"}, std::string(100, '\0') + "a log"},
  });
  EXPECT_EQ(rules_of(examine({healthy})), "settings.registration-not-required");
}

TEST(DoctorEvents, AnRddThatIsShuffledTwiceHasAReaderEachTime) {
  const std::string again =
      LoggedRun::stage(2, "MapPartitionsRDD", "map", 1, false) + LoggedRun::task(2, {}, mebibyte) +
      LoggedRun::stage(3, "ShuffledRDD", "reduceByKey", 1, false) + LoggedRun::task(3, {}, 0);
  const Diagnosis diagnosis = examine({run_of({.more = again})});
  const auto reader_of = [&](std::uint64_t stage) {
    return diagnosis.runs.at(0).stages.at(stage).consumer.value().operation;
  };
  EXPECT_EQ(reader_of(0), "groupByKey");
  EXPECT_EQ(reader_of(2), "reduceByKey");
}

TEST(DoctorEvents, FailuresAndSettingsWithinAreExplained) {
  const std::string failure = event("SparkListenerTaskEnd",
                                    "`Stage ID`:1,`Task Info`:{`Index`:3},`Task End "
                                    "Reason`:{`Reason`:`ExceptionFailure`,`Full Stack Trace`:"
                                    "`java.lang.IllegalArgumentException: Class is not registered: a.B\\n`}");
  const Diagnosis diagnosis =
      examine({run_of({.settings = "`spark.kryo.classesToRegister`:`a.A`", .more = failure + failure})});
  EXPECT_EQ(rules_of(diagnosis), "log.not-registered settings.kryo-not-chosen events.java-serializer");
  EXPECT_EQ(diagnosis.findings[0].paste, Texts{"--conf 'spark.kryo.classesToRegister=a.A,a.B,[La.B;'"});
  EXPECT_EQ(diagnosis.findings[0].count, 1U);
}

TEST(DoctorEvents, TheOverheadIsTheOneThatSparkAsksFor) {
  const auto said = [](const std::string& settings, std::uint64_t peak) {
    const TaskFigures figures{.heap = 1, .direct = peak * mebibyte};
    return said_by(
        examine({run_of({.settings = "`spark.executor.memory`:`4g`," + settings, .usual = figures})}),
        "events.off-heap-peak");
  };
  for (const char* settings :
       {"`spark.executor.memoryOverhead`:`2g`,`spark.yarn.executor.memoryOverhead`:`1`",
        "`spark.yarn.executor.memoryOverhead`:`2048`", "`spark.executor.minMemoryOverhead`:`2g`",
        "`spark.kubernetes.memoryOverheadFactor`:`0.5`",
        "`spark.executor.memoryOverheadFactor`:`0.5`,`spark.kubernetes.memoryOverheadFactor`:`0.1`"}) {
    EXPECT_EQ(said(settings, 1800), "") << settings;
    EXPECT_PRED_FORMAT2(IsSubstring, "memoryOverhead=4096m", said(settings, 2000)) << settings;
  }
  EXPECT_EQ(said("`spark.master`:`spark://head:7077`", 2000), "");
}

TEST(DoctorEvents, NoSettingIsGuessedWithoutTheLogsStart) {
  const std::string log = run_of({});
  const Diagnosis diagnosis = examine({log.substr(log.find(R"({"Event":"SparkListenerStage)")), log});
  EXPECT_EQ(rules_of(diagnosis), "input.incomplete settings.registration-not-required");
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "JavaSerializer", report_text(diagnosis, 100));
}

TEST(DoctorEvents, AStageKeepsItsOperationAndFile) {
  std::string log = run_of({});
  detail::doctor::replace_all(log, "<Job>.scala", repeated("/a folder", 40) + "/nightly_job.py");
  EXPECT_PRED_FORMAT2(IsSubstring, " groupByKey at nightly_job.py:5 ", report_text(examine({log}), 60));
}

TEST(DoctorEvents, ThePartsOfARolledLogAreOneRun) {
  const std::string log = run_of({});
  const std::size_t middle = log.rfind(R"({"Event":"SparkListenerStage)");
  for (const Texts& names :
       {Texts{"eventlog-2026-03-02--10-00", "eventlog"}, Texts{"events_9_x", "events_10_x"}}) {
    const TemporaryFolder folder;
    const Texts parts{folder.write(names[1], bytes_of(log.substr(middle))),
                      folder.write(names[0], bytes_of(log.substr(0, middle)))};
    for (const Texts& inputs : {parts, Texts{folder.path()}}) {
      const Diagnosis diagnosis = examine({}, {.inputs = inputs});
      ASSERT_EQ(diagnosis.runs.size(), 1U);
      EXPECT_EQ(diagnosis.runs[0].total().task_time, 5200U);
      EXPECT_EQ(rules_of(diagnosis), "settings.registration-not-required");
    }
  }
}

TEST(DoctorEvents, ALogThatIsPassedOverIsReported) {
  const TemporaryFolder folder;
  folder.write("a.jar", bytes_of("PK\3\4"));
  EXPECT_EQ(rules_of(examine({}, {.inputs = {folder.path()}})), "input.empty");
  folder.write("driver.log", bytes_of("INFO done"));
  folder.write("eventLogs-app-1.zip", bytes_of("PK\3\4"));
  EXPECT_EQ(rules_of(examine({}, {.inputs = {folder.path()}})), "input.not-text");
}

TEST(DoctorEvents, TwoRunsCompareStageByStage) {
  const std::string before =
      run_of({.written = 4 * mebibyte, .is_cached = true, .more = block("rdd_2_0", 8 * mebibyte)});
  const std::string after =
      run_of({.reducers = 4, .is_cached = true, .more = block("rdd_2_0", 4 * mebibyte)});
  const Diagnosis diagnosis = examine({before, after});
  check_rule(
      {"events.comparison",
       "",
       {"2 stages", "shuffle 8.00 MiB to 2.00 MiB (-75.0%)", "cache 8.00 MiB to 4.00 MiB", "5.2 s to 4.2 s"},
       ""},
      diagnosis, examine({before}));
  EXPECT_EQ(diagnosis.comparison.size(), 2U);
  EXPECT_PRED_FORMAT2(
      IsSubstring, "not compared",
      said_by(examine({before, run_of({.writer = "a", .reader = "b"})}), "events.comparison"));
}

TEST(DoctorEvents, ThePageHasChartsAndKeepsTextAsText) {
  const std::string page = report_page(
      examine({run_of({.usual = {.heap = 300 * mebibyte}, .last = TaskFigures{.read = 99 * mebibyte}})}));
  EXPECT_PRED_FORMAT2(IsSubstring, "title=\"4 tasks from 0 B\"", page);
  EXPECT_PRED_FORMAT2(IsSubstring, "<td style=\"--heat:100\">300 MiB</td>", page);
  EXPECT_PRED_FORMAT2(IsSubstring, "&lt;Job&gt;", page);
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "<Job>", page);
}

TEST(DoctorProgram, TellsTheKindsInAFolderApart) {
  const TemporaryFolder folder;
  const std::string log = run_of({});
  const std::size_t middle = log.find(R"({"Event":"SparkListenerTaskEnd)");
  folder.write("a/eventlog_v2_x/events_10_x", bytes_of(log.substr(middle, log.size() - middle - 40)));
  folder.write("a/eventlog_v2_x/events_9_x", bytes_of(log.substr(0, middle)));
  folder.write("b.jar", bytes_of("PK\3\4"));
  folder.write("c.log", bytes_of("spark.master local"));
  folder.write("d.conf", bytes_of("INFO all is well"));
  const Outcome outcome = run_kryopp({"doctor", folder.path(), "--json"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  const detail::Json json = detail::parse_json(outcome.out, "the report");
  const detail::JsonPlace report(json, "the report");
  std::string kinds;
  for (const detail::JsonPlace& input : report.elements_in("inputs"))
    kinds += input.require("kind").text() + ';';
  EXPECT_EQ(kinds, "event log;binary file;settings file;log;");
  const detail::JsonPlace run = report.elements_in("runs").at(0);
  EXPECT_FALSE(run.require("ended").flag());
  EXPECT_EQ(run.require("task_ms").integer(0, INT64_MAX), 5200);
}

TEST(DoctorProgram, ExitsByWhatItFinds) {
  const Outcome failed = run_kryopp({"doctor", "-"}, bytes_of("KryoException: odd \x1b[2J \xff"));
  EXPECT_EQ(failed.status, 1);
  EXPECT_PRED_FORMAT2(IsSubstring, "error [log.unknown] standard input:1", failed.out);
  EXPECT_PRED_FORMAT2(IsSubstring, "odd \\x1b[2J \\xff", failed.out);
  EXPECT_EQ(run_kryopp({"doctor"}, bytes_of("INFO done")).out, "No problems found in 1 log.\n");
  EXPECT_EQ(
      run_kryopp({"doctor", "--conf", "spark.kryoserializer.buffer.max=2g", "--classpath", class_folder()})
          .status,
      1);
  EXPECT_EQ(run_kryopp({"doctor", "-", "--spark", "latest"}).status, 2);
  EXPECT_PRED_FORMAT2(IsSubstring, "no-such.log", run_kryopp({"doctor", "no-such.log"}).err);
}

}  // namespace
}  // namespace kryopp::test
