package kryopp.spark.codec;

import java.io.EOFException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.unsafe.Platform;
import scala.reflect.ClassTag;

/**
 * A {@link Decoder} as Spark's stream. Spark's iterators stop at any {@code EOFException}, so only
 * an end between records raises one. A record that is cut off is an error.
 */
public class ReadingStream extends DeserializationStream {
  private final InputStream stream;
  private Decoder decoder;

  /** Every block of a shuffle ends with one, so it has no stack trace. */
  private static final class End extends EOFException {
    private static final long serialVersionUID = 1L;

    @Override
    public Throwable fillInStackTrace() {
      return this;
    }
  }

  public ReadingStream(KryoSource source, InputStream stream) {
    this.stream = stream;
    decoder = new Decoder(source, stream);
  }

  /** Raises the end of the stream if no record follows. */
  protected final Decoder atRecord() {
    if (decoder == null || decoder.isAtEnd()) {
      Platform.throwException(new End());
    }
    return decoder;
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> T readObject(ClassTag<T> tag) {
    return (T) atRecord().read();
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> T readValue(ClassTag<T> tag) {
    return (T) decoder.read();
  }

  @Override
  public void close() {
    if (decoder != null) {
      decoder = null;
      IOUtils.closeQuietly(stream);
    }
  }
}
