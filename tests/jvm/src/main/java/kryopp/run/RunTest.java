package kryopp.run;

import static kryopp.testing.MoreAssertions.assertContains;
import static kryopp.testing.MoreAssertions.assertEventually;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import kryopp.run.jobs.Extras;
import kryopp.spark.Insight;
import kryopp.testing.Commands;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** From one command to the report, through a real {@code bin/spark-submit}. */
final class RunTest {
  private static final String MODE = System.getProperty("kryopp.mode");
  private static final String MASTER = MODE.equals("cluster") ? Run.CLUSTER : Run.LOCAL;
  private static final Path SCRIPTS = Path.of(System.getProperty("kryopp.scripts"));
  private static final int RECORDS = 60_000;
  private static final List<String> KRYO =
      conf("spark.serializer=org.apache.spark.serializer.KryoSerializer");

  private static List<String> conf(String... settings) {
    return Stream.of(settings).flatMap(setting -> Stream.of("--conf", setting)).toList();
  }

  private static Run run(String job, List<String> options) throws Exception {
    return Run.of(job, Run.submit(MASTER, job, RECORDS, options));
  }

  @Test
  void aJobOnJavaSerialization() throws Exception {
    // So that eleven reducers are enough to leave the bypass writer.
    List<String> options = conf("spark.shuffle.sort.bypassMergeThreshold=10");
    Run before = run("java", options).succeeded();
    JsonNode report = before.report();
    assertEquals(3, report.get("stages").size());
    assertProfiled(report, "stages", "kryopp.run.jobs.Records$Line");
    assertProfiled(report, "caches", "kryopp.run.jobs.Records$Order");
    assertProfiled(report, "broadcasts", "java.util.HashMap");
    JsonNode largest = report.get("stages").get(0);
    assertEquals(RECORDS, largest.get("records").asInt());
    assertEquals(7, largest.at("/skew/largest_partition").asInt());
    assertEquals("7", largest.at("/profile/heaviest_keys/0/key").asText());
    assertTrue(largest.at("/profile/records").asInt() < RECORDS / 2, "the sample is unbounded");
    assertEquals("rwx------", permissionsOf(before.folder()));
    assertEquals("rw-------", permissionsOf(before.folder().resolve("report.html")));
    assertContains(String.join(" ", before.block()), KRYO.get(1), "Records$Order");

    Run after = followAdvice(before, "java", options);
    assertContains(
        Run.kryopp("profile", after.folder(), "--baseline", before.folder()),
        "predicted",
        "spark.kryo.classesToRegister");
    assertContains(after.text(), "Other Kryo settings will not help this job");

    Path moved = Files.move(before.folder(), Run.FOLDER.resolve("moved"));
    JsonNode again = Run.JSON.readTree(Run.kryopp("profile", moved, "--json"));
    assertEquals(report.get("recommendation"), again.get("recommendation"));
    assertEquals(largest.at("/profile/paths"), again.at("/stages/0/profile/paths"));
    Path sample = moved.resolve(report.get("application").asText()).resolve("stage-0");
    assertContains(Run.kryopp("dump", sample), "\"country\":");
  }

  /** Its plugin is set in code, its listener in a file, and its jar by a flag. */
  @Test
  @Tag("release")
  void aJobThatCallsRegisterKryoClassesKeepsItsPluginsJarsAndListeners() throws Exception {
    Path file = Run.FOLDER.resolve("job.conf");
    Files.writeString(
        file,
        "spark.kryo.unsafe=true\nspark.plugins.defaultList=\nspark.extraListeners="
            + Extras.class.getName());
    Path jar = Files.copy(Run.FOLDER.resolve("jobs.jar"), Run.FOLDER.resolve("more.jar"));
    List<String> options = List.of("--properties-file", "" + file, "--jars", "" + jar);
    String master = MODE.equals("local") ? Run.LOCAL : Run.CLUSTER;
    Run before = Run.of("registered", Run.submit(master, "registered", RECORDS, options));
    assertContains(before.succeeded().out(), " true\n", "the job's listener heard the end");
    assertContains(before.err() + before.out(), "/jars/more.jar");
    assertProfiled(before.report(), "stages", "kryopp.run.jobs.Records$Order");
    assertContains(before.text(), "classesToRegister=kryopp.run.jobs.Records$Order,");
    followAdviceUnlessQuick(before, "registered", options);
  }

  @Test
  void aJobWithARegistratorAndAHandWrittenSerializer() throws Exception {
    Run before = run("registrator", KRYO).succeeded();
    assertContains(String.join(" ", before.block()), "Records$Payment");
    assertProfiled(before.report(), "stages", "kryopp.run.jobs.Records$Money");
    followAdviceUnlessQuick(before, "registrator", KRYO);
  }

