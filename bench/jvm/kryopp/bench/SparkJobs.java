package kryopp.bench;

import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** The jobs of {@link SparkBench}. Each hashes every field of every record that it shuffles. */
final class SparkJobs {
  private static final int RECORDS = 4_000_000;
  private static final int PARTITIONS = 16;
  private static final int USERS = 100_000;

  /**
   * @param target how many times as fast the two settings should make it
   * @param body gives a checksum
   */
  record Job(String name, double target, Function<JavaSparkContext, Object> body) {}

  static final List<Job> ALL =
      List.of(
          new Job("groupBy", 3, spark -> groupBy(spark, 10_000_000, 100)),
          new Job("groupBy-16", 2.5, spark -> groupBy(spark, RECORDS, PARTITIONS)),
          new Job("partitionBy", 2, SparkJobs::partitionBy),
          new Job("sortByKey", 1.7, SparkJobs::sortByKey),
          new Job("join", 1.4, SparkJobs::join),
          new Job("case-classes", 2, CaseClassJob::groupBy),
          new Job("reduceByKey", 0.95, SparkJobs::reduceByKey),
          new Job("PageRank", 0.95, LibraryJobs::pageRank),
          new Job("ALS", 0.95, LibraryJobs::als),
          new Job("DataFrame", 0.95, LibraryJobs::dataFrameJoin));

  private SparkJobs() {}

  static Job named(String name) {
    return ALL.stream()
        .filter(job -> job.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("there is no job " + name));
  }

  /** Each partition has its own number. */
  static JavaRDD<Integer> partitions(JavaSparkContext spark, int count) {
    return spark.parallelize(IntStream.range(0, count).boxed().toList(), count);
  }

  static JavaRDD<UserAction> actions(JavaSparkContext spark, int count, int partitions) {
    int each = count / partitions;
    return partitions(spark, partitions).flatMap(number -> new Actions(number * each + 1, each));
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

  static GroupSummary groupBy(JavaSparkContext spark, int records, int partitions) {
    return actions(spark, records, partitions)
        .groupBy(action -> action.userId, partitions)
        .map(group -> GroupSummary.of(group._1(), group._2()))
        .reduce(GroupSummary::add);
  }

  private static JavaPairRDD<Long, UserAction> byUser(JavaSparkContext spark) {
    return actions(spark, RECORDS, PARTITIONS).keyBy(action -> action.userId);
  }

  private static Object partitionBy(JavaSparkContext spark) {
    return byUser(spark)
        .partitionBy(new HashPartitioner(PARTITIONS))
        .mapPartitionsWithIndex(
            (number, pairs) -> {
              long sum = 0;
              while (pairs.hasNext()) {
                sum += GroupSummary.mix(GroupSummary.hash(pairs.next()._2()), number);
              }
              return List.of(sum).iterator();
            },
            true)
        .reduce(Long::sum);
  }

  /** The ranges come from a random sample, so the order is checked and not hashed. */
  private static Object sortByKey(JavaSparkContext spark) {
    return actions(spark, RECORDS, PARTITIONS)
        .keyBy(action -> GroupSummary.mix(0, action.timestamp))
        .sortByKey(true, PARTITIONS)
        .mapPartitions(
            pairs -> {
              long sum = 0;
              for (long last = Long.MIN_VALUE; pairs.hasNext(); ) {
                Tuple2<Long, UserAction> pair = pairs.next();
                if (pair._1() < last) {
                  throw new IllegalStateException("the keys are out of order");
                }
                last = pair._1();
                sum += GroupSummary.hash(pair._2());
              }
              return List.of(sum).iterator();
            })
        .reduce(Long::sum);
  }

  private static Object join(JavaSparkContext spark) {
    JavaPairRDD<Long, String> names =
        actions(spark, USERS, PARTITIONS)
            .mapToPair(action -> new Tuple2<>(action.userId, "user-" + action.userId));
    return byUser(spark)
        .join(names, PARTITIONS)
        .values()
        .map(pair -> GroupSummary.mix(GroupSummary.hash(pair._1()), pair._2().hashCode()))
        .reduce(Long::sum);
  }

  private static Object reduceByKey(JavaSparkContext spark) {
    return actions(spark, 2 * RECORDS, PARTITIONS)
        .mapToPair(action -> new Tuple2<>(action.userId % 100, GroupSummary.hash(action)))
        .reduceByKey(Long::sum, PARTITIONS)
        .map(pair -> GroupSummary.mix(pair._2(), pair._1()))
        .reduce(Long::sum);
  }
}
