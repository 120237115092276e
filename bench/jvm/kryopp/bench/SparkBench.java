package kryopp.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;

/**
 * Groups the {@code action} workload under Java serialization, under Kryo, in batches on the JVM,
 * and with workers.
 *
 * <p>usage: SparkBench WORKER OUT.json RECORDS MEASURED_RUNS
 */
public final class SparkBench {
  private static final int WARM_UP_RUNS = 2;

  private SparkBench() {}

  private record Run(double seconds, long shuffleBytes, long spilledBytes, String result) {
    static Run parse(String line) {
      String[] cells = line.split("\t");
      return new Run(
          Double.parseDouble(cells[0]),
          Long.parseLong(cells[1]),
          Long.parseLong(cells[2]),
          cells[3]);
    }
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Locale.setDefault(Locale.ROOT);
    String worker = Path.of(args[0]).toAbsolutePath().toString();
    Map<String, Run> medians = new LinkedHashMap<>();
    TreeSet<String> results = new TreeSet<>();
    System.out.println(
        "variant   median s   warm runs s     first s   shuffle bytes   spilled bytes");
    for (String variant : List.of("java", "kryo", "batched", "kryopp")) {
      List<Run> runs = runJob(variant, worker, args[2], WARM_UP_RUNS + Integer.parseInt(args[3]));
      runs.forEach(run -> results.add(run.result()));
      List<Run> warm = new ArrayList<>(runs.subList(WARM_UP_RUNS, runs.size()));
      warm.sort((left, right) -> Double.compare(left.seconds(), right.seconds()));
      Run median = warm.get(warm.size() / 2);
      medians.put(variant, median);
      System.out.printf(
          "%-8s %9.2f %6.2f to %5.2f %10.2f %,15d %,15d%n",
          variant,
          median.seconds(),
          warm.get(0).seconds(),
          warm.get(warm.size() - 1).seconds(),
          runs.get(0).seconds(),
          median.shuffleBytes(),
          median.spilledBytes());
    }
    if (results.size() != 1) {
      throw new IllegalStateException("the runs disagree: " + results);
    }
    double workers = medians.get("kryopp").seconds();
    double best = Math.min(medians.get("java").seconds(), medians.get("kryo").seconds());
    System.out.printf(
        "%nEvery run gave %s.%nkryopp is %.2fx as fast as the better groupBy, and %.2fx as fast as"
            + " the same batches on the JVM.%n",
        results.first(), best / workers, medians.get("batched").seconds() / workers);
    Files.writeString(Path.of(args[1]), json(medians));
  }

  private static List<Run> runJob(String variant, String worker, String records, int runs)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(SparkJob.class.getName(), variant, worker, records, "" + runs));
    Process job =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    List<Run> done = job.inputReader().lines().map(Run::parse).toList();
    if (job.waitFor() != 0) {
      throw new IllegalStateException("the job failed under " + variant);
    }
    return done;
  }

  private static String json(Map<String, Run> medians) {
    List<String> members = new ArrayList<>();
    medians.forEach(
        (variant, run) -> {
          members.add(String.format("  \"%s_s\": %.3f", variant, run.seconds()));
          members.add(String.format("  \"%s_shuffle_bytes\": %d", variant, run.shuffleBytes()));
        });
    return "{\n" + String.join(",\n", members) + "\n}\n";
  }
}
