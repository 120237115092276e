package kryopp.spark.live;

import java.io.Serializable;
import java.util.HashMap;

/** What an executor tells the driver. Both run the same jar. */
final class Messages {
  private Messages() {}

  /** By class, the change in its {@link Figures}. */
  static final class Counts implements Serializable {
    private static final long serialVersionUID = 1;

    final HashMap<String, long[]> changes;

    Counts(HashMap<String, long[]> changes) {
      this.changes = changes;
    }
  }

  /** Asks for the bar of a stage's {@link Reservoir}, which is 0 if no sample is wanted. */
  static final class BarRequest implements Serializable {
    private static final long serialVersionUID = 1;

    final int stage;

    BarRequest(int stage) {
      this.stage = stage;
    }
  }

  /** What a task that succeeded has drawn. */
  static final class TaskSample implements Serializable {
    private static final long serialVersionUID = 1;

    final int stage;
    final int partition;
    final Reservoir records;

    TaskSample(int stage, int partition, Reservoir records) {
      this.stage = stage;
      this.partition = partition;
      this.records = records;
    }
  }
}
