package kryopp.spark;

import java.util.UUID;
import kryopp.spark.shuffle.KryoShuffle;
import kryopp.spark.shuffle.Releases;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleHandle;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.shuffle.ShuffleReader;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.ShuffleWriter;
import org.apache.spark.shuffle.sort.SortShuffleManager;

/**
 * For {@code spark.shuffle.manager}: Spark's shuffle, with a faster writer and reader for RDDs
 * under Kryo. It is a subclass because Spark SQL asks for the manager's class. See
 * docs/spark-shuffle.md.
 */
public final class ShuffleManager extends SortShuffleManager {
  private final boolean isKnownRelease = Releases.isKnown();
  private final UUID identity = UUID.randomUUID();

  public ShuffleManager(SparkConf conf) {
    super(conf);
  }

  @Override
  public <K, V, C> ShuffleHandle registerShuffle(int id, ShuffleDependency<K, V, C> dependency) {
    ShuffleHandle sparks = super.registerShuffle(id, dependency);
    return isKnownRelease && KryoShuffle.takes(dependency)
        ? new KryoShuffle(sparks, dependency, identity)
        : sparks;
  }

  @Override
  @SuppressWarnings("unchecked")
  public <K, V> ShuffleWriter<K, V> getWriter(
      ShuffleHandle handle, long mapId, TaskContext context, ShuffleWriteMetricsReporter metrics) {
    if (!isTaken(handle)) {
      return super.getWriter(sparks(handle), mapId, context, metrics);
    }
    // This notes the task, so that its files are removed with the shuffle. That writer stays empty.
    super.getWriter(handle, mapId, context, metrics);
    return (ShuffleWriter<K, V>) ((KryoShuffle) handle).newWriter(this, mapId, context, metrics);
  }

  @Override
  @SuppressWarnings("unchecked")
  public <K, C> ShuffleReader<K, C> getReader(
      ShuffleHandle handle,
      int startMap,
      int endMap,
      int start,
      int end,
      TaskContext context,
      ShuffleReadMetricsReporter metrics) {
    if (!isTaken(handle)) {
      return super.getReader(sparks(handle), startMap, endMap, start, end, context, metrics);
    }
    return (ShuffleReader<K, C>)
        ((KryoShuffle) handle)
            .newReader(
                context,
                metrics,
                shown -> super.getReader(shown, startMap, endMap, start, end, context, metrics));
  }

  private boolean isTaken(ShuffleHandle handle) {
    return isKnownRelease && handle instanceof KryoShuffle && ((KryoShuffle) handle).isSupported();
  }

  private static ShuffleHandle sparks(ShuffleHandle handle) {
    return handle instanceof KryoShuffle ? ((KryoShuffle) handle).sparks() : handle;
  }
}
