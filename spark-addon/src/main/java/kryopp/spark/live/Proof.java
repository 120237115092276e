package kryopp.spark.live;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkConf;

/**
 * Tries each choice of settings on all samples, with the job's own Kryo and classes. It runs in the
 * driver, which is the one place that has those in every deploy mode.
 */
final class Proof {
  /** Hadoop ends a shutdown hook after 30 seconds. */
  private static final long LONGEST_NANOS = TimeUnit.SECONDS.toNanos(20);

  // Timing gets a hundredth of the job's time, within these bounds.
  private static final long SHORTEST_TIMING = TimeUnit.MILLISECONDS.toNanos(200);
  private static final long LONGEST_TIMING = TimeUnit.SECONDS.toNanos(3);

  /** With fewer, src/doctor/faster_shuffle.cpp does not recommend the add-on's shuffle. */
  private static final long RECORDS_FOR_ADD_ON = 1_000_000;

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
      tryChoices(serialized, Math.max(SHORTEST_TIMING, Math.min(LONGEST_TIMING, jobNanos / 100)));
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
    long uncombined =
        datasets.stream().mapToLong(each -> each.combinesFirst ? 0 : each.records).sum();
    if (uncombined >= RECORDS_FOR_ADD_ON) {
      for (Choice choice : new ArrayList<>(choices)) {
        if (!JobKryo.usesJava(choice.conf())) {
          choices.add(choice.withAddOn());
        }
      }
    }
  }

  private void tryChoices(List<Dataset> serialized, long timingNanos) {
    double total = Math.max(1, serialized.stream().mapToLong(dataset -> dataset.bytes).sum());
    for (Dataset dataset : serialized) {
      attempt(
          dataset,
          () -> {
            Trials tried = new Trials(dataset, choices, choice -> encodingOf(dataset, choice));
            tried.time((long) (timingNanos * (dataset.bytes / total)));
            trials.put(dataset.name, tried);
          });
    }
  }

  /** Setting up a Kryo takes longer than trying a small sample. */
  private Encoding encodingOf(Dataset dataset, Choice choice) {
    return encodings.computeIfAbsent(
        choice.id + dataset.kind + dataset.content, key -> dataset.encodingUnder(choice.conf()));
  }

  private boolean attempt(Dataset dataset, Step step) {
    if (System.nanoTime() - begun > LONGEST_NANOS) {
      dataset.problem = "the driver had no time left to read its sample";
      return false;
    }
    try {
      step.run();
      return true;
    } catch (Exception | LinkageError | VirtualMachineError failure) {
      dataset.problem = "the driver could not read its sample: " + Names.cause(failure);
      return false;
    }
  }
}
