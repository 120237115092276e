package kryopp.spark.live;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** Merges the tasks' samples on the driver, into one for each stage that writes a shuffle. */
final class StageSamples {
  private final Settings settings;
  private final BiConsumer<Integer, Reservoir> saver;
  private final Map<Integer, Reservoir> open = new HashMap<>();

  /** Of every stage that has had a sample: the partitions in it, as tasks may run twice. */
  private final Map<Integer, BitSet> partitions = new HashMap<>();

  StageSamples(Settings settings, BiConsumer<Integer, Reservoir> saver) {
    this.settings = settings;
    this.saver = saver;
  }

  synchronized double bar(int stage) {
    if (open.containsKey(stage)) {
      return open.get(stage).bar();
    }
    return isWanted(stage) ? 1 : 0;
  }

  synchronized void add(Messages.TaskSample task) {
    if (isWanted(task.stage)) {
      open.put(task.stage, new Reservoir(settings, 1));
      partitions.put(task.stage, new BitSet());
    }
    if (open.containsKey(task.stage) && !partitions.get(task.stage).get(task.partition)) {
      partitions.get(task.stage).set(task.partition);
      open.get(task.stage).merge(task.records);
    }
  }

  synchronized void finish(int stage) {
    Reservoir sample = open.remove(stage);
    if (sample != null) {
      saver.accept(stage, sample);
    }
  }

  synchronized void finishAll() {
    new ArrayList<>(open.keySet()).forEach(this::finish);
  }

  private boolean isWanted(int stage) {
    return !partitions.containsKey(stage) && partitions.size() < settings.sampleStages;
  }
}
