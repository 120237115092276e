package kryopp.shuffle;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** One or two shuffles of random records, all decided by a seed. */
final class RandomJob implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int[] PARTITIONS = {1, 2, 3, 5, 16, 7, 201, 4, 2, 64, 1000};
  private static final int OTHER_SIDE = 60;

  private enum Operation {
    GROUP,
    SORT,
    PARTITION,
    JOIN,
    GROUP_AGAIN,
    SORT_WITHIN,
    REDUCE,
    COGROUP,
    REPARTITION,
    COMBINE_LATE
  }

  private interface KeyOrder extends Comparator<Object>, Serializable {}

  /** The values of one key. Their order counts only where Spark's does. */
  private static final class Group {
    private final List<Object> values = new ArrayList<>();

    Group(Iterable<?> values) {
      values.forEach(this.values::add);
    }
  }

  /**
   * @param exact has every record's partition, place and very key, and the order in each group
   * @param loose has only what Spark promises even after spills and retries
   */
  record Result(List<String> exact, List<String> loose) {}

  private final long seed;
  private final Keys keys;
  private final Values values;
  private final Operation first;
  private final Operation last;
  private final int maps;
  private final int records;
  private final int distinct;
  private final int partitions;
  private final boolean isCached;

  // The lengths have no common factor but for the values', so that few seeds cover every kind.
  RandomJob(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    this.seed = seed;
    keys = Keys.values()[seed % Keys.values().length];
    values = Values.values()[seed % Values.values().length];
    last = Operation.values()[seed % Operation.values().length];
    partitions = PARTITIONS[seed % PARTITIONS.length];
    first = random.nextBoolean() ? null : Operation.values()[random.nextInt(4)];
    maps = random.nextInt(1, 5);
    records = random.nextInt(12) == 0 ? random.nextInt(3) : random.nextInt(200, 900);
    distinct = 2 << random.nextInt(1, 11);
    isCached = random.nextInt(4) == 0;
  }

  boolean dependsOnSpills() {
    return keys == Keys.SLIPPERY;
  }

  Result run(JavaSparkContext spark) {
    JavaPairRDD<Object, Object> pairs = source(spark, seed, records);
    if (isCached) {
      pairs.persist(StorageLevel.MEMORY_ONLY_SER());
    }
    if (first != null) {
      pairs = apply(first, pairs, 6, spark).flatMapValues(value -> members(value).iterator());
    }
    // Few tasks read the many partitions, which saves most of the test's time.
    List<String[]> lines =
        new ArrayList<>(
            apply(last, pairs, partitions, spark)
                .mapPartitionsWithIndex(this::describe, false)
                .coalesce(2)
                .collect());
    lines.sort(Comparator.comparing(line -> line[0]));
    return new Result(
        lines.stream().map(line -> line[0] + line[1]).toList(),
        lines.stream().map(line -> line[2]).sorted().toList());
  }

  private JavaPairRDD<Object, Object> source(JavaSparkContext spark, long stream, int each) {
    return spark
        .parallelize(IntStream.range(0, maps).boxed().toList(), maps)
        .flatMapToPair(
            map -> {
              SplittableRandom random = new SplittableRandom(31 * stream + map);
              return Stream.generate(
                      () -> new Tuple2<>(keys.make(random, distinct), values.make(random)))
                  .limit(each)
                  .iterator();
            });
  }

  private JavaPairRDD<Object, Object> apply(
      Operation operation, JavaPairRDD<Object, Object> pairs, int count, JavaSparkContext spark) {
    HashPartitioner hash = new HashPartitioner(count);
    KeyOrder order = Keys::compare;
    JavaPairRDD<Object, Object> others = source(spark, ~seed, OTHER_SIDE);
    return switch (operation) {
      case GROUP, GROUP_AGAIN -> pairs.groupByKey(hash).mapValues(Group::new);
      case SORT -> pairs.sortByKey(order, true, count);
      case SORT_WITHIN -> pairs.repartitionAndSortWithinPartitions(hash, order);
      case PARTITION -> pairs.partitionBy(hash);
      case REPARTITION -> pairs.repartition(count);
      case REDUCE -> pairs.reduceByKey(hash, RandomJob::either);
      case COMBINE_LATE ->
          pairs.combineByKey(
              value -> value, RandomJob::either, RandomJob::either, hash, false, null);
      case JOIN ->
          pairs
              .leftOuterJoin(others.reduceByKey(RandomJob::either).mapValues(Fingerprint::of), hash)
              .mapValues(both -> Fingerprint.of(both._1()) ^ both._2().or(0L) << 1);
      case COGROUP ->
          pairs
              .cogroup(others, hash)
              .mapValues(
                  both -> {
                    Group group = new Group(both._1());
                    both._2().forEach(other -> group.values.add(-Fingerprint.of(other)));
                    return group;
                  });
    };
  }

  private static Stream<Object> members(Object value) {
    return value instanceof Group group ? group.values.stream() : Stream.of(value);
  }

  private static Object either(Object left, Object right) {
    return Fingerprint.of(left) < Fingerprint.of(right) ? left : right;
  }

  private Iterator<String[]> describe(int partition, Iterator<Tuple2<Object, Object>> pairs) {
    List<String[]> lines = new ArrayList<>();
    boolean isSorted = last == Operation.SORT || last == Operation.SORT_WITHIN;
    Object previous = null;
    while (pairs.hasNext()) {
      Tuple2<Object, Object> pair = pairs.next();
      if (isSorted && !lines.isEmpty() && Keys.compare(previous, pair._1()) > 0) {
        throw new IllegalStateException(pair._1() + " is out of order");
      }
      previous = pair._1();
      List<Long> prints = members(pair._2()).map(Fingerprint::of).toList();
      lines.add(
          new String[] {
            partition + ": ",
            Fingerprint.of(pair._1()) + " " + prints,
            pair._1() + " " + prints.stream().sorted().toList()
          });
    }
    return lines.iterator();
  }

  @Override
  public String toString() {
    return String.format(
        "seed %d: %s then %s of %s and %s into %d", seed, first, last, keys, values, partitions);
  }
}
