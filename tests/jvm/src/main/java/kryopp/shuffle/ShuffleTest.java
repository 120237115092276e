package kryopp.shuffle;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kryopp.spark.shuffle.KryoShuffle;
import kryopp.testing.Commands;
import org.apache.spark.FetchFailed;
import org.apache.spark.HashPartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Which shuffles are taken, and what Spark and kryopp's commands see of them. */
final class ShuffleTest {
  private static final int RECORDS = 3000;

  private static JavaPairRDD<Integer, Model.Flat> flats(Application application, int maps) {
    return application.pairs(
        RECORDS, maps, number -> new Tuple2<>(number % 30, new Model.Flat(number, "n" + number)));
  }

  private static boolean isTaken(JavaPairRDD<?, ?> shuffled) {
    var dependency = (ShuffleDependency<?, ?, ?>) shuffled.rdd().dependencies().head();
    return dependency.shuffleHandle() instanceof KryoShuffle;
  }

  @Test
  void takesKryoShufflesThatDoNotCombine() {
    try (Application application = Application.withBoth()) {
      assertTrue(isTaken(flats(application, 1).partitionBy(new HashPartitioner(2))));
      assertFalse(isTaken(flats(application, 1).reduceByKey((left, right) -> left)));
    }
    try (Application application =
        Application.withBoth("spark.serializer=org.apache.spark.serializer.JavaSerializer")) {
      JavaPairRDD<Integer, String> pairs = application.pairs(4, 2, each -> new Tuple2<>(each, "a"));
      assertFalse(isTaken(pairs.partitionBy(new HashPartitioner(2))));
      assertEquals(4, pairs.groupByKey().count());
    }
  }

  @Test
  @Tag("quick")
  void makesAGroupsObjectsOnlyWhenItIsAskedForEvenUnderSparksSerializer() {
    try (Application application = Application.plain(Application.MANAGER)) {
      Model.Flat.MADE.set(0);
      flats(application, 2).groupByKey(1).foreachPartition(Iterator::next);
      // Chill makes one to try the constructor.
      assertEquals(RECORDS / 30, Model.Flat.MADE.get(), 1);
    }
  }

  @Test
  void writesARecordBeforeTheTaskChangesIt() {
    try (Application application = Application.withBoth()) {
      JavaPairRDD<Integer, Model.Flat> reused =
          application
              .spark
              .parallelize(List.of(0), 1)
              .flatMapToPair(
                  unused -> {
                    Model.Flat flat = new Model.Flat(0, "");
                    return IntStream.range(0, 100)
                        .peek(number -> flat.id = number)
                        .mapToObj(number -> new Tuple2<>(number, flat))
                        .iterator();
                  });
      assertEquals(
          IntStream.range(0, 100).asLongStream().boxed().toList(),
          reused.sortByKey(true, 1).map(pair -> pair._2().id).collect());
    }
  }

  private interface Order extends Comparator<Long>, Serializable {}

  @Test
  void sortsNumbersStablyAndAsTheOrderingSays() {
    long[] keys = {Long.MAX_VALUE, 0, Long.MIN_VALUE, -1, 1L << 33, 5, 4, 1 << 11};
    List<Tuple2<Long, Integer>> pairs =
        IntStream.range(0, 200)
            .mapToObj(index -> new Tuple2<>(keys[index * 5 % 8], index))
            .toList();
    List<Order> orders =
        List.of(
            Long::compare,
            (left, right) -> Long.compare(right, left),
            Long::compareUnsigned,
            (left, right) -> Long.compare(left / 2, right / 2));
    try (Application application = Application.withBoth()) {
      for (Order order : orders) {
        assertEquals(
            pairs.stream().sorted(Comparator.comparing(Tuple2::_1, order)).toList(),
            application.spark.parallelizePairs(pairs, 1).sortByKey(order, true, 1).collect());
      }
    }
  }

  private static List<String> filesAndMetrics(Application application) throws Exception {
    // One of the reducers gets nothing.
    assertEquals(30, flats(application, 2).groupByKey(31).coalesce(1).count());
    List<String> seen = new ArrayList<>();
    for (Path file : application.files("shuffle_")) {
      seen.add(file.getFileName() + " " + HexFormat.of().formatHex(Files.readAllBytes(file)));
    }
    seen.add("" + application.total(task -> task.shuffleWriteMetrics().bytesWritten()));
    seen.add("" + application.total(task -> task.shuffleWriteMetrics().recordsWritten()));
    seen.add("" + application.total(task -> task.shuffleReadMetrics().totalBytesRead()));
    seen.add("" + application.total(task -> task.shuffleReadMetrics().recordsRead()));
    return seen;
  }

  @Test
  void hasSparksFilesAndMetricsAndRemovesTheFiles() throws Exception {
    List<String> sparks;
    try (Application plain = Application.plain()) {
      sparks = filesAndMetrics(plain);
    }
    try (Application application = Application.withBoth()) {
      assertArrayEquals(sparks.toArray(), filesAndMetrics(application).toArray());
      assertTrue(application.total(TaskMetrics::peakExecutionMemory) > 0);
      application.spark.env().shuffleManager().unregisterShuffle(0);
      assertEquals(List.of(), application.files("shuffle_"));
    }
  }

  @Test
  void kryoppDumpsAFileThatWasSpilled() throws Exception {
    try (Application application =
        Application.withBoth(Application.SPILLS, "spark.kryo.registrator=")) {
      flats(application, 1).partitionBy(new HashPartitioner(3)).count();
      Path classes =
          Path.of(Model.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      String json =
          Commands.output(
              Commands.kryopp(),
              "dump",
              application.files("shuffle_0_0_0.data").get(0).toString(),
              "--spark=" + application.spark.version(),
              "--conf=" + Application.SERIALIZER,
              "--classpath=" + classes);
      assertEquals(
          RECORDS, json.lines().filter(line -> line.contains("\"name\":\"n")).count(), json);
    }
  }

  @Test
  void aDamagedFileIsAFetchFailureAndIsWrittenAgain() throws Exception {
    try (Application application = Application.withBoth()) {
      JavaPairRDD<Integer, Long> sums =
          flats(application, 2).groupByKey(2).mapValues(ShuffleTest::sumOfIds);
      Map<Integer, Long> sound = Map.copyOf(sums.collectAsMap());
      Path data = application.files("shuffle_0_0_0.data").get(0);
      byte[] bytes = Files.readAllBytes(data);
      bytes[100] ^= 0x55;
      // A byte too many has Spark replace the file when the task runs again.
      Files.write(data, Arrays.copyOf(bytes, bytes.length + 1));
      assertEquals(sound, Map.copyOf(sums.collectAsMap()));
      assertTrue(application.ends().stream().anyMatch(end -> end.reason() instanceof FetchFailed));
    }
  }

  static long sumOfIds(Iterable<Model.Flat> group) {
    long sum = 0;
    for (Model.Flat flat : group) {
      sum += flat.id;
    }
    return sum;
  }

  @Test
  @Tag("long")
  void aDataFrameJoinIsUntouched() {
    try (Application application = Application.withBoth("spark.sql.shuffle.partitions=3")) {
      SparkSession session = SparkSession.builder().getOrCreate();
      Dataset<Row> left = session.range(1000).selectExpr("id % 10 as key", "id");
      Dataset<Row> right = session.range(10).selectExpr("id as key").hint("merge");
      assertEquals(499_500, left.join(right, "key").selectExpr("sum(id)").first().getLong(0));
      assertTrue(application.spark.env().shuffleManager() instanceof kryopp.spark.ShuffleManager);
    }
  }
}
