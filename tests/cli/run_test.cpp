// `kryopp run` around commands that are no Spark jobs, and the report on a saved folder. tests/live has real
// Spark.

#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "support/files.hpp"
#include "support/program.hpp"

namespace kryopp::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class RunCommand : public testing::Test {
 protected:
  // An archive that has an empty file of the agent's name.
  RunCommand() {
    const Buffer name(bytes_of("kryopp/spark/live/Agent.class"));
    const Buffer entry = hex("0a00 0000 0000 0000 2100 00000000 00000000 00000000 1d00 0000");
    add_on = folder.write("add-on.jar", hex("504b0304") + entry + name + hex("504b0102 0a00") + entry +
                                            hex("0000 0000 0000 00000000 00000000") + name +
                                            hex("504b0506 0000 0000 0100 0100 4b000000 3b000000 0000"));
  }

  Outcome run(const Arguments& job, Bytes input = {}) const {
    Arguments arguments{"run", "-o", report, "--add-on", add_on, "--"};
    arguments.insert(arguments.end(), job.begin(), job.end());
    return run_kryopp(arguments, input);
  }

  TemporaryFolder folder;
  std::string report = folder.path("a report");
  std::string add_on;
};

TEST_F(RunCommand, PassesOnArgumentsInputOutputAndStatus) {
  const Outcome outcome = run({"sh", "-c", R"(printf '%s|' "$@"; cat; echo oops >&2; exit 7)", "sh", "[a,b]",
                               "", "--", "-o", "--help"},
                              bytes_of("input"));
  EXPECT_EQ(outcome.status, 7);
  EXPECT_EQ(outcome.out, "[a,b]||--|-o|--help|input");
  EXPECT_THAT(outcome.err, testing::StartsWith("oops\n"));
  EXPECT_THAT(outcome.err, HasSubstr("The job failed with exit status 7."));
  EXPECT_EQ(std::filesystem::status(report).permissions(), std::filesystem::perms::owner_all);
}

TEST_F(RunCommand, PassesOnASignalAndEndsAsTheJobDid) {
  EXPECT_EQ(run({"sh", "-c", "trap 'exit 9' TERM; kill $PPID; while :; do sleep 0.05; done"}).status, 9);
  EXPECT_EQ(run({"sh", "-c", "kill $$"}).status, -SIGTERM);
  EXPECT_THAT(read_file(report + "/report.json").text(), HasSubstr(R"("exit_status": 143)"));
}

TEST_F(RunCommand, PutsTheCauseOfAFailureFirst) {
  const Outcome outcome =
      run({"sh", "-c",
           "echo 'org.apache.spark.SparkException: Kryo serialization failed: Buffer overflow. "
           "Available: 0, required: 9'; exit 1"});
  EXPECT_THAT(outcome.err, HasSubstr("exit status 1.\n\nerror [log.overflow]"));
  EXPECT_THAT(outcome.err, HasSubstr("\n--conf spark.kryoserializer.buffer.max=2047m\n"));
}

