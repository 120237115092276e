package kryopp.shuffle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** A running Spark, and what its tasks reported. */
final class Application implements AutoCloseable {
  static final String SERIALIZER = "spark.serializer=kryopp.spark.KryoSerializer";
  static final String MANAGER = "spark.shuffle.manager=kryopp.spark.ShuffleManager";
  static final String SPARKS_KRYO = "spark.serializer=org.apache.spark.serializer.KryoSerializer";
  static final String SPILLS = "spark.shuffle.spill.numElementsForceSpillThreshold=97";

  final JavaSparkContext spark;

  private final Queue<SparkListenerTaskEnd> ends = new ConcurrentLinkedQueue<>();

  Application(SparkConf conf) {
    spark = new JavaSparkContext(conf);
    spark
        .sc()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onTaskEnd(SparkListenerTaskEnd end) {
                ends.add(end);
              }
            });
  }

  /** With Spark's own Kryo and shuffle. */
  static Application plain(String... settings) {
    return new Application(conf(settings));
  }

  static Application withBoth(String... settings) {
    return new Application(set(conf(SERIALIZER, MANAGER), settings));
  }

  static SparkConf conf(String... settings) {
    SparkConf conf =
        set(
            new SparkConf().setMaster("local[2]").setAppName("shuffle"),
            SPARKS_KRYO,
            "spark.kryo.registrator=" + Model.class.getName(),
            "spark.ui.enabled=false",
            "spark.unsafe.exceptionOnMemoryLeak=true");
    return set(conf, settings);
  }

  private static SparkConf set(SparkConf conf, String... settings) {
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      conf.set(parts[0], parts[1]);
    }
    return conf;
  }

  /** The pairs that a function makes of the numbers below a count. */
  <K, V> JavaPairRDD<K, V> pairs(int count, int maps, PairFunction<Integer, K, V> pair) {
    return spark
        .parallelize(IntStream.range(0, maps).boxed().toList(), maps)
        .flatMap(map -> IntStream.range(map * count / maps, (map + 1) * count / maps).iterator())
        .mapToPair(pair);
  }

  List<SparkListenerTaskEnd> ends() throws TimeoutException {
    spark.sc().listenerBus().waitUntilEmpty();
    return List.copyOf(ends);
  }

  long total(ToLongFunction<TaskMetrics> metric) throws TimeoutException {
    return ends().stream().map(SparkListenerTaskEnd::taskMetrics).mapToLong(metric).sum();
  }

  /** Those of the block manager whose names begin so, by name. */
  List<Path> files(String prefix) throws IOException {
    Path folder = spark.env().blockManager().diskBlockManager().localDirs()[0].toPath();
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> file.getFileName().toString().startsWith(prefix))
          .sorted((left, right) -> left.getFileName().compareTo(right.getFileName()))
          .toList();
    }
  }

  @Override
  public void close() {
    spark.close();
  }
}
