package kryopp.bench;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/**
 * One variant of {@link SparkBench}, in a JVM of its own. Prints a line for each run: seconds,
 * shuffle bytes, spilled bytes and the result, between tabs.
 *
 * <p>usage: SparkJob java|kryo|batched|kryopp WORKER RECORDS RUNS
 */
public final class SparkJob {
  private static final int PARTITIONS = 100;

  private SparkJob() {}

  public static void main(String[] args) throws TimeoutException {
    String variant = args[0];
    try (JavaSparkContext spark = new JavaSparkContext(settings(variant))) {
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
      for (int run = 0; run < Integer.parseInt(args[3]); run++) {
        // Also lets Spark remove the last run's shuffle files.
        System.gc();
        long start = System.nanoTime();
        JavaRDD<UserAction> actions = actions(spark, Integer.parseInt(args[2]));
        JavaRDD<GroupSummary> groups =
            switch (variant) {
              case "kryopp" -> groupInWorkers(actions, args[1]);
              case "batched" -> BatchedShuffle.group(actions, PARTITIONS);
              default -> groupInJvm(actions);
            };
        GroupSummary total = groups.reduce(GroupSummary::add);
        double seconds = (System.nanoTime() - start) / 1e9;
        spark.sc().listenerBus().waitUntilEmpty();
        System.out.println(
            seconds + "\t" + shuffled.getAndSet(0) + "\t" + spilled.getAndSet(0) + "\t" + total);
      }
    }
  }

  private static SparkConf settings(String variant) {
    SparkConf conf =
        new SparkConf().setMaster("local[*]").setAppName(variant).set("spark.ui.enabled", "false");
    if (variant.equals("batched")) {
      // The workers' shuffle also does without a file for each reducer.
      conf.set("spark.shuffle.sort.bypassMergeThreshold", "0");
    }
    return variant.equals("java")
        ? conf
        : conf.registerKryoClasses(new Class<?>[] {UserAction.class, GroupSummary.class});
  }

  private static JavaRDD<UserAction> actions(JavaSparkContext spark, int count) {
    int each = count / PARTITIONS;
    List<Integer> partitions = IntStream.range(0, PARTITIONS).boxed().toList();
    return spark
        .parallelize(partitions, PARTITIONS)
        .mapPartitions(only -> new Actions(only.next() * each + 1, each));
  }

  private static final class Actions implements Iterator<UserAction> {
    private final Records records = new Records();
    private final int end;
    private int index;

    Actions(int first, int count) {
      index = first;
      end = first + count;
    }

    @Override
    public boolean hasNext() {
      return index < end;
    }

    @Override
    public UserAction next() {
      return records.action(index++);
    }
  }

  private static JavaRDD<GroupSummary> groupInJvm(JavaRDD<UserAction> actions) {
    return actions
        .groupBy(action -> action.userId, PARTITIONS)
        .map(group -> GroupSummary.of(group._1(), group._2()));
  }

  private static JavaRDD<GroupSummary> groupInWorkers(JavaRDD<UserAction> actions, String worker) {
    return kryopp.spark.Worker.of(worker)
        .groupByKey(actions, "summarise", GroupSummary.class, PARTITIONS);
  }
}
