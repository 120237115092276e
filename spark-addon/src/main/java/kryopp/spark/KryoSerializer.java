package kryopp.spark;

import java.util.UUID;
import kryopp.spark.codec.CompiledInstance;
import kryopp.spark.codec.KryoSource;
import kryopp.spark.shuffle.Releases;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.SerializerInstance;

/**
 * For {@code spark.serializer}: Spark's Kryo serializer, with the same settings and the same bytes,
 * through code that is generated for each class. See docs/spark-shuffle.md.
 */
public final class KryoSerializer extends org.apache.spark.serializer.KryoSerializer {
  private static final long serialVersionUID = 1L;

  private final UUID identity = UUID.randomUUID();

  public KryoSerializer(SparkConf conf) {
    super(conf);
  }

  @Override
  public SerializerInstance newInstance() {
    return Releases.isKnown() ? CompiledInstance.of(this, identity) : super.newInstance();
  }

  /** Spark's answer would make a Kryo in every task. */
  @Override
  public boolean supportsRelocationOfSerializedObjects() {
    return Releases.isKnown() && new KryoSource(this, identity).isSupported()
        || super.supportsRelocationOfSerializedObjects();
  }
}
