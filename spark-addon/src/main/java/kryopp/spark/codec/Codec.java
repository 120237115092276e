package kryopp.spark.codec;

import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.Util;

/** The body of one class's objects, as one of Kryo's or chill's serializers has it. */
public abstract class Codec {
  /** Giving up costs an exception, so a class that did is left to Kryo for this many records. */
  private static final int PAUSE = 100;

  private static final int NAME_BYTES = 64;

  public Class<?> type;

  int id;

  /** The name as it is in the bytes, or null if the class has an id. */
  byte[] name;

  /** Whether its objects have a reference mark. */
  boolean isTracked;

  /** Whether the body can stand for null. */
  boolean acceptsNull;

  private int pause;

  protected Codec() {}

  final Codec bind(Class<?> bound, Registration registration, boolean references) {
    type = bound;
    id = registration.getId();
    if (id == DefaultClassResolver.NAME) {
      Output text = new Output(NAME_BYTES, -1);
      text.writeString(bound.getName());
      name = text.toBytes();
    }
    isTracked = references && !bound.isPrimitive() && !Util.isWrapperClass(bound);
    acceptsNull = registration.getSerializer().getAcceptsNull();
    return this;
  }

  public abstract void write(Encoder out, Object value);

  /** A tracked object must be given to {@link Decoder#made} when its serializer would tell Kryo. */
  public abstract Object read(Decoder in);

  /** Passes over the body, and runs none of the job's code. */
  public abstract void skip(Decoder in);

  /** Whether to try a record that has this class at its root. */
  boolean isWorthTrying() {
    if (pause == 0) {
      return true;
    }
    pause--;
    return false;
  }

  final void gaveUp() {
    pause = PAUSE;
  }
}
