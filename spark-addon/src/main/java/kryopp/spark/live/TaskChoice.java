package kryopp.spark.live;

import java.util.SplittableRandom;

/** Which tasks of a stage are sampled: one out of each of a few equal ranges of partitions. */
final class TaskChoice {
  static final int RANGES = 8;

  /** A task with this many times the output of any other so far is sampled too. */
  static final int OUTLIER_FACTOR = 4;

  private TaskChoice() {}

  static int rangeOf(int partition, int partitions) {
    return (int) ((long) partition * Math.min(RANGES, partitions) / partitions);
  }

  /** The place within a range is random, so that it falls in step with no pattern of the job's. */
  static boolean isChosen(int partition, int partitions) {
    int range = rangeOf(partition, partitions);
    long first = firstOf(range, partitions);
    return partition == new SplittableRandom(range).nextLong(first, firstOf(range + 1, partitions));
  }

  private static long firstOf(int range, int partitions) {
    int ranges = Math.min(RANGES, partitions);
    return ((long) range * partitions + ranges - 1) / ranges;
  }
}
