package kryopp.spark.live;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.spark.SparkConf;

/**
 * Tries each choice of settings on all samples, with the job's own Kryo and classes. It runs in the
 * driver, which is the one place that has those in every deploy mode.
 */
final class Proof {
  /** Hadoop ends a shutdown hook after 30 seconds. */
  private static final long LONGEST_NANOS = TimeUnit.SECONDS.toNanos(20);

  // Timing gets half a percent of the job's time, within these bounds.
  private static final long SHORTEST_TIMING = TimeUnit.MILLISECONDS.toNanos(200);
  private static final long LONGEST_TIMING = TimeUnit.SECONDS.toNanos(3);
  private static final double TIMED_SHARE = 0.05;

  /** With fewer, src/doctor/faster_shuffle.cpp does not recommend the add-on's shuffle. */
  private static final long RECORDS_FOR_ADD_ON = 1_000_000;

  /** src/job/job_advice.cpp passes over a choice that saves less than the best by so much. */
  private static final double CLOSE_TO_BEST = 0.04;

  /** The largest first. */
  final List<Dataset> datasets;

  final List<Choice> choices = new ArrayList<>();

  private final SparkConf conf;
  private final JavaHooks hooks;
  private final long begun = System.nanoTime();
  private final Map<String, ClassFiles> classes = new HashMap<>();
  private final Map<String, Trials> trials = new HashMap<>();
  private final Map<String, Encoding> encodings = new HashMap<>();

  private interface Step {
    void run() throws IOException;
  }

  Proof(
      SparkConf conf, List<Dataset> datasets, JavaHooks hooks, long largestResult, long jobNanos) {
    this.conf = conf;
    this.hooks = hooks;
    this.datasets = datasets;
    datasets.sort(Comparator.comparingLong(dataset -> -dataset.bytes));
    choices.add(Choice.current(conf));
    ClassCensus census = new ClassCensus(conf);
    List<Dataset> serialized = new ArrayList<>();
    for (Dataset dataset : datasets) {
      if (dataset.blocks.isEmpty()) {
        continue;
      }
      if (attempt(dataset, () -> takeCensus(dataset, census)) && dataset.isSerialized) {
        serialized.add(dataset);
      }
      classes.put(dataset.name, census.takeClassFiles());
    }
    if (!serialized.isEmpty()) {
      try {
        addChanges(serialized, census, largestResult);
      } catch (Exception | LinkageError failure) {
        choices.add(Choice.failed(conf, Names.cause(failure)));
      }
      tryChoices(serialized, Math.max(SHORTEST_TIMING, Math.min(LONGEST_TIMING, jobNanos / 200)));
    }
  }

  ClassFiles classesOf(Dataset dataset) {
    return classes.get(dataset.name);
  }

  /** Null if there are none. */
  Trials trialsOf(Dataset dataset) {
    return trials.get(dataset.like == null ? dataset.name : dataset.like);
  }

  private void takeCensus(Dataset dataset, ClassCensus census) throws IOException {
    Encoding encoding = encodingOf(dataset, choices.get(0));
    for (Dataset.Block block : dataset.blocks) {
      boolean counts = dataset.isSerialized && dataset.bytes > 0;
      census.add(encoding.read(block.bytes()), encoding.isJava(), dataset.isSerialized, counts);
    }
  }

  private void addChanges(List<Dataset> serialized, ClassCensus census, long largestResult) {
    boolean hasJava = false;
    boolean hasKryo = false;
    for (Dataset dataset : serialized) {
      boolean isJava = encodingOf(dataset, choices.get(0)).isJava();
      hasJava |= isJava && dataset.bytes > 0;
      hasKryo |= !isJava && dataset.bytes > 0;
    }
    ClassList list = new ClassList(conf, census.unregistered());
    choices.addAll(Choice.changes(conf, list, hasJava, hasKryo, largestResult));
    String unproven = hooks.problem(census.serializedByJava(), JobKryo.serializer(conf).newKryo());
    for (Choice choice : choices) {
      if (unproven != null && choice.settings.containsKey(JobKryo.SERIALIZER)) {
        choice.problem = unproven;
      }
    }
  }

  private void tryChoices(List<Dataset> serialized, long timingNanos) {
    for (Dataset dataset : serialized) {
      attempt(
          dataset,
          () -> {
            Trials tried = new Trials(dataset, encodingOf(dataset, choices.get(0)));
            tried.add(choices, choice -> encodingOf(dataset, choice));
            trials.put(dataset.name, tried);
          });
    }
    serialized.removeIf(dataset -> trialsOf(dataset) == null);
    long uncombined =
        datasets.stream().mapToLong(each -> each.combinesFirst ? 0 : each.records).sum();
    if (uncombined >= RECORDS_FOR_ADD_ON) {
      tryAddOn(serialized);
    }
    timeLargest(serialized, timingNanos);
  }

  /** This comes last, when the JVM is warmest. The others keep the time of their first round. */
  private void timeLargest(List<Dataset> tried, long nanos) {
    double total = Math.max(1, tried.stream().mapToLong(dataset -> dataset.bytes).sum());
    for (Dataset dataset : tried) {
      double share = dataset.bytes / total;
      if (share >= TIMED_SHARE) {
        problemOf(() -> trialsOf(dataset).timeMore((long) (nanos * share)));
      }
    }
  }

  /** It writes the same bytes, so it is tried only with the choices that may be recommended. */
  private void tryAddOn(List<Dataset> tried) {
    double fewest = choices.stream().mapToDouble(this::bytesUnder).min().orElse(0);
    double most = fewest + CLOSE_TO_BEST * bytesUnder(choices.get(0));
    List<Choice> faster =
        choices.stream()
            .filter(choice -> bytesUnder(choice) <= most && !JobKryo.usesJava(choice.conf()))
            .map(Choice::withAddOn)
            .collect(Collectors.toList());
    if (faster.isEmpty()) {
      return;
    }
    choices.addAll(faster);
    for (Dataset dataset : tried) {
      String problem =
          problemOf(() -> trialsOf(dataset).add(faster, choice -> encodingOf(dataset, choice)));
      if (problem != null) {
        faster.forEach(choice -> choice.problem = problem);
        return;
      }
    }
  }

  /** Of all that was tried. Infinite if the choice has failed. */
  private double bytesUnder(Choice choice) {
    double bytes = 0;
    for (Dataset dataset : datasets) {
      Trials tried = trialsOf(dataset);
      if (tried != null) {
        Trials.Outcome outcome = tried.outcomes.get(choice);
        if (choice.problem != null || outcome.problem != null) {
          return Double.POSITIVE_INFINITY;
        }
        bytes += dataset.bytes * tried.ratioOf(outcome);
      }
    }
    return bytes;
  }

  /** Setting up a Kryo takes longer than trying a small sample. */
  private Encoding encodingOf(Dataset dataset, Choice choice) {
    return encodings.computeIfAbsent(
        choice.id + dataset.kind + dataset.content, key -> dataset.encodingUnder(choice.conf()));
  }

  private boolean attempt(Dataset dataset, Step step) {
    String problem = problemOf(step);
    if (problem != null) {
      dataset.problem = problem;
    }
    return problem == null;
  }

  /** Null if the step has run. */
  private String problemOf(Step step) {
    if (System.nanoTime() - begun > LONGEST_NANOS) {
      return "the driver had no time left to read its sample";
    }
    try {
      step.run();
      return null;
    } catch (Exception | LinkageError | VirtualMachineError failure) {
      return "the driver could not read its sample: " + Names.cause(failure);
    }
  }
}
