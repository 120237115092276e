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
  private final List<List<Object>> timed = new ArrayList<>();
  private long timedBytes;

  // The bytes that the blocks stand for.
  private double chosenWeight;
  private double outlierWeight;

  static final class Outcome {
    /** How a record failed to come back equal, or null if all did. */
    String problem;

    /** CPU time to write and read what is one stored byte under the job's own settings. */
    double nanosOfByte = Double.MAX_VALUE;

    private Encoding encoding;
    private boolean isUnchanged;
    private double chosenBytes;
    private double outlierBytes;
  }

  Trials(Dataset dataset, List<Choice> choices, Function<Choice, Encoding> encodings)
      throws IOException {
    this.dataset = dataset;
    Encoding current = encodings.apply(choices.get(0));
    for (Choice choice : choices) {
      Outcome outcome = new Outcome();
      outcomes.put(choice, outcome);
      guard(
          outcome,
          () -> {
            outcome.encoding = encodings.apply(choice);
            outcome.isUnchanged = outcome.encoding == current || outcome.encoding.isJava();
          });
    }
    for (Dataset.Block block : dataset.blocks) {
      List<Object> objects = current.read(block.bytes());
      if (records < TIMED_RECORDS && timedBytes < TIMED_BYTES) {
        timed.add(objects);
        timedBytes += block.size;
      }
      records += current.recordsIn(objects);
      chosenWeight += block.isOutlier ? 0 : block.weight;
      outlierWeight += block.isOutlier ? block.weight : 0;
      for (Outcome outcome : outcomes.values()) {
        guard(outcome, () -> roundTrip(block, objects, outcome));
      }
    }
  }

  /** Each choice gets its best round. They take turns, so that none has a warmer JVM. */
  void time(long nanos) {
    long end = System.nanoTime() + nanos;
    do {
      for (Outcome outcome : outcomes.values()) {
        guard(outcome, () -> timeRound(outcome));
      }
    } while (System.nanoTime() < end);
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

  private static void roundTrip(Dataset.Block block, List<Object> objects, Outcome outcome) {
    double bytes = block.weight;
    if (!outcome.isUnchanged) {
      byte[] written = outcome.encoding.write(objects);
      outcome.problem = Difference.between(objects, outcome.encoding.read(written));
      bytes *= (double) written.length / Math.max(1, block.size);
    }
    outcome.chosenBytes += block.isOutlier ? 0 : bytes;
    outcome.outlierBytes += block.isOutlier ? bytes : 0;
  }

  private void timeRound(Outcome outcome) {
    long start = THREADS.getCurrentThreadCpuTime();
    timed.forEach(objects -> outcome.encoding.read(outcome.encoding.write(objects)));
    double nanos = THREADS.getCurrentThreadCpuTime() - start;
    outcome.nanosOfByte = Math.min(outcome.nanosOfByte, nanos / Math.max(1, timedBytes));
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
