package kryopp.spark.codec;

import com.esotericsoftware.kryo.Serializer;

/** Runs the real serializer of a small library class, such as an instant or a decimal. */
final class LeafCodec extends Codec {
  private final Serializer<Object> serializer;

  @SuppressWarnings("unchecked")
  LeafCodec(Serializer<?> serializer) {
    this.serializer = (Serializer<Object>) serializer;
  }

  @Override
  public void write(Encoder out, Object value) {
    out.writeLeaf(serializer, value);
  }

  @Override
  @SuppressWarnings("unchecked")
  public Object read(Decoder in) {
    return in.made(in.readLeaf(serializer, (Class<Object>) type));
  }

  @Override
  public void skip(Decoder in) {
    read(in);
  }
}
