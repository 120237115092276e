package kryopp.shuffle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Shuffles that do not fit in the memory that Spark gives their tasks. */
final class MemoryTest {
  private static Application withMemory(int mebibytes, String more) {
    return Application.withBoth(
        "spark.master=local[1]",
        "spark.testing.reservedMemory=0",
        "spark.testing.memory=" + (mebibytes << 20),
        "spark.memory.fraction=1",
        "spark.shuffle.spill.initialMemoryThreshold=1024",
        more);
  }

  private static JavaPairRDD<Integer, Model.Flat> flats(
      Application application, int count, int keys) {
    return application.pairs(
        count, 2, number -> new Tuple2<>(number % keys, new Model.Flat(number, "name")));
  }

  /** With 3 MiB the bytes do not fit. With 10 MiB they do, but not beside the objects. */
  @ParameterizedTest
  @ValueSource(ints = {3, 10})
  void oneHugeKey(int mebibytes) throws Exception {
    int count = 100_000;
    try (Application application = withMemory(mebibytes, "spark.shuffle.compress=true")) {
      assertEquals(
          Map.of(0, count * (count - 1L) / 2),
          flats(application, count, 1)
              .groupByKey(2)
              .mapValues(ShuffleTest::sumOfIds)
              .collectAsMap());
      assertTrue(application.total(TaskMetrics::diskBytesSpilled) > 0);
    }
  }

  /** Takes one record, then all of the task's memory, and then the other records. */
  private static <T> Iterator<T> squeezed(Iterator<T> records) {
    List<T> all = new ArrayList<>(List.of(records.next()));
    MemoryConsumer greedy =
        new MemoryConsumer(TaskContext.get().taskMemoryManager(), 1, MemoryMode.ON_HEAP) {
          @Override
          public long spill(long size, MemoryConsumer trigger) {
            return 0;
          }
        };
    greedy.freeMemory(greedy.acquireMemory(1L << 40));
    records.forEachRemaining(all::add);
    return all.iterator();
  }

  @Test
  void givesItsMemoryBackInTheMiddleOfTheOutput() throws Exception {
    try (Application application = withMemory(32, "spark.io.encryption.enabled=true")) {
      JavaPairRDD<Integer, Model.Flat> pairs = flats(application, 5000, 70);
      for (JavaPairRDD<Integer, Long> output :
          List.of(
              pairs.groupByKey(1).mapValues(ShuffleTest::sumOfIds),
              pairs.sortByKey(true, 1).mapValues(flat -> flat.id))) {
        long before = application.total(TaskMetrics::diskBytesSpilled);
        List<Tuple2<Integer, Long>> atEase = output.collect();
        assertEquals(before, application.total(TaskMetrics::diskBytesSpilled));
        assertEquals(atEase, output.mapPartitions(MemoryTest::squeezed).collect());
        assertTrue(application.total(TaskMetrics::diskBytesSpilled) > before);
      }
      assertEquals(List.of(), application.files("temp_"));
    }
  }

  /** Spark's map then asks for memory while the held records are being handed to it. */
  @Test
  void aLateRecordThatOnlyKryoReads() throws Exception {
    int count = 40_000;
    try (Application application = withMemory(4, "spark.shuffle.compress=true")) {
      JavaPairRDD<Integer, Object> pairs =
          application.pairs(
              count + 1,
              2,
              number ->
                  new Tuple2<>(
                      number % 3,
                      number < count ? new Model.Flat(number, "name") : new Model.Money(0, null)));
      long sum =
          pairs
              .groupByKey(1)
              .flatMap(group -> group._2().iterator())
              .map(value -> value instanceof Model.Flat ? ((Model.Flat) value).id : count)
              .reduce(Long::sum);
      assertEquals(count * (count + 1L) / 2, sum);
      assertTrue(application.total(TaskMetrics::diskBytesSpilled) > 0);
    }
  }

  private static byte[] blob(int number) {
    byte[] bytes = new byte[number == 2 ? 65 << 20 : number << 20];
    SplittableRandom random = new SplittableRandom(number);
    for (int index = 0; index < bytes.length; index += 997) {
      bytes[index] = (byte) random.nextInt();
    }
    return bytes;
  }

  private static void assertRecordOver64MiB(String setting) {
    try (Application application = Application.withBoth(setting)) {
      JavaPairRDD<Integer, byte[]> blobs =
          application.pairs(5, 1, number -> new Tuple2<>(number, blob(number)));
      assertEquals(
          List.of(0, 1, 2, 3, 4),
          blobs
              .groupByKey(1)
              .filter(group -> Arrays.equals(blob(group._1()), group._2().iterator().next()))
              .keys()
              .takeOrdered(9));
    }
  }

  @Test
  void aRecordOver64MiB() {
    assertRecordOver64MiB("spark.io.compression.codec=lz4");
  }

  @ParameterizedTest
  @Tag("long")
  @ValueSource(strings = {"spark.io.encryption.enabled=true", "spark.io.compression.codec=snappy"})
  void aRecordOver64MiBWith(String setting) {
    assertRecordOver64MiB(setting);
  }
}
