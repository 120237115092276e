package kryopp.spark.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.util.collection.Spillable;

/** A map task's output so far: a bucket for each reducer, and what has overflowed to disk. */
final class Buckets extends Spillable<Bucket[]> implements Closeable {
  // Holding more would save one copy of the file, and might cost the application its cached blocks.
  private static final long ENOUGH_BYTES = 64 << 20;
  private static final long ENOUGH_BYTES_PER_REDUCER = 8 << 10;

  /** Appends to the bucket that was last selected. */
  final OutputStream selected = new Selected();

  final Overflow overflow;

  private final TaskContext context;
  private final Bucket[] buckets;
  private final long enoughBytes;
  private int reducer;
  private long bytes;
  private long peakBytes;

  Buckets(int reducers, TaskContext context, ShuffleWriteMetricsReporter metrics) {
    super(context.taskMemoryManager());
    this.context = context;
    buckets = new Bucket[reducers];
    overflow = new Overflow(metrics);
    enoughBytes = Math.max(ENOUGH_BYTES, ENOUGH_BYTES_PER_REDUCER * reducers);
  }

  void select(int partition) {
    reducer = partition;
  }

  void endRecord() {
    addElementsRead();
    maybeSpill(buckets, bytes);
  }

  /** Null if it is empty. */
  Bucket of(int partition) {
    return buckets[partition];
  }

  private final class Selected extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] source, int offset, int length) throws IOException {
      if (length == 0) {
        return;
      }
      if (buckets[reducer] == null) {
        buckets[reducer] = new Bucket();
        bytes += Bucket.OVERHEAD_BYTES;
      }
      bytes += buckets[reducer].append(source, offset, length);
      // A reducer's parts are joined again, so this may be in the middle of a huge record. It is
      // not for lack of memory, and no more a spill than the files of Spark's bypass writer are.
      if (bytes > enoughBytes) {
        empty();
      }
    }
  }

  @Override
  public void spill(Bucket[] all) {
    context.taskMetrics().incMemoryBytesSpilled(bytes);
    try {
      context.taskMetrics().incDiskBytesSpilled(empty());
    } catch (IOException failure) {
      Platform.throwException(failure);
    }
  }

  /** As in Spark's serialized writer: the request may come from another thread of the task. */
  @Override
  public boolean forceSpill() {
    return false;
  }

  private long empty() throws IOException {
    long stored = overflow.append(buckets);
    clear();
    return stored;
  }

  private void clear() {
    Arrays.fill(buckets, null);
    peakBytes = Math.max(peakBytes, bytes);
    bytes = 0;
  }

  @Override
  public void close() throws IOException {
    clear();
    context.taskMetrics().incPeakExecutionMemory(peakBytes);
    releaseMemory();
    overflow.close();
  }
}
