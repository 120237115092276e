package kryopp.spark.live;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.SparkConf;

/**
 * What the driver knows of one shuffle, cached RDD, broadcast or parallelized collection. The
 * sample's records are on disk.
 */
final class Dataset implements Cloneable {
  /** What it holds. */
  enum Content {
    /** Objects that pass through {@code spark.serializer}. */
    OBJECTS,
    /** Primitives, their arrays and strings, for which Spark always takes Kryo. */
    SIMPLE,
    /** A DataFrame's. */
    ROWS,
    /** Objects that pass through a serializer of this shuffle's own. */
    OTHER
  }

  /** Also the name of its sample's folder, such as {@code stage-3}. */
  final String name;

  final int id;
  final String title;
  final Encoding.Kind kind;
  final Content content;

  /** Equal for those that one line of a loop makes. */
  String site = "";

  /** False for a cache that never leaves the heap. */
  boolean isSerialized = true;

  int partitions;
  int shuffleId;
  int reducers;
  boolean combinesFirst;
  boolean opensStreamForEachReducer;

  /** As stored, and so without what a cache holds as objects. */
  long bytes;

  long heapBytes;
  long records;

  /** Null unless it is a shuffle that has been written whole. */
  Skew skew;

  double bytesOfRecord;

  /** An earlier one from the same site, whose sample stands for this one. */
  String like;

  /** Why the sample lacks something, or null. */
  String problem;

  List<Messages.Offer> accepted = new ArrayList<>();
  List<Block> blocks = new ArrayList<>();

  /** By the name that Spark would give each. */
  Map<String, Path> files = new TreeMap<>();

  /** An excerpt on disk. */
  static final class Block {
    private final Path file;
    private final long offset;
    final int size;
    final double weight;

    /** Its task was taken for its size, and so stands for no other. */
    final boolean isOutlier;

    private Block(Path file, long offset, Messages.Excerpt excerpt, boolean isOutlier) {
      this.file = file;
      this.offset = offset;
      size = excerpt.block.length;
      weight = excerpt.weight;
      this.isOutlier = isOutlier;
    }

    byte[] bytes() throws IOException {
      try (RandomAccessFile stored = new RandomAccessFile(file.toFile(), "r")) {
        byte[] bytes = new byte[size];
        stored.seek(offset);
        stored.readFully(bytes);
        return bytes;
      }
    }
  }

  Dataset(String name, String title, Encoding.Kind kind, Content content) {
    this.name = name;
    id = Integer.parseInt(name.substring(name.indexOf('-') + 1));
    this.title = title;
    this.kind = kind;
    this.content = content;
  }

  static String ofStage(int stage) {
    return "stage-" + stage;
  }

  static String ofRdd(int rdd) {
    return "rdd-" + rdd;
  }

  boolean canBeSampled() {
    return content == Content.OBJECTS || content == Content.SIMPLE;
  }

  Encoding encodingUnder(SparkConf conf) {
    return new Encoding(conf, kind, content == Content.SIMPLE);
  }

  /** Writes the copy into this folder, in the form that Spark would have. */
  void store(Messages.Copy copy, Path folder) throws IOException {
    if (copy.problem != null) {
      problem = copy.problem;
    }
    if (copy.excerpts.isEmpty()) {
      return;
    }
    int partition = copy.offer.partition;
    String map = MapOutput.fileName(shuffleId, partition);
    String other = kind == Encoding.Kind.CACHE ? "rdd_" + id + "_" + partition : "broadcast_" + id;
    Path file = Files.createTempFile(folder, "sample", "");
    boolean isOutlier = kind.isShuffle() && !TaskChoice.isChosen(partition, partitions);
    List<Block> stored = new ArrayList<>();
    try (OutputStream data = Files.newOutputStream(file)) {
      long offset = 0;
      for (Messages.Excerpt excerpt : copy.excerpts) {
        data.write(excerpt.block);
        stored.add(new Block(file, offset, excerpt, isOutlier));
        offset += excerpt.block.length;
      }
    }
    if (kind.isShuffle()) {
      Path index = Files.createTempFile(folder, "sample", "");
      writeIndex(copy.excerpts, index);
      files.put(map + ".index", index);
    }
    files.put(kind.isShuffle() ? map + ".data" : other, file);
    blocks.addAll(stored);
  }

  /** The blocks that were not copied are empty. */
  private void writeIndex(List<Messages.Excerpt> excerpts, Path file) throws IOException {
    try (DataOutputStream index =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      long offset = 0;
      index.writeLong(offset);
      for (int reducer = 0, next = 0; reducer < reducers; reducer++) {
        if (next < excerpts.size() && excerpts.get(next).reducer == reducer) {
          offset += excerpts.get(next++).block.length;
        }
        index.writeLong(offset);
      }
    }
  }

  /** As it is now, for a thread that works on it while the job goes on. */
  Dataset snapshot() {
    try {
      Dataset copy = (Dataset) clone();
      copy.blocks = new ArrayList<>(blocks);
      copy.files = new TreeMap<>(files);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
