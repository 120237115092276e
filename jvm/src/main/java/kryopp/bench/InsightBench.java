package kryopp.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FileUtils;

/**
 * What {@code kryopp.spark.Insight} costs a job that does nothing but shuffle: {@code InsightBench
 * ROUNDS}.
 *
 * <p>Each variant has a JVM of its own, so that none shapes another's compiled code. They take
 * turns, so that all see the same machine, and each round starts new ones, as two JVMs of the same
 * job can differ by more than the cost.
 */
public final class InsightBench {
  private static final int WARM_UP_RUNS = 4;
  private static final int MEASURED_RUNS = 9;

  private InsightBench() {}

  private static final class Variant {
    final String name;
    final List<String> settings;

    /** The median of each round. */
    final List<Double> wallSeconds = new ArrayList<>();

    final List<Double> cpuSeconds = new ArrayList<>();

    private final List<Double> walls = new ArrayList<>();
    private final List<Double> cpus = new ArrayList<>();
    private Process job;

    Variant(String name, String... settings) {
      this.name = name;
      this.settings = List.of(settings);
    }

    void start() throws IOException {
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
      settings.forEach(setting -> command.add("-Dspark." + setting));
      command.addAll(List.of("-cp", System.getProperty("java.class.path")));
      command.add(InsightJob.class.getName());
      job = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    }

    void run(boolean isMeasured) throws IOException {
      job.getOutputStream().write('\n');
      job.getOutputStream().flush();
      String answer = job.inputReader().readLine();
      if (answer == null) {
        throw new IllegalStateException("the job failed as " + name);
      }
      if (isMeasured) {
        walls.add(Long.parseLong(answer.split(" ")[0]) / 1e9);
        cpus.add(Long.parseLong(answer.split(" ")[1]) / 1e9);
      }
    }

    void finish() throws IOException, InterruptedException {
      job.getOutputStream().close();
      if (job.waitFor() != 0) {
        throw new IllegalStateException("the job failed as " + name);
      }
      wallSeconds.add(median(walls));
      cpuSeconds.add(median(cpus));
      walls.clear();
      cpus.clear();
    }
  }

  /** Prints a table. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Locale.setDefault(Locale.ROOT);
    Path samples = Files.createTempDirectory("kryopp-samples");
    String registrator = "kryo.registrator=kryopp.spark.Insight";
    String plugin = "plugins=kryopp.spark.Insight";
    List<Variant> variants =
        List.of(
            new Variant("plain"),
            new Variant("watched", registrator, plugin),
            new Variant("sampled", registrator, plugin, "kryopp.sample.dir=" + samples));
    try {
      for (int round = 0; round < Integer.parseInt(arguments[0]); round++) {
        runRound(variants);
      }
    } finally {
      FileUtils.deleteDirectory(samples.toFile());
    }
    System.out.println("variant    wall s     cost    CPU s     cost   wall s of each round");
    Variant plain = variants.get(0);
    for (Variant variant : variants) {
      System.out.printf(
          "%-8s %8.3f %+7.1f%% %8.3f %+7.1f%%  ",
          variant.name,
          mean(variant.wallSeconds),
          100 * (mean(variant.wallSeconds) / mean(plain.wallSeconds) - 1),
          mean(variant.cpuSeconds),
          100 * (mean(variant.cpuSeconds) / mean(plain.cpuSeconds) - 1));
      variant.wallSeconds.forEach(seconds -> System.out.printf(" %.3f", seconds));
      System.out.println();
    }
  }

  private static void runRound(List<Variant> variants) throws IOException, InterruptedException {
    for (Variant variant : variants) {
      variant.start();
    }
    for (int run = 0; run < WARM_UP_RUNS + MEASURED_RUNS; run++) {
      for (int turn = 0; turn < variants.size(); turn++) {
        variants.get((run + turn) % variants.size()).run(run >= WARM_UP_RUNS);
      }
    }
    for (Variant variant : variants) {
      variant.finish();
    }
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  private static double mean(List<Double> values) {
    return values.stream().mapToDouble(value -> value).average().orElseThrow();
  }
}
