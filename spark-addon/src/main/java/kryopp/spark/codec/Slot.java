package kryopp.spark.codec;

import com.esotericsoftware.kryo.Kryo;

/**
 * A place that holds an object: all that comes before the object's body. The caller runs the body,
 * so that the JIT sees one class at each call in generated code.
 */
public final class Slot {
  private final Codecs codecs;

  /** Null if the class is in the bytes. */
  private final Class<?> known;

  private final boolean canBeNull;
  private Codec last;

  /** As {@code Kryo.writeClassAndObject}. */
  Slot(Codecs codecs) {
    this(codecs, null, true);
  }

  /** As {@code Kryo.writeObjectOrNull} or {@code Kryo.writeObject}. */
  Slot(Codecs codecs, Class<?> known, boolean canBeNull) {
    this.codecs = codecs;
    this.known = known;
    this.canBeNull = canBeNull;
  }

  /** Returns null if no body follows. */
  public Codec open(Encoder out, Object value) {
    if (known != null) {
      return openKnown(out, value);
    }
    if (value == null) {
      out.writeByte(Kryo.NULL);
      return null;
    }
    Codec codec = codecOf(value.getClass());
    out.writeClass(codec);
    return !codec.isTracked || out.writeMark(value) ? codec : null;
  }

  private Codec openKnown(Encoder out, Object value) {
    Codec codec = codecOf(known);
    if (value == null ? !canBeNull : value.getClass() != known) {
      throw GiveUp.SIGNAL;
    }
    if (codec.isTracked) {
      return out.writeMark(value) ? codec : null;
    }
    if (!hasNullMark(codec)) {
      return codec;
    }
    out.writeByte(value == null ? Kryo.NULL : Kryo.NOT_NULL);
    return value == null ? null : codec;
  }

  /** Returns null if no body follows, and the value is then {@link Decoder#takeReferent}. */
  public Codec open(Decoder in) {
    Codec codec = known == null ? in.readClass() : codecOf(known);
    if (codec == null) {
      return null;
    }
    if (codec.isTracked) {
      return in.readMark(known != null && canBeNull) ? codec : null;
    }
    return known == null || !hasNullMark(codec) || in.readByte() != Kryo.NULL ? codec : null;
  }

  /** Kryo asks for the serializer of a known class even if there is no object, and may refuse. */
  void resolve() {
    if (known != null) {
      codecOf(known);
    }
  }

  private boolean hasNullMark(Codec codec) {
    return canBeNull && (codecs.hasReferences || !codec.acceptsNull);
  }

  private Codec codecOf(Class<?> type) {
    Codec codec = last;
    if (codec == null || codec.type != type) {
      codec = codecs.ofClass(type);
      last = codec;
    }
    return codec;
  }

  void write(Encoder out, Object value) {
    Codec codec = open(out, value);
    if (codec != null) {
      codec.write(out, value);
    }
  }

  Object read(Decoder in) {
    Codec codec = open(in);
    return codec == null ? in.takeReferent() : codec.read(in);
  }

  void skip(Decoder in) {
    Codec codec = open(in);
    if (codec != null) {
      codec.skip(in);
    }
  }

  void skip(Decoder in, int count) {
    in.enter();
    for (int i = 0; i < count; i++) {
      skip(in);
    }
    in.leave();
  }
}
