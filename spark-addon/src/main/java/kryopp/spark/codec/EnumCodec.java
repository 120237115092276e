package kryopp.spark.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import kryopp.spark.internal.Hidden;

/** Kryo's {@code EnumSerializer}: the ordinal plus one. */
final class EnumCodec extends Codec {
  private final Object[] constants;

  EnumCodec(Serializer<?> serializer) {
    constants = new Hidden<Object[]>(serializer.getClass(), "enumConstants").of(serializer);
  }

  @Override
  public void write(Encoder out, Object value) {
    out.writeVarInt(value == null ? Kryo.NULL : ((Enum<?>) value).ordinal() + 1);
  }

  @Override
  public Object read(Decoder in) {
    int code = in.readVarInt();
    return code == Kryo.NULL ? null : in.made(constants[code - 1]);
  }

  @Override
  public void skip(Decoder in) {
    in.readVarInt();
  }
}
