package kryopp.spark.live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;

/** What the driver keeps does not grow with the job. */
final class DatasetsTest {
  private final Datasets datasets =
      new Datasets(new SampleSettings(new SparkConf(false)), null, null);

  private void addStage(int id, String site, int tasks) {
    Dataset stage =
        new Dataset(Dataset.ofStage(id), site, Encoding.Kind.SHUFFLE, Dataset.Content.OBJECTS);
    stage.site = site;
    stage.partitions = tasks;
    datasets.add(stage);
  }

  private Dataset offer(int stage, int task, long bytes) {
    return datasets.accept(new Messages.Offer(Dataset.ofStage(stage), task, bytes, 10));
  }

  @Test
  void oneTaskOfEachRangeIsChosen() {
    for (int tasks : new int[] {1, 2, 7, 8, 9, 13, 100, 1001}) {
      List<Integer> ranges =
          IntStream.range(0, tasks)
              .filter(task -> TaskChoice.isChosen(task, tasks))
              .mapToObj(task -> TaskChoice.rangeOf(task, tasks))
              .toList();
      assertEquals(IntStream.range(0, Math.min(tasks, 8)).boxed().toList(), ranges);
    }
  }

  @Test
  void aStageOfManyTasksGivesFewAndItsLargest() {
    int tasks = 500_000;
    addStage(0, "map", tasks);
    for (int task = 0; task < 2 * tasks; task++) {
      offer(0, task % tasks, task == 123_456 ? 1_000_000 : 100);
    }
    List<Messages.Offer> accepted = datasets.snapshot().get(0).accepted;
    assertEquals(10, accepted.size());
    assertTrue(accepted.stream().anyMatch(each -> each.partition == 123_456), "no large task");
  }

  @Test
  void aLoopIsSampledUntilItsRecordsChange() {
    for (int round = 0; round < 10; round++) {
      addStage(round, "loop", 1);
      assertEquals(round < 3 || round == 9, offer(round, 0, round == 9 ? 500 : 100) != null);
    }
    assertEquals("stage-2", datasets.snapshot().get(8).like);
  }

  @Test
  void samplesAndListedStagesAreLimited() {
    for (int stage = 0; stage < 2 * Datasets.MOST_LISTED; stage++) {
      addStage(stage, "line " + stage, 1);
      assertEquals(stage < 100, offer(stage, 0, 100) != null);
    }
    assertEquals(Datasets.MOST_LISTED, datasets.snapshot().size());
    assertNull(datasets.snapshot().get(99).problem);
    assertNotNull(datasets.snapshot().get(100).problem);
    assertTrue(datasets.hasLeftOut(), "nothing is left out");
  }
}
