package kryopp.spark.codec;

/** Stands for a serializer that only Kryo can run. */
final class ForeignCodec extends Codec {
  @Override
  public void write(Encoder out, Object value) {
    throw GiveUp.SIGNAL;
  }

  @Override
  public Object read(Decoder in) {
    throw GiveUp.SIGNAL;
  }

  @Override
  public void skip(Decoder in) {
    throw GiveUp.SIGNAL;
  }

  @Override
  boolean isWorthTrying() {
    return false;
  }
}