  @Test
  void aGraphxJob() throws Exception {
    Run before = run("graphx", List.of()).succeeded();
    JsonNode report = before.report();
    assertProfiled(report, "stages", "org.apache.spark.graphx.impl.VertexAttributeBlock");
    assertFalse(report.get("caches").isEmpty(), "no caches");
    followAdviceUnlessQuick(before, "graphx", List.of());
  }

  @Test
  void aDataFrameJob() throws Exception {
    Run run = run("dataframe", List.of()).succeeded();
    assertEquals("result: " + RECORDS + "\n", run.out());
    assertContains(run.text(), "Kryo will not help this job: its DataFrames");
    assertEquals(List.of(), run.block());
    JsonNode stage = run.report().get("stages").get(0);
    assertEquals("rows", stage.get("content").asText());
    assertEquals(3, stage.at("/skew/partitions").asInt());
  }

  @Test
  void aJobThatFailsWithABufferOverflow() throws Exception {
    List<String> options = new ArrayList<>(KRYO);
    options.addAll(conf("spark.kryoserializer.buffer.max=1m"));
    Run failed = run("overflow", options);
    assertEquals(1, failed.status());
    assertEquals("log.overflow", failed.report().at("/findings/0/rule").asText());
    assertContains(failed.text(), "The job failed with exit status 1.\n\nerror [log.overflow]");

    options.addAll(failed.block());
    // Into the same folder, which keeps the first run's samples.
    Run cured = run("overflow", options).succeeded();
    assertEquals("result: 2", cured.result());
    assertFalse(cured.report().get("failed").asBoolean(), "it has failed");
  }

  @Test
  void kryoIsNotAdvisedIfARecordDoesNotComeBackEqual() throws Exception {
    Run run = run("transient", List.of()).succeeded();
    assertEquals(List.of(), run.block());
    assertContains(run.text(), "Keep the settings.", "Records$Tagged.label comes back as null");
  }

  @Test
  @Tag("more")
  void kryoIsNotAdvisedIfAClassOutsideTheSamplesNeedsItsReadObject() throws Exception {
    Run run = run("collect", List.of()).succeeded();
    assertEquals(List.of(), run.block());
    assertContains(run.report().at("/recommendation/verdict").asText(), "Tagged, whose readObject");
  }

  @Test
  @Tag("more")
  void theJobsResultIsThatOfAPlainRun() throws Exception {
    List<String> job = Run.submit(MASTER, "java", RECORDS, List.of());
    Run plain = Run.await("plain", Run.start("plain", job, "")).succeeded();
    assertEquals(plain.out(), Run.of("watched", job).succeeded().out());
  }

  @Test
  @Tag("more")
  @Tag("faster")
  void aJobOfManySmallRecordsGetsTheFasterShuffle() throws Exception {
    Run before = Run.of("many", Run.submit(MASTER, "registered", 1_200_000, List.of())).succeeded();
    assertContains(before.text(), "--conf spark.shuffle.manager=kryopp.spark.ShuffleManager");
    List<String> advised = Run.submit(MASTER, "registered", 1_200_000, before.block());
    assertEquals(
        before.result(), Run.await("fast", Run.start("fast", advised, "")).succeeded().result());
    Run after = Run.of("many-after", advised).succeeded();
    assertProfiled(after.report(), "stages", "kryopp.run.jobs.Records$Order");
    assertEquals(List.of(), after.block());
    double real = after.report().get("shuffle_bytes").asDouble();
    assertEquals(
        real, before.report().at("/recommendation/predicted_shuffle_bytes").asDouble(), real / 20);
  }

  @Test
  @Tag("more")
  void anInterruptedJobLeavesItsReport() throws Exception {
    List<String> job = Run.submit(MASTER, "endless", RECORDS, List.of());
    // A shell has its background jobs ignore Ctrl-C, and these tests may be one.
    List<String> command = new ArrayList<>(List.of("env", "--default-signal=INT"));
    command.addAll(Run.wrapped("endless", job));
    Process process = Run.start("endless", command, "");
    Path out = Run.FOLDER.resolve("endless.out");
    assertEventually(true, () -> Files.readString(out).contains("result: "));
    Commands.output("sh", "-c", "kill -INT " + process.pid());
    Run run = Run.await("endless", process);
    assertEquals(130, run.status());
    assertProfiled(run.report(), "stages", "kryopp.run.jobs.Records$Order");
  }

