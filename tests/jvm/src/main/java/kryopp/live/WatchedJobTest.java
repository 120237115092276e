package kryopp.live;

import static kryopp.live.WatchedJob.SAMPLE;
import static kryopp.testing.MoreAssertions.assertContains;
import static kryopp.testing.MoreAssertions.assertEventually;
import static kryopp.testing.MoreAssertions.assertFails;
import static kryopp.testing.MoreAssertions.messagesOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import kryopp.live.Model.Click;
import kryopp.live.Model.Report;
import kryopp.spark.Insight;
import org.apache.spark.HashPartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import scala.Tuple2;

/**
 * An application that has only been given settings, seen from outside. The tests are ordered
 * because metrics and stage numbers add up, and come first because other tests stop the
 * application.
 */
@Order(1)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
final class WatchedJobTest {
  private static final String CLICK = "class_kryopp_live_Model_Click_";
  private static final int SHUFFLED = 2 * Job.CLICKS + Job.PARTITIONS * 1000;

  private static Logs logs;
  private static WatchedJob job;
  private static JavaSparkContext spark;

  @BeforeAll
  static void start() throws IOException {
    logs = new Logs();
    job = WatchedJob.started();
    spark = job.spark;
  }

  @AfterAll
  static void stop() {
    logs.close();
    spark.close();
  }

  @Test
  @Order(1)
  void eachShuffleKeepsItsWriter() {
    List<String> handles = new ArrayList<>();
    for (JavaPairRDD<Long, ?> shuffle : job.shuffles) {
      var dependency = shuffle.rdd().dependencies().head();
      while (!(dependency instanceof ShuffleDependency<?, ?, ?> found)) {
        dependency = dependency.rdd().dependencies().head();
      }
      handles.add(found.shuffleHandle().getClass().getSimpleName().replace("ShuffleHandle", ""));
    }
    assertEquals(List.of("BypassMergeSort", "Serialized", "Base"), handles);
  }

  @Test
  @Order(2)
  void theLiveSetupFileReadsTheJobsShuffle() throws Exception {
    Path setup = job.setup;
    assertEventually(true, () -> Files.exists(setup));
    List<JsonNode> records = new ArrayList<>();
    for (Path file : Job.shuffleFiles(WatchedJob.LOCAL_DIR, 1)) {
      records.addAll(Program.dump(file, setup).json());
    }
    assertEquals(Job.CLICKS, numbersOfPairs(records).size());
    assertContains(Files.readString(setup), "\"type\":\"unknown\"", "MoneySerializer");
  }

  @Test
  @Order(3)
  void metricsCountEachRecordAndByteOnce() throws Exception {
    Object[] all = IntStream.range(0, Job.CLICKS).mapToObj(Click::new).toArray();
    Object[] firsts =
        Arrays.stream(all).filter(each -> ((Click) each).number % 2000 < 1000).toArray();
    long bytes = 2L * Streams.sizeOf(all) + Streams.sizeOf(firsts);
    for (String direction : List.of("written", "read")) {
      assertEventually((long) SHUFFLED, () -> metric(CLICK + direction + "_records_Count"));
      assertEventually(bytes, () -> metric(CLICK + direction + "_bytes_Count"));
      assertTrue(metric(CLICK + direction + "_nanos_Count") > SHUFFLED, "no time");
      assertTrue(metric("total_" + direction + "_bytes_Count") > bytes, "no total");
    }
    assertEquals((long) Streams.sizeOf(all[Job.CLICKS - 1]), metric(CLICK + "largest_bytes_Value"));
    assertEquals(0L, metric("total_large_records_Count"));
  }

  @Test
  @Order(5)
  void largeAndSlowValuesAreReported() throws Exception {
    JavaPairRDD<Integer, Object> odd =
        spark
            .parallelize(List.of(0, 1, 2), 1)
            .mapToPair(
                kind -> {
                  Model.Money slow = new Model.Money();
                  slow.cents = 600;
                  return new Tuple2<>(
                      kind, new Object[] {new Report(3, 1 << 20), null, slow}[kind]);
                });
    assertEquals(3L, odd.partitionBy(new HashPartitioner(1)).count());
    long size = Streams.sizeOf(new Report(3, 1 << 20));
    assertEventually(1L, () -> metric("class_kryopp_live_Model_Report_large_records_Count"));
    assertEventually(1L, () -> metric("class_kryopp_live_Model_Money_slow_records_Count"));
    assertEventually(size, () -> metric("total_largest_bytes_Value"));
    assertTrue(metric("class_kryopp_live_Model_Money_written_nanos_Count") >= 600e6, "too quick");
    assertContains(
        logs.text(),
        String.format("Model$Report takes %,d bytes, which is past spark.kryopp.warn.size", size),
        "ms to write, which is past spark.kryopp.warn.time");
  }

