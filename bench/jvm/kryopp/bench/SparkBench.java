package kryopp.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Runs Spark jobs under Java serialization, under Kryo and with kryopp's two settings. Besides
 * those of {@link SparkJobs}, "workers" groups in C++ workers and "heap" groups in a small heap.
 *
 * <p>usage: SparkBench WORKER CASE_CLASSES.jar OUT.json WARM_RUNS SECONDS [JOB...]
 */
public final class SparkBench {
  private static final String WORKERS = "workers";

  /** The short names that scripts know the first {@code groupBy} by. */
  private static final Map<String, String> HEADLINES =
      Map.of("groupBy.java", "java_s", "groupBy.kryo", "kryo_s", "workers.worker", "kryopp_s");

  private static final int HEAP_MIB = 4096;
  private static final int SMALL_HEAP_MIB = 2048;

  private final String worker;
  private final String caseClasses;
  private final int warmRuns;

  /** The JIT is busy with Spark itself for some seconds, however short the job is. */
  private final String leastSeconds;

  private final Map<String, Number> figures = new LinkedHashMap<>();

  private record Run(
      double seconds, double cpuSeconds, long shuffleBytes, long spilledBytes, String result) {
    static Run parse(String line) {
      String[] cells = line.split("\t");
      return new Run(
          Double.parseDouble(cells[0]),
          Double.parseDouble(cells[1]),
          Long.parseLong(cells[2]),
          Long.parseLong(cells[3]),
          cells[4]);
    }
  }

  private SparkBench(String[] args) {
    worker = Path.of(args[0]).toAbsolutePath().toString();
    caseClasses = args[1];
    warmRuns = Integer.parseInt(args[3]);
    leastSeconds = args[4];
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Locale.setDefault(Locale.ROOT);
    List<String> all =
        Stream.concat(
                SparkJobs.ALL.stream().map(SparkJobs.Job::name),
                Stream.of(SparkJob.LARGE_REDUCERS, WORKERS))
            .toList();
    List<String> jobs = args.length > 5 ? List.of(args).subList(5, args.length) : all;
    if (!all.containsAll(jobs)) {
      System.err.println("The jobs are " + String.join(", ", all) + ".");
      System.exit(2);
    }
    SparkBench bench = new SparkBench(args);
    System.out.println(
        "job           variant       median s     warm runs s  first s   CPU s"
            + "   shuffle bytes   spilled bytes");
    for (String job : jobs) {
      switch (job) {
        case WORKERS -> bench.compareWorkers();
        case SparkJob.LARGE_REDUCERS -> bench.compareHeaps();
        default -> bench.compareSettings(SparkJobs.named(job));
      }
      Files.writeString(Path.of(args[2]), bench.json());
    }
  }

  private void compareSettings(SparkJobs.Job job) throws IOException, InterruptedException {
    List<String> variants = new ArrayList<>(List.of("java", "kryo", "settings"));
    if (job == SparkJobs.ALL.get(0)) {
      variants.add("unregistered");
    }
    Map<String, Run> medians = measure(job.name(), variants);
    double best = Math.min(medians.get("java").seconds(), medians.get("kryo").seconds());
    double speedUp = best / medians.get("settings").seconds();
    figures.put(job.name() + ".speed_up", speedUp);
    System.out.printf(
        "  The settings make it %.2fx as fast, which %s the target of %.2fx.%n%n",
        speedUp, speedUp >= job.target() ? "meets" : "MISSES", job.target());
  }

  private void compareWorkers() throws IOException, InterruptedException {
    Map<String, Run> medians = measure(WORKERS, List.of("batched", "worker"));
    System.out.printf(
        "  The workers are %.2fx as fast as the same batches on the JVM.%n%n",
        medians.get("batched").seconds() / medians.get("worker").seconds());
  }

  /** If Kryo spills in a heap, and the settings do not in half of it, then they need under half. */
  private void compareHeaps() throws IOException, InterruptedException {
    String job = SparkJob.LARGE_REDUCERS;
    List<Run> kryo = run(job, "kryo", 1, "0", SMALL_HEAP_MIB);
    List<Run> settings = run(job, "settings", 1, "0", SMALL_HEAP_MIB / 2);
    report(job, "kryo", kryo);
    report(job, "settings", settings);
    requireAgreement(job, Stream.concat(kryo.stream(), settings.stream()).toList());
    boolean isMet = kryo.get(0).spilledBytes() > 0 && settings.get(0).spilledBytes() == 0;
    System.out.printf(
        "  Kryo had %d MiB and the settings half of that, which %s the target of no spill.%n%n",
        SMALL_HEAP_MIB, isMet ? "meets" : "MISSES");
  }

  private Map<String, Run> measure(String job, List<String> variants)
      throws IOException, InterruptedException {
    Map<String, Run> medians = new LinkedHashMap<>();
    List<Run> all = new ArrayList<>();
    for (String variant : variants) {
      List<Run> runs = run(job, variant, 1 + warmRuns, leastSeconds, HEAP_MIB);
      all.addAll(runs);
      medians.put(variant, report(job, variant, runs));
    }
    requireAgreement(job, all);
    return medians;
  }

  private static void requireAgreement(String job, List<Run> runs) {
    Set<String> results = new TreeSet<>(runs.stream().map(Run::result).toList());
    if (results.size() != 1) {
      throw new IllegalStateException("the runs of " + job + " disagree: " + results);
    }
    System.out.println("  Every run gave " + runs.get(0).result() + ".");
  }

  /** Returns the median of the warm runs, which are the last ones. */
  private Run report(String job, String variant, List<Run> runs) {
    int first = Math.max(0, runs.size() - Math.max(warmRuns, runs.size() / 2));
    List<Run> warm = new ArrayList<>(runs.subList(first, runs.size()));
    warm.sort(Comparator.comparingDouble(Run::seconds));
    Run median = warm.get((warm.size() - 1) / 2);
    System.out.printf(
        "%-13s %-12s %9.2f %6.2f to %5.2f %8.2f %7.2f %,15d %,15d%n",
        job,
        variant,
        median.seconds(),
        warm.get(0).seconds(),
        warm.get(warm.size() - 1).seconds(),
        runs.get(0).seconds(),
        median.cpuSeconds(),
        median.shuffleBytes(),
        median.spilledBytes());
    String name = job + "." + variant;
    figures.put(name + "_s", median.seconds());
    if (HEADLINES.containsKey(name)) {
      figures.put(HEADLINES.get(name), median.seconds());
    }
    figures.put(name + "_first_s", runs.get(0).seconds());
    figures.put(name + "_shuffle_bytes", median.shuffleBytes());
    figures.put(name + "_spilled_bytes", median.spilledBytes());
    return median;
  }

  private List<Run> run(String job, String variant, int count, String seconds, int heapMib)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-Xms" + heapMib + "m", "-Xmx" + heapMib + "m"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path") + ":" + caseClasses));
    command.addAll(List.of(SparkJob.class.getName(), job, variant, "" + count, seconds, worker));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    List<Run> runs = process.inputReader().lines().map(Run::parse).toList();
    if (process.waitFor() != 0) {
      throw new IllegalStateException(job + " failed under " + variant);
    }
    return runs;
  }

  private String json() {
    List<String> members = new ArrayList<>();
    figures.forEach((name, figure) -> members.add("  \"" + name + "\": " + figure));
    return "{\n" + String.join(",\n", members) + "\n}\n";
  }
}
