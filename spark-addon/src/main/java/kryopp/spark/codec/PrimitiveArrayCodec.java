package kryopp.spark.codec;

import com.esotericsoftware.kryo.Kryo;
import java.lang.reflect.Array;

/** Kryo's serializers of primitive arrays: the length plus one, and the elements. */
final class PrimitiveArrayCodec extends Codec {
  private final Primitive kind;

  /** Whether the elements are as they are in memory. */
  private final boolean isRaw;

  PrimitiveArrayCodec(Primitive kind, boolean isUnsafe) {
    this.kind = kind;
    isRaw = kind == Primitive.BYTE || isUnsafe && kind != Primitive.BOOLEAN;
  }

  @Override
  public void write(Encoder out, Object array) {
    if (array == null) {
      out.writeVarInt(Kryo.NULL);
      return;
    }
    int length = Array.getLength(array);
    out.writeVarInt(length + 1);
    if (isRaw) {
      out.writeMemory(array, kind.arrayOffset, length * kind.width);
      return;
    }
    if (length > GiveUp.LARGEST_RECORD / kind.width) {
      throw GiveUp.SIGNAL;
    }
    for (int i = 0; i < length; i++) {
      writeElement(out, array, i);
    }
  }

  private void writeElement(Encoder out, Object array, int index) {
    switch (kind) {
      case BOOLEAN:
        out.writeBoolean(((boolean[]) array)[index]);
        break;
      case CHAR:
        out.writeChar(((char[]) array)[index]);
        break;
      case SHORT:
        out.writeShort(((short[]) array)[index]);
        break;
      case INT:
        out.writeInt(((int[]) array)[index]);
        break;
      case LONG:
        out.writeLong(((long[]) array)[index]);
        break;
      case FLOAT:
        out.writeFloat(((float[]) array)[index]);
        break;
      default:
        out.writeDouble(((double[]) array)[index]);
    }
  }

  @Override
  public Object read(Decoder in) {
    int code = in.readVarInt();
    if (code == Kryo.NULL) {
      return null;
    }
    int length = checkedLength(in, code);
    Object array = Array.newInstance(kind.type, length);
    if (isRaw) {
      in.readMemory(array, kind.arrayOffset, length * kind.width);
    } else {
      for (int i = 0; i < length; i++) {
        readElement(in, array, i);
      }
    }
    return in.made(array);
  }

  private int checkedLength(Decoder in, int code) {
    int length = code - 1;
    if (length > GiveUp.LARGEST_RECORD / kind.width) {
      throw GiveUp.SIGNAL;
    }
    in.require(isRaw ? length * kind.width : 0);
    return in.checkedCount(length);
  }

  private void readElement(Decoder in, Object array, int index) {
    switch (kind) {
      case BOOLEAN:
        ((boolean[]) array)[index] = in.readBoolean();
        break;
      case CHAR:
        ((char[]) array)[index] = in.readChar();
        break;
      case SHORT:
        ((short[]) array)[index] = in.readShort();
        break;
      case INT:
        ((int[]) array)[index] = in.readInt();
        break;
      case LONG:
        ((long[]) array)[index] = in.readLong();
        break;
      case FLOAT:
        ((float[]) array)[index] = in.readFloat();
        break;
      default:
        ((double[]) array)[index] = in.readDouble();
    }
  }

  @Override
  public void skip(Decoder in) {
    int code = in.readVarInt();
    int length = code == Kryo.NULL ? 0 : checkedLength(in, code);
    if (isRaw) {
      in.skipBytes(length * kind.width);
      return;
    }
    for (int i = 0; i < length; i++) {
      kind.skip(in);
    }
  }
}
