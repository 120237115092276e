package kryopp.differential;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import kryopp.differential.Settings.Engine;

/**
 * Compares kryopp with the real JVM on random classes, graphs and settings. Arguments: the program,
 * a scratch folder, the first seed and the number of seeds. A seed is 1000 graphs. From seed 1000
 * on, the classes have hand-written serializers and a registrator.
 */
public final class Differential {
  private static final int BATCHES_PER_SEED = 5;
  private static final int GRAPHS_PER_BATCH = 200;
  private static final long FIRST_SEED_WITH_CODE = 1000;
  private static final double MAX_SKIPPED_SHARE = 0.2;

  private final Map<String, Integer> checkedByPair = new TreeMap<>();
  private int checked;
  private int skipped;
  private int failedSeeds;

  private Differential() {}

  public static void main(String[] args) throws Exception {
    // Kryo 5 misreads some graphs, and would crash the JVM by storing them in fields unchecked.
    System.setProperty("kryo.unsafe", "false");
    Differential run = new Differential();
    long first = Long.parseLong(args[2]);
    for (long seed = first; seed < first + Long.parseLong(args[3]); seed++) {
      try {
        run.checkSeed(seed, Path.of(args[0]), Path.of(args[1], "seed-" + seed));
      } catch (Program.Disagreement e) {
        run.failedSeeds++;
        System.out.printf(
            "seed %d: %s%n  again: scripts/jvm-run %s %s %s %s %d 1%n",
            seed,
            e.getMessage(),
            org.apache.spark.package$.MODULE$.SPARK_VERSION_SHORT().replaceAll("\\.\\d+$", ""),
            Differential.class.getName(),
            args[0],
            args[1],
            seed);
      }
    }
    System.out.println(run.checkedByPair);
    System.out.printf(
        "%d graphs agree, %d skipped as the JVM cannot round-trip them, %d seeds failed%n",
        run.checked, run.skipped, run.failedSeeds);
    boolean tooManySkipped = run.skipped > MAX_SKIPPED_SHARE * (run.checked + run.skipped);
    System.exit(run.failedSeeds > 0 || tooManySkipped ? 1 : 0);
  }

  private void checkSeed(long seed, Path executable, Path folder) throws Exception {
    Dice dice = new Dice(seed);
    // Only Kryo 5 writes records, and only Spark knows Scala's classes.
    boolean byCode = seed >= FIRST_SEED_WITH_CODE;
    boolean records = !byCode && seed % 4 == 0;
    boolean scala = !byCode && seed % 4 == 1;
    List<Engine> engines = List.of(Engine.values());
    if (byCode) {
      engines = List.of(List.of(Engine.SPARK, Engine.KRYO5, Engine.KRYO4).get((int) (seed % 3)));
    } else if (records) {
      engines = List.of(Engine.KRYO5, Engine.KRYO5, Engine.JAVA);
    } else if (scala) {
      engines = List.of(Engine.SPARK, Engine.SPARK, Engine.SPARK_JAVA);
    }
    String code =
        byCode
            ? new RandomSerializers(dice).text(engines.contains(Engine.KRYO5))
            : new RandomSource(dice, records, scala).text();
    Model model = Model.compile(code, Files.createDirectories(folder));
    for (int round = 0; round < BATCHES_PER_SEED; round++) {
      Settings source =
          byCode
              ? Settings.ofCode(dice, engines.get(0))
              : Settings.random(dice, dice.pick(engines), model);
      Settings target =
          byCode
              ? Settings.ofCode(dice, engines.get(0))
              : Settings.random(dice, dice.pick(engines), model);
      boolean cycles = source.references() && target.references();
      boolean optionals = !source.hasJava() && !target.hasJava();
      var features = new RandomGraph.Features(cycles, scala, dice.oneIn(3), optionals);
      Batch batch;
      try {
        batch = new Batch(source, target, model, features.outers());
      } catch (StackOverflowError e) {
        // Kryo 5 never finishes resolving the type variables of some classes.
        skipped += GRAPHS_PER_BATCH;
        continue;
      }
      int added = 0;
      for (int i = 0; i < GRAPHS_PER_BATCH; i++) {
        if (batch.add(new RandomGraph(dice, model, features).make())) {
          added++;
        }
      }
      skipped += GRAPHS_PER_BATCH - added;
      batch.check(new Program(executable, folder));
      checked += added;
      checkedByPair.merge(source.engine() + " to " + target.engine(), added, Integer::sum);
    }
  }
}
