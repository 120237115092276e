package kryopp.spark.codec;

import com.esotericsoftware.kryo.KryoException;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.unsafe.Platform;
import scala.reflect.ClassTag;

/** An {@link Encoder} as Spark's stream. */
final class WritingStream extends SerializationStream {
  private final OutputStream stream;
  private Encoder encoder;

  WritingStream(KryoSource source, OutputStream stream) {
    this.stream = stream;
    encoder = new Encoder(source, stream);
  }

  @Override
  public <T> SerializationStream writeObject(T record, ClassTag<T> tag) {
    encoder.write(record);
    return this;
  }

  @Override
  public void flush() {
    if (encoder == null) {
      Platform.throwException(new IOException("Stream is closed"));
    }
    encoder.drain();
    try {
      stream.flush();
    } catch (IOException failure) {
      throw new KryoException(failure);
    }
  }

  @Override
  public void close() {
    if (encoder == null) {
      return;
    }
    try (OutputStream closing = stream) {
      encoder.drain();
      closing.flush();
    } catch (IOException failure) {
      throw new KryoException(failure);
    } finally {
      encoder = null;
    }
  }
}
