package kryopp.spark.live;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.network.util.LimitedInputStream;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.storage.DiskBlockManager;

/** The shuffle file of a task that has just ended, with a block for each reducer. */
final class MapOutput {
  private static final int MOST_BLOCKS = 128;

  private final File data;
  private final LongBuffer offsets;
  private final int reducers;
  private final long total;

  MapOutput(SparkConf conf, int shuffle, TaskContext task) throws IOException {
    boolean isOld = conf.getBoolean("spark.shuffle.useOldFetchProtocol", false);
    String name = fileName(shuffle, isOld ? task.partitionId() : task.taskAttemptId());
    DiskBlockManager disks = SparkEnv.get().blockManager().diskBlockManager();
    data = disks.getFile(name + ".data");
    if (!data.exists()) {
      throw new IOException("this shuffle is not stored in Spark's own files");
    }
    byte[] index = Files.readAllBytes(disks.getFile(name + ".index").toPath());
    offsets = ByteBuffer.wrap(index).asLongBuffer();
    reducers = offsets.limit() - 1;
    total = offsets.get(reducers);
  }

  static String fileName(int shuffle, long map) {
    return "shuffle_" + shuffle + "_" + map + "_0";
  }

  /**
   * Copies this task's share of the sample. Blocks stay whole where they can, as a codec gains from
   * a record's neighbours and pays for each stream.
   */
  void copy(Encoding encoding, SampleSettings settings, int tasks, Messages.Copy copy)
      throws IOException {
    if (total / Math.max(1, copy.offer.records) > settings.bytes) {
      copy.add(0, total, null);
      return;
    }
    int shares = Math.min(tasks, TaskChoice.RANGES);
    double recordsInByte = (double) copy.offer.records / total;
    double records = (double) settings.records / shares;
    double bytes = (double) settings.bytes / shares;
    double phase = (TaskChoice.rangeOf(copy.offer.partition, tasks) + 0.5) / shares;
    Map<Integer, Double> weights = choose(Math.min(bytes, records / recordsInByte), phase);
    for (Map.Entry<Integer, Double> chosen : weights.entrySet()) {
      int reducer = chosen.getKey();
      double part = chosen.getValue() / total;
      long enoughBytes = (long) Math.ceil(bytes * part);
      long enoughRecords = (long) Math.ceil(records * part);
      byte[] block = null;
      if (sizeOf(reducer) * recordsInByte <= 2 * enoughRecords) {
        block = wholeBlock(encoding, reducer, 2 * enoughBytes);
      }
      if (block == null) {
        try (InputStream stored = open(reducer);
            DeserializationStream stream = encoding.open(stored)) {
          block =
              encoding.excerpt(
                  Scala.iterator(stream.asIterator()), enoughRecords, enoughBytes, settings.bytes);
        }
      }
      copy.add(reducer, chosen.getValue(), block);
    }
  }

  /**
   * By reducer, the bytes that its block stands for. These are the blocks under evenly spaced
   * points of the file, so a block's chance goes by its size.
   */
  private Map<Integer, Double> choose(double budget, double phase) {
    Map<Integer, Double> weights = new TreeMap<>();
    double typicalSize = 0;
    for (int reducer = 0; reducer < reducers; reducer++) {
      typicalSize += (double) sizeOf(reducer) * sizeOf(reducer) / total;
      if (sizeOf(reducer) > 0 && weights.size() <= MOST_BLOCKS) {
        weights.put(reducer, (double) sizeOf(reducer));
      }
    }
    if (Math.round(budget) >= total && weights.size() <= MOST_BLOCKS) {
      return weights;
    }
    weights.clear();
    int points = (int) Math.max(1, Math.min(MOST_BLOCKS, budget / typicalSize));
    double step = (double) total / points;
    for (int point = 0, reducer = 0; point < points; point++) {
      while (offsets.get(reducer + 1) <= (point + phase) * step) {
        reducer++;
      }
      weights.merge(reducer, step, Double::sum);
    }
    return weights;
  }

  /** Null if it has more bytes than that, before or after compression. */
  private byte[] wholeBlock(Encoding encoding, int reducer, long most) throws IOException {
    if (sizeOf(reducer) > most) {
      return null;
    }
    try (InputStream stored = open(reducer)) {
      byte[] block = IOUtils.toByteArray(stored);
      return StoredBlocks.unpacksWithin(encoding, new ByteArrayInputStream(block), most)
          ? block
          : null;
    }
  }

  private InputStream open(int reducer) throws IOException {
    FileChannel file = FileChannel.open(data.toPath()).position(offsets.get(reducer));
    InputStream block = new LimitedInputStream(Channels.newInputStream(file), sizeOf(reducer));
    return SparkEnv.get().serializerManager().wrapForEncryption(new BufferedInputStream(block));
  }

  private long sizeOf(int reducer) {
    return offsets.get(reducer + 1) - offsets.get(reducer);
  }
}
