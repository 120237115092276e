package kryopp.spark.shuffle;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Checksum;
import kryopp.spark.codec.Encoder;
import kryopp.spark.codec.KryoSource;
import org.apache.spark.Partitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.ShuffleWriter;
import org.apache.spark.shuffle.api.ShuffleExecutorComponents;
import org.apache.spark.shuffle.api.ShuffleMapOutputWriter;
import org.apache.spark.shuffle.api.ShufflePartitionWriter;
import org.apache.spark.shuffle.checksum.ShuffleChecksumSupport;
import org.apache.spark.storage.ShuffleBlockId;
import org.apache.spark.storage.TimeTrackingOutputStream;
import scala.Option;
import scala.Product2;
import scala.collection.Iterator;

/** Deals a map task's records into buckets, and writes those as Spark's own writers would. */
final class BucketWriter extends ShuffleWriter<Object, Object> implements ShuffleChecksumSupport {
  /** The codecs whose streams may follow one another. */
  private static final List<String> JOINABLE = Arrays.asList("lz4", "lzf", "snappy", "zstd");

  private final SparkEnv env = SparkEnv.get();
  private final ShuffleDependency<?, ?, ?> dependency;
  private final KryoSource source;
  private final ShuffleExecutorComponents components;
  private final long mapId;
  private final TaskContext context;
  private final ShuffleWriteMetricsReporter metrics;
  private final boolean joinsStoredParts;
  private long[] lengths;

  BucketWriter(
      ShuffleDependency<?, ?, ?> dependency,
      KryoSource source,
      ShuffleExecutorComponents components,
      long mapId,
      TaskContext context,
      ShuffleWriteMetricsReporter metrics) {
    this.dependency = dependency;
    this.source = source;
    this.components = components;
    this.mapId = mapId;
    this.context = context;
    this.metrics = metrics;
    SparkConf conf = env.conf();
    joinsStoredParts =
        !env.serializerManager().encryptionEnabled()
            && conf.getBoolean("spark.shuffle.unsafe.fastMergeEnabled", true)
            && JOINABLE.contains(
                conf.get("spark.io.compression.codec", "lz4").toLowerCase(Locale.ROOT));
  }

  @Override
  public void write(Iterator<Product2<Object, Object>> records) throws IOException {
    Partitioner partitioner = dependency.partitioner();
    try (Buckets buckets = new Buckets(partitioner.numPartitions(), context, metrics)) {
      Encoder encoder = new Encoder(source, buckets.selected);
      while (records.hasNext()) {
        // At once, as the task may use the same objects for its next record.
        deal(records.next(), partitioner, encoder, buckets);
      }
      commit(buckets, partitioner.numPartitions());
    }
  }

  private void deal(
      Product2<Object, Object> record, Partitioner partitioner, Encoder encoder, Buckets buckets) {
    Object key = record._1();
    buckets.select(partitioner.getPartition(key));
    encoder.write(key);
    encoder.write(record._2());
    encoder.drain();
    buckets.endRecord();
    metrics.incRecordsWritten(1);
  }

  private void commit(Buckets buckets, int reducers) throws IOException {
    Checksum[] checksums = createPartitionChecksums(reducers, env.conf());
    ShuffleMapOutputWriter output =
        components.createMapOutputWriter(dependency.shuffleId(), mapId, reducers);
    try {
      for (int reducer = 0; reducer < reducers; reducer++) {
        if (buckets.of(reducer) != null || buckets.overflow.has(reducer)) {
          ShufflePartitionWriter partition = output.getPartitionWriter(reducer);
          try (OutputStream file = new TimeTrackingOutputStream(metrics, partition.openStream())) {
            OutputStream stored =
                checksums.length == 0 ? file : new CheckedOutputStream(file, checksums[reducer]);
            writeSegment(buckets, reducer, new OpenStream(stored));
          }
          metrics.incBytesWritten(partition.getNumBytesWritten());
        }
      }
      lengths = output.commitAllPartitions(getChecksumValues(checksums)).getPartitionLengths();
    } catch (Throwable failure) {
      try {
        output.abort(failure);
      } catch (IOException | RuntimeException second) {
        failure.addSuppressed(second);
      }
      throw failure;
    }
  }

  private void writeSegment(Buckets buckets, int reducer, OutputStream stored) throws IOException {
    Bucket last = buckets.of(reducer);
    if (joinsStoredParts) {
      buckets.overflow.copy(reducer, true, stored);
      if (last == null) {
        return;
      }
    }
    ShuffleBlockId block = new ShuffleBlockId(dependency.shuffleId(), mapId, reducer);
    try (OutputStream plain = env.serializerManager().wrapStream(block, stored)) {
      if (!joinsStoredParts) {
        buckets.overflow.copy(reducer, false, plain);
      }
      if (last != null) {
        last.writeTo(plain);
      }
    }
  }

  @Override
  public Option<MapStatus> stop(boolean success) {
    return Option.apply(success ? SparkInternals.newStatus(lengths, mapId) : null);
  }

  @Override
  public long[] getPartitionLengths() {
    return lengths;
  }
}
