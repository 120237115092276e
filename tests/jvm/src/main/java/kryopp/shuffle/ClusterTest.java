package kryopp.shuffle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.FetchFailed;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.network.TransportContext;
import org.apache.spark.network.server.TransportServer;
import org.apache.spark.network.shuffle.ExternalBlockHandler;
import org.apache.spark.network.util.MapConfigProvider;
import org.apache.spark.network.util.TransportConf;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** Executors in JVMs of their own, which end in the middle of a shuffle. */
final class ClusterTest {
  static final String MASTER = "spark.master=local-cluster[2,1,1024]";

  private static final int RECORDS = 8000;
  private static final int KEYS = 40;

  @TempDir private File folder;

  /** Ends this executor, unless that has been done for this mark. */
  private static void dieOnce(File mark) throws IOException {
    if (mark.createNewFile()) {
      Runtime.getRuntime().halt(1);
    }
  }

  private void assertSurvives(Application application, boolean alsoWriting) throws Exception {
    File writing = new File(folder, "writing");
    File reading = new File(folder, "reading");
    JavaPairRDD<Integer, Model.Flat> pairs =
        application.pairs(
            RECORDS,
            4,
            number -> {
              if (alsoWriting && number == RECORDS - 100) {
                dieOnce(writing);
              }
              return new Tuple2<>(number % KEYS, new Model.Flat(number, "name"));
            });
    Map<Integer, Long> sums =
        pairs
            .groupByKey(4)
            .mapValues(
                group -> {
                  dieOnce(reading);
                  return ShuffleTest.sumOfIds(group);
                })
            .collectAsMap();
    assertEquals(
        IntStream.range(0, RECORDS)
            .boxed()
            .collect(Collectors.groupingBy(id -> id % KEYS, Collectors.summingLong(id -> id))),
        Map.copyOf(sums));
    assertTrue(
        application.ends().stream().anyMatch(end -> end.reason() instanceof ExecutorLostFailure));
  }

  @Test
  void anExecutorDiesWhileItReads() throws Exception {
    // With one executor, all that was written is lost with it.
    try (Application application = Application.withBoth("spark.master=local-cluster[1,1,1024]")) {
      assertSurvives(application, false);
    }
  }

  @Test
  @Tag("long")
  void executorsDieWhileTheyWriteAndRead() throws Exception {
    try (Application application = Application.withBoth(MASTER, "spark.shuffle.io.maxRetries=0")) {
      assertSurvives(application, true);
    }
  }

  @Test
  @Tag("long")
  void theExternalShuffleServiceServesADeadExecutorsFiles() throws Exception {
    TransportConf conf = new TransportConf("shuffle", MapConfigProvider.EMPTY);
    try (TransportContext context =
            new TransportContext(conf, new ExternalBlockHandler(conf, null));
        TransportServer service = context.createServer("127.0.0.1", 0, List.of());
        Application application =
            Application.withBoth(
                "spark.master=local-cluster[1,1,1024]",
                "spark.shuffle.readHostLocalDisk=false",
                "spark.shuffle.service.enabled=true",
                "spark.shuffle.service.port=" + service.getPort())) {
      assertSurvives(application, false);
      assertTrue(application.ends().stream().noneMatch(end -> end.reason() instanceof FetchFailed));
      assertEquals(
          4,
          application.ends().stream().filter(end -> end.taskType().startsWith("Shuffle")).count());
    }
  }
}
