package kryopp.spark.codec;

import com.esotericsoftware.kryo.Serializer;

/** Chill's serializers of a Scala {@code object}, which has no bytes. */
final class SingletonCodec extends Codec {
  private final Serializer<Object> serializer;
  private Object instance;

  @SuppressWarnings("unchecked")
  SingletonCodec(Serializer<?> serializer) {
    this.serializer = (Serializer<Object>) serializer;
  }

  @Override
  public void write(Encoder out, Object value) {}

  @Override
  @SuppressWarnings("unchecked")
  public Object read(Decoder in) {
    if (instance == null) {
      instance = serializer.read(null, null, (Class<Object>) type);
    }
    return in.made(instance);
  }

  @Override
  public void skip(Decoder in) {}
}
