package kryopp.bench;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/**
 * One variant of one job of {@link SparkBench}, in a JVM of its own. Prints a line for each run:
 * seconds, the JVM's CPU seconds, shuffle bytes, spilled bytes and the result, between tabs. It
 * goes on until it has had both the runs and the seconds.
 *
 * <p>usage: SparkJob JOB java|kryo|settings|unregistered|batched|worker RUNS SECONDS [WORKER]
 */
public final class SparkJob {
  /** Not a job to time: the {@code groupBy} in so few partitions that the heap matters. */
  static final String LARGE_REDUCERS = "heap";

  private static final int RECORDS = 10_000_000;
  private static final int PARTITIONS = 100;

  private SparkJob() {}

  public static void main(String[] args) throws TimeoutException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    try (JavaSparkContext spark = new JavaSparkContext(settings(args[1]))) {
      AtomicLong shuffled = new AtomicLong();
      AtomicLong spilled = new AtomicLong();
      spark
          .sc()
          .addSparkListener(
              new SparkListener() {
                @Override
                public void onTaskEnd(SparkListenerTaskEnd end) {
                  shuffled.addAndGet(end.taskMetrics().shuffleWriteMetrics().bytesWritten());
                  spilled.addAndGet(end.taskMetrics().diskBytesSpilled());
                }
              });
      long end = System.nanoTime() + Long.parseLong(args[3]) * 1_000_000_000L;
      for (int run = 0; run < Integer.parseInt(args[2]) || System.nanoTime() < end; run++) {
        spark.getPersistentRDDs().values().forEach(rdd -> rdd.unpersist(true));
        // Also lets Spark remove the last run's shuffle files.
        System.gc();
        long start = System.nanoTime();
        long cpuStart = system.getProcessCpuTime();
        Object result = run(spark, args);
        double seconds = (System.nanoTime() - start) / 1e9;
        double cpu = (system.getProcessCpuTime() - cpuStart) / 1e9;
        spark.sc().listenerBus().waitUntilEmpty();
        System.out.printf(
            "%s\t%s\t%s\t%s\t%s%n",
            seconds, cpu, shuffled.getAndSet(0), spilled.getAndSet(0), result);
      }
    }
  }

  private static Object run(JavaSparkContext spark, String[] args) {
    return switch (args[1]) {
      case "batched" -> BatchedShuffle.group(actions(spark), PARTITIONS).reduce(GroupSummary::add);
      case "worker" ->
          kryopp.spark.Worker.of(args[4])
              .groupByKey(actions(spark), "summarise", GroupSummary.class, PARTITIONS)
              .reduce(GroupSummary::add);
      default ->
          args[0].equals(LARGE_REDUCERS)
              ? SparkJobs.groupBy(spark, RECORDS, 4)
              : SparkJobs.named(args[0]).body().apply(spark);
    };
  }

  private static JavaRDD<UserAction> actions(JavaSparkContext spark) {
    return SparkJobs.actions(spark, RECORDS, PARTITIONS);
  }

  private static SparkConf settings(String variant) {
    SparkConf conf =
        new SparkConf().setMaster("local[2]").setAppName(variant).set("spark.ui.enabled", "false");
    if (variant.equals("java")) {
      return conf;
    }
    conf.set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
    if (!variant.equals("unregistered")) {
      List<String> classes = new ArrayList<>(CaseClassJob.CLASSES);
      classes.addAll(0, List.of(UserAction.class.getName(), GroupSummary.class.getName()));
      conf.set("spark.kryo.classesToRegister", String.join(",", classes));
    }
    if (variant.equals("batched")) {
      // The workers' shuffle also does without a file for each reducer.
      conf.set("spark.shuffle.sort.bypassMergeThreshold", "0");
    }
    if (variant.equals("settings") || variant.equals("unregistered")) {
      conf.set("spark.serializer", "kryopp.spark.KryoSerializer");
      conf.set("spark.shuffle.manager", "kryopp.spark.ShuffleManager");
    }
    return conf;
  }
}