  @Test
  @Tag("more")
  void thePluginAloneWritesTheSameFolder() throws Exception {
    String jar = Insight.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    Path samples = Run.FOLDER.resolve("samples");
    List<String> options = new ArrayList<>(List.of("--jars", jar));
    options.addAll(
        conf(
            "spark.plugins=" + Insight.class.getName(),
            // One of Hadoop's file systems that is not the local one.
            "spark.hadoop.fs.viewfs.mounttable.cluster.link./data=" + Run.FOLDER.toUri(),
            "spark.kryopp.sample.dir=viewfs://cluster/data/samples"));
    Run.await("plugin", Run.start("plugin", Run.submit(MASTER, "java", RECORDS, options), ""))
        .succeeded();
    JsonNode report = Run.JSON.readTree(Run.kryopp("profile", samples, "--json"));
    assertProfiled(report, "stages", "kryopp.run.jobs.Records$Order");
    assertContains(report.at("/recommendation/settings").toString(), "KryoSerializer");
  }

  @Test
  @Tag("shell")
  @Tag("release")
  void sparkShell() throws Exception {
    List<String> shell = Run.wrapped("shell", Run.spark("spark-shell", MASTER));
    String input = Files.readString(SCRIPTS.resolve("shell.scala"));
    Run run = Run.await("shell", Run.start("shell", shell, input)).succeeded();
    assertContains(run.out(), "result: 479979");
    assertProfiled(run.report(), "stages", "$Visit");
    assertProfiled(run.report(), "caches", "$Visit");
    assertTrue(run.report().at("/choices/1/proven").asBoolean(), run.text());
    assertFalse(run.report().get("choices").toString().contains("Visit"), "it lists Visit");
  }

  @Test
  @Tag("shell")
  void pyspark() throws Exception {
    List<String> shell = Run.wrapped("pyspark", Run.spark("pyspark", MASTER));
    String input = Files.readString(SCRIPTS.resolve("job.py"));
    Run run = Run.await("pyspark", Run.start("pyspark", shell, input)).succeeded();
    assertContains(run.out(), "result: 50");
    assertContains(run.text(), "Kryo will not help this job: its records are pickled");
  }

  @Test
  @Tag("shell")
  void aPythonJobThatFailsInItsDriver() throws Exception {
    List<String> job = Run.spark("spark-submit", MASTER);
    job.addAll(List.of(SCRIPTS.resolve("job.py").toString(), "fail"));
    Run run = Run.of("python", job);
    assertEquals(1, run.status());
    assertContains(run.text(), "The job failed", "no such key");
  }

  private static void followAdviceUnlessQuick(Run before, String job, List<String> options)
      throws Exception {
    assertFalse(before.block().isEmpty(), before.text());
    if (!MODE.equals("quick")) {
      followAdvice(before, job, options);
    }
  }

  /** The printed block must give the same result, and each shuffle the predicted size. */
  private static Run followAdvice(Run before, String job, List<String> options) throws Exception {
    List<String> advised = new ArrayList<>(options);
    assertTrue(advised.addAll(before.block()), before.text());
    Run after = Run.of(job + "-after", Run.submit(MASTER, job, RECORDS, advised)).succeeded();
    assertContains(before.result(), "result: ");
    assertEquals(before.result(), after.result());
    JsonNode comparison =
        Run.JSON.readTree(Run.kryopp("profile", before.folder(), after.folder(), "--json"));
    assertEquals("[]", comparison.get("notes").toString());
    double total = comparison.at("/after/shuffle_bytes").asDouble();
    double predicted = before.report().at("/recommendation/predicted_shuffle_bytes").asDouble();
    double worst = Math.abs(predicted / total - 1);
    for (JsonNode dataset : comparison.get("datasets")) {
      double real = dataset.get("after").asDouble();
      worst = Math.max(worst, Math.abs(dataset.get("predicted").asDouble() / real - 1));
    }
    System.out.printf("%s: the worst prediction is off by %.1f%%%n", job, 100 * worst);
    assertTrue(worst < 0.05, comparison.toString());
    assertTrue(total < comparison.at("/before/shuffle_bytes").asDouble(), "nothing was saved");
    return after;
  }

  /** Each has a profile, and one has this class. */
  private static void assertProfiled(JsonNode report, String kind, String type) {
    StringBuilder classes = new StringBuilder();
    for (JsonNode dataset : report.get(kind)) {
      assertTrue(dataset.at("/profile/records").asInt() > 0, dataset.toString());
      classes.append(dataset.at("/profile/classes"));
    }
    assertContains(classes.toString(), type);
  }

  private static String permissionsOf(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
