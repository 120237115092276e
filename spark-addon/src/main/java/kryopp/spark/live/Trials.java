package kryopp.spark.live;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One dataset's sample, written and read again under each choice. */
final class Trials {
  /** Few enough for many rounds, in which the JVM compiles each serializer. */
  private static final int TIMED_RECORDS = 2000;

  private static final int TIMED_BYTES = 256 << 10;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** The first is of the job's own settings. */
  final Map<Choice, Outcome> outcomes = new LinkedHashMap<>();

  long records;

  private final Dataset dataset;
  private final Encoding current;
  private int timedBlocks;
  private long timedBytes;

  // The bytes that the blocks stand for.
  private double chosenWeight;
  private double outlierWeight;

  static final class Outcome {
    /** How a record failed to come back equal, or null if all did. */
    String problem;

    /** CPU time of the best round over the timed blocks. */
    private long bestNanos;

    private Encoding encoding;
    private boolean isUnchanged;
    private double chosenBytes;
    private double outlierBytes;
  }

  /** {@code current} is the encoding of the job's own settings. */
  Trials(Dataset dataset, Encoding current) {
    this.dataset = dataset;
    this.current = current;
    for (Dataset.Block block : dataset.blocks) {
      chosenWeight += block.isOutlier ? 0 : block.weight;
      outlierWeight += block.isOutlier ? block.weight : 0;
    }
  }

  /** Tries more choices, and times one round of each. */
  void add(List<Choice> choices, Function<Choice, Encoding> encodings) throws IOException {
    Map<Choice, Outcome> added = new LinkedHashMap<>();
    for (Choice choice : choices) {
      Outcome outcome = new Outcome();
      added.put(choice, outcome);
      guard(
          outcome,
          () -> {
            outcome.encoding = encodings.apply(choice);
            outcome.isUnchanged = outcome.encoding == current || outcome.encoding.isJava();
          });
    }
    timedBlocks = 0;
    timedBytes = 0;
    records = 0;
    for (Dataset.Block block : dataset.blocks) {
      List<Object> objects = current.read(block.bytes());
      boolean isTimed = records < TIMED_RECORDS && timedBytes < TIMED_BYTES;
      timedBlocks += isTimed ? 1 : 0;
      timedBytes += isTimed ? block.size : 0;
      records += current.recordsIn(objects);
      for (Outcome outcome : added.values()) {
        guard(outcome, () -> compare(block, objects, isTimed, outcome));
      }
    }
    outcomes.putAll(added);
  }

  /** Each choice gets its best round. They take turns, so that none has a warmer JVM. */
  void timeMore(long nanos) throws IOException {
    long end = System.nanoTime() + nanos;
    List<List<Object>> timed = new ArrayList<>();
    for (Dataset.Block block : dataset.blocks.subList(0, timedBlocks)) {
      timed.add(current.read(block.bytes()));
    }
    while (System.nanoTime() < end) {
      for (Outcome outcome : outcomes.values()) {
        guard(outcome, () -> timeRound(timed, outcome));
      }
    }
  }

  /** CPU time to write and read the whole dataset under a choice. */
  double nanosOf(Outcome outcome) {
    return (double) dataset.bytes * outcome.bestNanos / Math.max(1, timedBytes);
  }

  /** The size of the whole dataset under a choice, against its real size. */
  double ratioOf(Outcome outcome) {
    if (chosenWeight == 0) {
      return outcome.outlierBytes / outlierWeight;
    }
    double rest = Math.max(chosenWeight, dataset.bytes - outlierWeight);
    return (outcome.outlierBytes + rest * outcome.chosenBytes / chosenWeight)
        / (outlierWeight + rest);
  }

  private static void compare(
      Dataset.Block block, List<Object> objects, boolean isTimed, Outcome outcome) {
    double bytes = block.weight;
    if (isTimed || !outcome.isUnchanged) {
      long start = THREADS.getCurrentThreadCpuTime();
      byte[] written = outcome.encoding.write(objects);
      List<Object> copies = outcome.encoding.read(written);
      outcome.bestNanos += isTimed ? THREADS.getCurrentThreadCpuTime() - start : 0;
      if (!outcome.isUnchanged) {
        outcome.problem = Difference.between(objects, copies);
        bytes *= (double) written.length / Math.max(1, block.size);
      }
    }
    outcome.chosenBytes += block.isOutlier ? 0 : bytes;
    outcome.outlierBytes += block.isOutlier ? bytes : 0;
  }

  private static void timeRound(List<List<Object>> timed, Outcome outcome) {
    long start = THREADS.getCurrentThreadCpuTime();
    timed.forEach(objects -> outcome.encoding.read(outcome.encoding.write(objects)));
    long nanos = THREADS.getCurrentThreadCpuTime() - start;
    outcome.bestNanos = Math.min(outcome.bestNanos, nanos);
  }

  private static void guard(Outcome outcome, Runnable work) {
    try {
      if (outcome.problem == null) {
        work.run();
      }
    } catch (Exception | LinkageError | VirtualMachineError failure) {
      outcome.problem = "it fails with " + Names.cause(failure);
    }
  }
}
