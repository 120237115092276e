package kryopp.spark.codec;

/** Kryo's {@code StringSerializer}. */
final class StringCodec extends Codec {
  @Override
  public void write(Encoder out, Object value) {
    out.writeString(value);
  }

  @Override
  public Object read(Decoder in) {
    return in.made(in.readString());
  }

  @Override
  public void skip(Decoder in) {
    in.skipString();
  }
}