  @Test
  @Order(6)
  void anOverflowOfAZeroValueIsExplained() {
    Report zero = new Report(2, 1 << 20);
    String failure =
        messagesOf(() -> Job.byUser(spark).aggregateByKey(zero, (sum, each) -> sum, (a, b) -> a));
    assertContains(failure, OverflowTest.sizeOf(zero), "Model$Report.pages[].body");
  }

  @Test
  @Order(7)
  void anOverflowOfAKryoEncoderIsExplained() throws Exception {
    SparkSession session = SparkSession.builder().getOrCreate();
    var reports =
        session
            .range(0, 1, 1, 1)
            .map(
                (MapFunction<Long, Object>) number -> new Report(2, 1 << 20),
                Encoders.kryo(Object.class));
    String failure = messagesOf(reports::collectAsList);
    assertContains(
        failure, OverflowTest.sizeOf(new Report(2, 1 << 20)), "Model$Report.pages[].body");
    assertEventually(true, () -> metric("class_kryopp_live_Model_Report_overflows_Count") >= 2);
  }

  @Test
  @Order(8)
  void theExampleRulesNameRealMetrics() throws IOException {
    String rules = Files.readString(Path.of(System.getProperty("kryopp.alerts")));
    List<String> names = scrape().lines().map(line -> line.split("\\{")[0]).toList();
    List<String> patterns =
        Pattern.compile("__name__=~\"(.*?)\"")
            .matcher(rules)
            .results()
            .map(m -> m.group(1))
            .toList();
    assertFalse(patterns.isEmpty(), "no rules");
    for (String pattern : patterns) {
      assertEquals(1L, names.stream().filter(name -> name.matches(pattern)).count());
    }
  }

  @Test
  @Order(9)
  void anRddHasAUniformSample() throws Exception {
    Path target = Program.FOLDER.resolve("rdd");
    Insight.saveSample(Job.byUser(spark), target.toString());
    Set<Integer> numbers =
        numbersOfPairs(Program.open("dump", target.resolve("part-00000")).json());
    assertEquals(SAMPLE, numbers.size(), SAMPLE / 10);
    assertEvenSpread(numbers);
    assertFails(() -> Insight.saveSample(Job.clicks(spark), target.toString()), "exists");
  }

  /** It stops the application, which is when the samples are saved. */
  @Test
  @Order(10)
  void eachWritersShuffleIsSampledUpToTheLimitOfStages() throws Exception {
    assertEquals(
        1000L, Job.clicks(spark).keyBy(click -> click.number % 1000).groupByKey(2).count());
    spark.close();
    for (int stage : new int[] {0, 2, 4}) {
      Path sample = job.samples.resolve("stage-" + stage);
      Set<Integer> numbers = numbersOfPairs(Program.run("dump", sample).json());
      assertEquals(SAMPLE, numbers.size());
      assertEquals(4L, numbers.stream().map(number -> number / 2000).distinct().count());
    }
    String report = Program.run("profile", job.samples, "--json").json().get(0).toString();
    assertContains(
        report,
        "as a record is larger than spark.kryopp.sample.size",
        "as the job has more samples than spark.kryopp.sample.stages");
  }

  /** Also checks that each key is with its own value. */
  private static Set<Integer> numbersOfPairs(List<JsonNode> pairs) {
    Set<Integer> numbers = new HashSet<>();
    for (JsonNode pair : pairs) {
      int number = pair.get(1).get("number").asInt();
      assertEquals(number % 1000, pair.get(0).asInt());
      assertEquals("/p/" + number, pair.get(1).get("page").asText());
      assertTrue(numbers.add(number), "twice: " + pair);
    }
    return numbers;
  }

  /** Over the partitions, and over the places within one. */
  private static void assertEvenSpread(Set<Integer> numbers) {
    for (int quarter = 0; quarter < 4; quarter++) {
      int wanted = quarter;
      long ofPartition = numbers.stream().filter(number -> number / 2000 == wanted).count();
      long ofPlace = numbers.stream().filter(number -> number % 1000 / 250 == wanted).count();
      for (long count : new long[] {ofPartition, ofPlace}) {
        assertTrue(Math.abs(count - SAMPLE / 4) < 35, count + " in quarter " + quarter);
      }
    }
  }

  private long metric(String name) throws IOException {
    String line = "(?m)^metrics_shop_driver_plugin_kryopp_spark_Insight_" + name + "\\{.*} (\\d+)$";
    Matcher found = Pattern.compile(line).matcher(scrape());
    return found.find() ? Long.parseLong(found.group(1)) : -1;
  }

  private String scrape() throws IOException {
    int port = URI.create(spark.sc().uiWebUrl().get()).getPort();
    URI endpoint = URI.create("http://127.0.0.1:" + port + "/metrics/prometheus/");
    try (InputStream text = endpoint.toURL().openStream()) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
