package kryopp.spark.shuffle;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.spark.SparkEnv;
import org.apache.spark.network.util.LimitedInputStream;
import org.apache.spark.serializer.SerializerManager;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.storage.TempShuffleBlockId;
import org.apache.spark.storage.TimeTrackingOutputStream;
import scala.Tuple2;

/** One temporary file for all buckets that left memory, compressed and encrypted as a shuffle. */
final class Overflow {
  private static final int BUFFER_BYTES = 64 << 10;

  private final SerializerManager streams = SparkEnv.get().serializerManager();
  private final ShuffleWriteMetricsReporter metrics;

  /** For each time that the buckets were emptied, where each begins and where the last ends. */
  private final List<long[]> rounds = new ArrayList<>();

  private Tuple2<TempShuffleBlockId, File> block;
  private FileChannel channel;
  private byte[] copyBuffer;

  Overflow(ShuffleWriteMetricsReporter metrics) {
    this.metrics = metrics;
  }

  /** Returns how many bytes the file has grown. */
  long append(Bucket[] buckets) throws IOException {
    if (block == null) {
      block = SparkEnv.get().blockManager().diskBlockManager().createTempShuffleBlock();
      channel =
          FileChannel.open(
              block._2().toPath(),
              StandardOpenOption.CREATE,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE);
      copyBuffer = new byte[BUFFER_BYTES];
    }
    OutputStream file =
        new BufferedOutputStream(
            new TimeTrackingOutputStream(metrics, Channels.newOutputStream(channel)), BUFFER_BYTES);
    CountingOutputStream counted = new CountingOutputStream(new OpenStream(file));
    long[] offsets = new long[buckets.length + 1];
    offsets[0] = channel.position();
    for (int reducer = 0; reducer < buckets.length; reducer++) {
      if (buckets[reducer] != null) {
        try (OutputStream part = streams.wrapStream(block._1(), counted)) {
          buckets[reducer].writeTo(part);
        }
      }
      offsets[reducer + 1] = offsets[0] + counted.getByteCount();
    }
    file.flush();
    rounds.add(offsets);
    return counted.getByteCount();
  }

  boolean has(int reducer) {
    return rounds.stream().anyMatch(offsets -> offsets[reducer + 1] > offsets[reducer]);
  }

  /** Copies a reducer's parts, as they are stored or as plain bytes. */
  void copy(int reducer, boolean asStored, OutputStream target) throws IOException {
    for (long[] offsets : rounds) {
      long length = offsets[reducer + 1] - offsets[reducer];
      if (length > 0) {
        InputStream file = Channels.newInputStream(channel.position(offsets[reducer]));
        InputStream stored = new LimitedInputStream(file, length, false);
        try (InputStream part = asStored ? stored : streams.wrapStream(block._1(), stored)) {
          IOUtils.copyLarge(part, target, copyBuffer);
        }
      }
    }
  }

  void close() throws IOException {
    if (channel != null) {
      channel.close();
      Files.deleteIfExists(block._2().toPath());
    }
  }
}