TEST_F(RunCommand, SaysWhatToSetIfTheDriverRunsElsewhere) {
  const Outcome outcome = run({"true"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("spark.plugins=kryopp.spark.Insight"));
  EXPECT_FALSE(std::filesystem::exists(report + "/output.log"));
}

TEST_F(RunCommand, RefusesMistakesBeforeTheJobStarts) {
  EXPECT_TRUE(fails(run({}), 2, "after --"));
  EXPECT_TRUE(fails(run_kryopp({"run", "spark-submit", "app.jar"}), 2, "after --"));
  EXPECT_TRUE(fails(run({"no-such-spark-submit"}), 127, "cannot run no-such-spark-submit"));
  report = folder.path("");
  EXPECT_TRUE(fails(run({"echo", "started"}), 2, "is not the folder of a run"));
  add_on = data_path("app-java.jar");
  EXPECT_TRUE(fails(run({"echo", "started"}), 2, "is not the add-on"));
}

/// A copy of a folder that real Spark has left, to change.
class SavedJob : public testing::Test {
 protected:
  SavedJob() { std::filesystem::copy(data_path("job-v1"), job, std::filesystem::copy_options::recursive); }

  void change(std::string_view from, std::string_view to) const {
    std::string text = read_file(job + "/job.json").text();
    ASSERT_THAT(text, HasSubstr(from));
    folder.write("job/job.json", bytes_of(text.replace(text.find(from), from.size(), to)));
  }

  Outcome profile() const { return run_kryopp({"profile", job, "--json"}); }

  TemporaryFolder folder;
  std::string job = folder.path("job");
};

TEST_F(SavedJob, OpensWithItsAdviceAndProfiles) {
  EXPECT_THAT(profile().out, HasSubstr(R"("choice": "kryo_safe")"));
  const std::string text = run_kryopp({"profile", job}).out;
  EXPECT_THAT(text, HasSubstr("\n--conf 'spark.kryo.classesToRegister=kryopp.run.jobs.Records$"));
  EXPECT_THAT(text, HasSubstr("value.lines[].cents"));
  EXPECT_THAT(run_kryopp({"profile", job, "--hide-keys", "--json"}).out, HasSubstr(R"("key": "key 1")"));
  EXPECT_THAT(run_kryopp({"profile", job, job}).out, HasSubstr("shuffled"));
  EXPECT_TRUE(fails(run_kryopp({"profile", job, "--baseline", job + "/stage-0"}), 2, "other job's folder"));
}

TEST_F(SavedJob, GetsNoSwitchToKryoPastAShuffleThatWasNotTried) {
  change(R"("datasets" : [ )", R"("datasets" : [ {"name": "stage-9", "content": "objects", "bytes": 1}, )");
  EXPECT_THAT(profile().out, HasSubstr("it could not be tried on stage 9"));
  EXPECT_THAT(profile().out, Not(HasSubstr(R"("choice")")));
}

TEST_F(RunCommand, KeepsTheEarlierReportIfTheJobCannotStart) {
  ASSERT_EQ(run({"sh", "-c", "exit 7"}).status, 7);
  EXPECT_TRUE(fails(run({"/no/spark-submit"}), 127, "Check its path"));
  EXPECT_THAT(read_file(report + "/report.json").text(), HasSubstr(R"("exit_status": 7)"));
}

TEST_F(SavedJob, ThatFailedIsNotCuredByAKryoThatLosesData) {
  std::filesystem::create_directory(folder.path("run"));
  change(R"("datasets" : [ )",
         R"("datasets" : [ {"name": "stage-9", "content": "objects", "bytes": 1, "trials": {
    "current": {}, "kryo": {"problem": "a.Cart.items comes back as null"}}}, )");
  std::filesystem::rename(job, folder.path("run/app"));
  job = folder.path("run");
  folder.write(
      "run/run.json",
      bytes_of(R"({"format": "kryopp-run", "version": 1, "exit_status": 1, "applications": ["app"]})"));
  folder.write(
      "run/output.log",
      bytes_of("ERROR TaskSetManager: task 0.0 in stage 2.0 (TID 8) had a not serializable result: a.Part\n"
               "java.io.NotSerializableException: a.Part\n"
               "\tat org.apache.spark.serializer.SerializationStream.writeValue(Serializer.scala:134)\n"
               "\tat org.apache.spark.shuffle.sort.BypassMergeSortShuffleWriter.write(Writer.java:171)\n"));
  EXPECT_THAT(profile().out, HasSubstr("Kryo is not proven safe for this job: in stage 9, a.Cart.items"));
  EXPECT_THAT(profile().out, Not(HasSubstr("--conf spark.serializer")));
}

TEST_F(SavedJob, GetsNoAdviceThatCostsMuchCpu) {
  change(R"("datasets" : [ )",
         R"("datasets" : [ {"name": "stage-9", "content": "objects", "bytes": 1, "trials": {
    "current": {}, "kryo": {}, "kryo_registered": {}, "kryo_safe": {"cpu_micros": 60000000}}}, )");
  EXPECT_THAT(profile().out, Not(HasSubstr(R"("choice": "kryo_safe")")));
}

TEST_F(SavedJob, ReportsDamage) {
  std::filesystem::resize_file(job + "/stage-0/classes.jar", 10);
  EXPECT_THAT(profile().out, HasSubstr("kryopp cannot read its sample"));
  change("stage-0", "stage-../..");
  EXPECT_TRUE(fails(profile(), 1, "expected a name such as stage-3"));
}

TEST_F(SavedJob, HasAPageThatWorksInChromium) {
  if (std::string_view(KRYOPP_CHROMIUM).ends_with("NOTFOUND"))
    GTEST_SKIP() << "it needs chromium-headless-shell";
  change("mapToPair", "<img src=x>");
  const std::string page = folder.path("page.html");
  ASSERT_EQ(run_kryopp({"profile", job, "--html", page}).status, 0);
  const std::string command = KRYOPP_CHROMIUM " --headless --no-sandbox --disable-gpu --user-data-dir='" +
                              folder.path("chromium") + "' --dump-dom 'file://" + page + "#b1' >'" +
                              folder.path("dom") + "' 2>'" + folder.path("log") + "'";
  // NOLINTNEXTLINE(bugprone-command-processor): the paths are the test's own.
  ASSERT_EQ(std::system(command.c_str()), 0) << read_file(folder.path("log")).text();
  const std::string dom = read_file(folder.path("dom")).text();
  EXPECT_LT(dom.find("--conf spark.serializer="), dom.find("Stages by shuffled bytes"));
  for (const char* part : {R"(class="box zoomed" data-box="b1")", "bytes by partition", "&lt;img src=x&gt;"})
    EXPECT_THAT(dom, HasSubstr(part));
  EXPECT_THAT(dom, Not(HasSubstr("<img")));
  EXPECT_THAT(dom, Not(HasSubstr("<i>endless")));
}

}  // namespace
}  // namespace kryopp::test
