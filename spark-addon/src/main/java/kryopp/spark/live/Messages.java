package kryopp.spark.live;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;

/**
 * What an executor tells the driver. Both run the same jar. Answers hold only the JDK's classes,
 * since an executor reads them without the job's jars and dies of a class that it lacks.
 */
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

  /** Those of the {@link JavaHooks} that an executor has begun to use. */
  static final class UsedClasses implements Serializable {
    private static final long serialVersionUID = 1;

    final String[] names;

    UsedClasses(String[] names) {
      this.names = names;
    }
  }

  /**
   * Asks what to sample of a stage. The answer is an {@code int[]} with the number of its
   * partitions, the id of its shuffle or -1, and the ids of cached RDDs. It is empty for nothing.
   */
  static final class StageQuery implements Serializable {
    private static final long serialVersionUID = 1;

    final int stage;

    StageQuery(int stage) {
      this.stage = stage;
    }
  }

  /**
   * Offers a task's output. The answer is a {@code String[]}, which is empty to decline, and else
   * has the name of an {@link Encoding.Kind} and whether the types are simple.
   */
  static final class Offer implements Serializable {
    private static final long serialVersionUID = 1;

    final String dataset;
    final int partition;
    final long bytes;

    /** 0 if it is not known. */
    final long records;

    Offer(String dataset, int partition, long bytes, long records) {
      this.dataset = dataset;
      this.partition = partition;
      this.bytes = bytes;
      this.records = records;
    }
  }

  /** What was copied of an output that the driver has accepted. */
  static final class Copy implements Serializable {
    private static final long serialVersionUID = 1;

    final Offer offer;

    /** In the order of their reducers. */
    final ArrayList<Excerpt> excerpts = new ArrayList<>();

    /** Why something could not be copied, or null. */
    String problem;

    Copy(Offer offer) {
      this.offer = offer;
    }

    /** Takes null for a block whose first record is too large. */
    void add(int reducer, double weight, byte[] block) {
      if (block == null) {
        problem = "a record is larger than " + SampleSettings.SIZE;
      } else {
        excerpts.add(new Excerpt(reducer, weight, block));
      }
    }
  }

  /** A block, or its first records. */
  static final class Excerpt implements Serializable {
    private static final long serialVersionUID = 1;

    final int reducer;

    /** How many bytes of the task's output it stands for. */
    final double weight;

    final byte[] block;

    private Excerpt(int reducer, double weight, byte[] block) {
      this.reducer = reducer;
      this.weight = weight;
      this.block = block;
    }
  }
}
