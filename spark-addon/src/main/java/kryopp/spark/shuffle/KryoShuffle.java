package kryopp.spark.shuffle;

import java.util.UUID;
import java.util.function.Function;
import kryopp.spark.codec.KryoSource;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.shuffle.BaseShuffleHandle;
import org.apache.spark.shuffle.ShuffleHandle;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.shuffle.ShuffleReader;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.ShuffleWriter;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.util.collection.CompactBuffer;
import scala.Option;
import scala.reflect.ClassTag$;

/** The handle of a shuffle that kryopp takes, around the one that Spark made for it. */
public final class KryoShuffle extends BaseShuffleHandle<Object, Object, Object> {
  private static final long serialVersionUID = 1L;

  private final ShuffleHandle sparks;
  private final UUID identity;

  /** All shuffles of one identity must have Kryos that are set up alike. */
  @SuppressWarnings("unchecked")
  public KryoShuffle(ShuffleHandle sparks, ShuffleDependency<?, ?, ?> dependency, UUID identity) {
    super(sparks.shuffleId(), (ShuffleDependency<Object, Object, Object>) dependency);
    this.sparks = sparks;
    this.identity = identity;
  }

  /**
   * Whether it writes every record as it comes, with the application's Kryo. That is Spark's own
   * class after {@code registerKryoClasses}, and for keys and values of simple types.
   */
  public static boolean takes(ShuffleDependency<?, ?, ?> dependency) {
    SparkEnv env = SparkEnv.get();
    Serializer serializer = dependency.serializer();
    Serializer forSimpleTypes =
        env.serializerManager().getSerializer(ClassTag$.MODULE$.apply(String.class), true);
    return dependency.getClass() == ShuffleDependency.class
        && !dependency.mapSideCombine()
        && (serializer == env.serializer() || serializer == forSimpleTypes)
        && (serializer.getClass() == KryoSerializer.class
            || serializer instanceof kryopp.spark.KryoSerializer)
        && !SparkInternals.hasRowChecksums(dependency);
  }

  public ShuffleHandle sparks() {
    return sparks;
  }

  /** Asked where the task runs, as only there is the job's Kryo sure to be made. */
  public boolean isSupported() {
    return source().isSupported();
  }

  public ShuffleWriter<?, ?> newWriter(
      SortShuffleManager manager,
      long mapId,
      TaskContext context,
      ShuffleWriteMetricsReporter metrics) {
    return new BucketWriter(
        dependency(), source(), SparkInternals.components(manager), mapId, context, metrics);
  }

  /** Spark's reader does the fetching, for a handle that it is given. */
  public ShuffleReader<Object, Object> newReader(
      TaskContext context,
      ShuffleReadMetricsReporter metrics,
      Function<ShuffleHandle, ShuffleReader<Object, Object>> sparksReader) {
    KryoSource source = source();
    BlockSerializer serializer = new BlockSerializer(source);
    ShuffleDependency<Object, Object, Object> shown =
        SparkInternals.withSerializer(dependency(), serializer);
    ShuffleHandle handle = new BaseShuffleHandle<>(shuffleId(), shown);
    Arrangement arrangement = arrangement(source);
    if (arrangement == null) {
      return sparksReader.apply(handle);
    }
    SparkInternals.removeGroupingAndOrder(shown);
    return new ArrangingReader(
        sparksReader.apply(handle), serializer, arrangement, context, metrics);
  }

  /** Null if there is nothing to gain. Another aggregator may need far less room than its input. */
  private Arrangement arrangement(KryoSource source) {
    ShuffleDependency<Object, Object, Object> dependency = dependency();
    if (dependency.aggregator().isEmpty()) {
      return dependency.keyOrdering().isEmpty()
          ? null
          : new Sorting(dependency.keyOrdering().get(), new BlockSerializer(source));
    }
    boolean isGroupByKey =
        dependency.keyOrdering().isEmpty()
            && dependency.combinerClassName().equals(Option.apply(CompactBuffer.class.getName()));
    return isGroupByKey ? new Grouping(dependency.aggregator().get()) : null;
  }

  private KryoSource source() {
    return new KryoSource((KryoSerializer) dependency().serializer(), identity);
  }
}
