package kryopp.spark.shuffle;

import java.io.InputStream;
import java.util.function.Predicate;
import kryopp.spark.codec.CompiledInstance;
import kryopp.spark.codec.KryoSource;
import kryopp.spark.codec.ReadingStream;
import kryopp.spark.codec.ScannedPair;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import scala.reflect.ClassTag;

/** What Spark's reader and sorter get in place of the dependency's serializer, within one task. */
final class BlockSerializer extends Serializer {
  final KryoSource source;

  /**
   * While this is set, it gets the records as bytes, and Spark's reader sees none. It is unset when
   * it answers that it has had enough, or at a record that only Kryo can read.
   */
  Predicate<ScannedPair> taker;

  BlockSerializer(KryoSource source) {
    this.source = source;
  }

  @Override
  public boolean supportsRelocationOfSerializedObjects() {
    return true;
  }

  @Override
  public SerializerInstance newInstance() {
    return new CompiledInstance(source) {
      @Override
      public DeserializationStream deserializeStream(InputStream stream) {
        return new Block(stream);
      }
    };
  }

  private final class Block extends ReadingStream {
    private final ScannedPair pair = new ScannedPair();

    Block(InputStream stream) {
      super(source, stream);
    }

    @Override
    public <T> T readKey(ClassTag<T> tag) {
      while (taker != null) {
        if (!atRecord().scan(pair) || !taker.test(pair)) {
          taker = null;
        }
      }
      return readObject(tag);
    }
  }
}
