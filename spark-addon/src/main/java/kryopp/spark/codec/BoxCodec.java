package kryopp.spark.codec;

/** Kryo's serializers of the boxes. */
final class BoxCodec extends Codec {
  private final Primitive kind;

  BoxCodec(Primitive kind) {
    this.kind = kind;
  }

  @Override
  public void write(Encoder out, Object value) {
    switch (kind) {
      case BOOLEAN:
        out.writeBoolean((Boolean) value);
        break;
      case BYTE:
        out.writeByte((Byte) value);
        break;
      case CHAR:
        out.writeChar((Character) value);
        break;
      case SHORT:
        out.writeShort((Short) value);
        break;
      case INT:
        out.writeInt((Integer) value);
        break;
      case LONG:
        out.writeLong((Long) value);
        break;
      case FLOAT:
        out.writeFloat((Float) value);
        break;
      default:
        out.writeDouble((Double) value);
    }
  }

  @Override
  public Object read(Decoder in) {
    switch (kind) {
      case BOOLEAN:
        return in.readBoolean();
      case BYTE:
        return in.readByte();
      case CHAR:
        return in.readChar();
      case SHORT:
        return in.readShort();
      case INT:
        return in.readInt();
      case LONG:
        return in.readLong();
      case FLOAT:
        return in.readFloat();
      default:
        return in.readDouble();
    }
  }

  @Override
  public void skip(Decoder in) {
    kind.skip(in);
  }
}
