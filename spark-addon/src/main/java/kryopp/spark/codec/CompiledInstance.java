package kryopp.spark.codec;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.KryoSerializerInstance;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;

/**
 * Spark's instance with compiled streams. A single value in a buffer stays Spark's work, with its
 * limit and its message.
 */
public class CompiledInstance extends KryoSerializerInstance {
  private final KryoSource source;

  public CompiledInstance(KryoSource source) {
    super(source.serializer, source.isUnsafe, source.usesPool);
    this.source = source;
  }

  /** A caller of this need not load this class before it knows that Spark's is as expected. */
  public static SerializerInstance of(KryoSerializer serializer, UUID identity) {
    return new CompiledInstance(new KryoSource(serializer, identity));
  }

  @Override
  public SerializationStream serializeStream(OutputStream stream) {
    return source.isSupported() ? new WritingStream(source, stream) : super.serializeStream(stream);
  }

  @Override
  public DeserializationStream deserializeStream(InputStream stream) {
    return source.isSupported()
        ? new ReadingStream(source, stream)
        : super.deserializeStream(stream);
  }
}
