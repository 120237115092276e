package kryopp.spark.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.io.UnsafeOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.spark.unsafe.Platform;

/** Writes records to a stream, with the very bytes of {@code Kryo.writeClassAndObject}. */
public final class Encoder {
  private static final int DRAIN_BYTES = 4096;
  private static final int FIRST_BYTES = DRAIN_BYTES + 1024;
  private static final int KEPT_BYTES = 128 << 10;
  private static final int LONGEST_NUMBER = 9;
  private static final int LONGEST_ASCII = 63;
  private static final long BASE = Platform.BYTE_ARRAY_OFFSET;

  private final KryoSource source;
  private final OutputStream sink;
  private final boolean isUnsafe;
  private final References references = new References();
  private Codecs codecs;
  private byte[] buffer = new byte[FIRST_BYTES];
  private int position;
  private Codec[] named = new Codec[4];
  private int namedCount;
  private int depth;
  private Output kryosOutput;
  private Output leafOutput;
  private long recordsByKryo;

  public Encoder(KryoSource source, OutputStream sink) {
    this.source = source;
    this.sink = sink;
    isUnsafe = source.isUnsafe;
    codecs = source.codecs();
  }

  public void write(Object record) {
    if (!codecs.isAvailableTo(this)) {
      codecs = source.codecs();
    }
    Codecs own = codecs;
    own.isBusy = true;
    try {
      if (!tryWrite(record)) {
        writeByKryo(record);
      }
    } finally {
      own.isBusy = false;
    }
    if (position >= DRAIN_BYTES) {
      drain();
    }
  }

  /** Hands all that has been written to the stream. */
  public void drain() {
    try {
      sink.write(buffer, 0, position);
    } catch (IOException failure) {
      throw new KryoException(failure);
    }
    position = 0;
    if (buffer.length > KEPT_BYTES) {
      buffer = new byte[FIRST_BYTES];
      leafOutput = null;
    }
  }

  /** How many records were not written by compiled code. */
  public long recordsByKryo() {
    return recordsByKryo;
  }

  private boolean tryWrite(Object record) {
    if (record == null) {
      writeByte(Kryo.NULL);
      return true;
    }
    int start = position;
    Codec codec = null;
    try {
      codec = codecs.ofClass(record.getClass());
      if (codecs.isSpoilt() || !codec.isWorthTrying()) {
        return false;
      }
      writeClass(codec);
      if (codec.isTracked) {
        writeMark(record);
      }
      codec.write(this, record);
      return true;
    } catch (RuntimeException anything) {
      // If it is a real error, Kryo will raise it again in its own words.
      position = start;
      if (codec != null) {
        codec.gaveUp();
      }
      return false;
    } finally {
      references.clear();
      namedCount = 0;
      depth = 0;
    }
  }

  private void writeByKryo(Object record) {
    if (kryosOutput == null) {
      kryosOutput = isUnsafe ? new UnsafeOutput(new Appender()) : new Output(new Appender());
    }
    recordsByKryo++;
    kryosOutput.clear();
    codecs.writeByKryo(this, kryosOutput, record);
    kryosOutput.flush();
  }

  /** Takes what Kryo writes. Chill flushes after every element, which stops here. */
  private final class Appender extends OutputStream {
    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      if (length <= buffer.length - position) {
        System.arraycopy(bytes, offset, buffer, position, length);
        position += length;
        return;
      }
      drain();
      try {
        sink.write(bytes, offset, length);
      } catch (IOException failure) {
        throw new KryoException(failure);
      }
    }
  }

  /** Without a Kryo, so that a serializer that turns out to need one fails. */
  void writeLeaf(Serializer<Object> serializer, Object value) {
    if (leafOutput == null) {
      leafOutput = isUnsafe ? new UnsafeOutput() : new Output();
    }
    leafOutput.setBuffer(buffer, GiveUp.LARGEST_RECORD);
    leafOutput.setPosition(position);
    serializer.write(null, leafOutput, value);
    buffer = leafOutput.getBuffer();
    position = leafOutput.position();
  }

  public void enter() {
    if (++depth > GiveUp.DEEPEST_RECORD) {
      throw GiveUp.SIGNAL;
    }
  }

  public void leave() {
    depth--;
  }

  void writeClass(Codec codec) {
    writeVarInt(codec.id + 2);
    if (codec.name != null) {
      writeName(codec);
    }
  }

  private void writeName(Codec codec) {
    for (int number = 0; number < namedCount; number++) {
      if (named[number] == codec) {
        writeVarInt(number);
        return;
      }
    }
    if (namedCount == named.length) {
      named = Arrays.copyOf(named, 2 * namedCount);
    }
    writeVarInt(namedCount);
    named[namedCount++] = codec;
    reserve(codec.name.length);
    System.arraycopy(codec.name, 0, buffer, position, codec.name.length);
    position += codec.name.length;
  }

  /** Returns whether the object is new, so that its body must follow. */
  boolean writeMark(Object value) {
    if (value == null) {
      writeByte(Kryo.NULL);
      return false;
    }
    int number = references.numberOrAdd(value);
    writeVarInt(number + 2);
    return number == References.NEW;
  }

  private void reserve(long bytes) {
    if (buffer.length - position < bytes) {
      grow(position + bytes);
    }
  }

  private void grow(long needed) {
    if (needed > GiveUp.LARGEST_RECORD) {
      throw GiveUp.SIGNAL;
    }
    long roomy = Math.max(2L * buffer.length, needed + DRAIN_BYTES);
    buffer = Arrays.copyOf(buffer, (int) Math.min(roomy, GiveUp.LARGEST_RECORD));
  }

  void writeMemory(Object array, long offset, long bytes) {
    reserve(bytes);
    Platform.copyMemory(array, offset, buffer, BASE + position, bytes);
    position += (int) bytes;
  }

  void writeVarInt(int value) {
    if (value >>> 7 == 0) {
      writeByte((byte) value);
    } else {
      writeVarLong(value & 0xFFFFFFFFL);
    }
  }

  private void writeVarLong(long value) {
    reserve(LONGEST_NUMBER);
    long rest = value;
    // The ninth byte has eight bits.
    for (int i = 1; i < LONGEST_NUMBER && rest >>> 7 != 0; i++) {
      buffer[position++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    buffer[position++] = (byte) rest;
  }

  /** As {@code Output.writeInt(size, true)}. */
  void writeSize(int size) {
    if (isUnsafe) {
      putInt(size);
    } else {
      writeVarInt(size);
    }
  }

  public void writeBoolean(boolean value) {
    writeByte((byte) (value ? 1 : 0));
  }

  public void writeByte(byte value) {
    reserve(1);
    buffer[position++] = value;
  }

  public void writeChar(char value) {
    writeShort((short) value);
  }

  public void writeShort(short value) {
    reserve(Short.BYTES);
    Platform.putShort(buffer, BASE + position, isUnsafe ? value : Short.reverseBytes(value));
    position += Short.BYTES;
  }

  public void writeInt(int value) {
    writeSize(isUnsafe ? value : value << 1 ^ value >> 31);
  }

  public void writeLong(long value) {
    if (isUnsafe) {
      putLong(value);
    } else {
      writeVarLong(value << 1 ^ value >> 63);
    }
  }

  public void writeFloat(float value) {
    putInt(
        isUnsafe
            ? Float.floatToRawIntBits(value)
            : Integer.reverseBytes(Float.floatToIntBits(value)));
  }

  public void writeDouble(double value) {
    putLong(
        isUnsafe
            ? Double.doubleToRawLongBits(value)
            : Long.reverseBytes(Double.doubleToLongBits(value)));
  }

  private void putInt(int value) {
    reserve(Integer.BYTES);
    Platform.putInt(buffer, BASE + position, value);
    position += Integer.BYTES;
  }

  private void putLong(long value) {
    reserve(Long.BYTES);
    Platform.putLong(buffer, BASE + position, value);
    position += Long.BYTES;
  }

  /** A string or null, after its reference mark. */
  public void writeTrackedString(Object value) {
    if (writeMark(value)) {
      writeString(value);
    }
  }

  public void writeString(Object value) {
    String text = (String) value;
    if (text == null) {
      writeByte((byte) 0x80);
    } else if (text.length() < 2 || text.length() > LONGEST_ASCII || !tryAscii(text)) {
      writeUtf8(text);
    }
  }

  private boolean tryAscii(String text) {
    int length = text.length();
    reserve(length);
    if (copyLowBytes(text) > 0x7F) {
      return false;
    }
    position += length;
    buffer[position - 1] |= (byte) 0x80;
    return true;
  }

  /** Leaves the position as it is. Returns all bits that any character has. */
  private int copyLowBytes(String text) {
    byte[] bytes = buffer;
    int start = position;
    int bits = 0;
    for (int i = 0; i < text.length(); i++) {
      char each = text.charAt(i);
      bits |= each;
      bytes[start + i] = (byte) each;
    }
    return bits;
  }

  private void writeUtf8(String text) {
    int length = text.length();
    int high = (length + 1) >>> 6;
    writeByte((byte) ((length + 1) & 0x3F | (high == 0 ? 0x80 : 0xC0)));
    if (high != 0) {
      writeVarInt(high);
    }
    reserve(length);
    if (copyLowBytes(text) <= 0x7F) {
      position += length;
      return;
    }
    reserve(3L * length);
    byte[] bytes = buffer;
    int end = position;
    for (int i = 0; i < length; i++) {
      char each = text.charAt(i);
      if (each <= 0x7F) {
        bytes[end++] = (byte) each;
        continue;
      }
      if (each <= 0x7FF) {
        bytes[end++] = (byte) (0xC0 | each >> 6);
      } else {
        bytes[end++] = (byte) (0xE0 | each >> 12);
        bytes[end++] = (byte) (0x80 | each >> 6 & 0x3F);
      }
      bytes[end++] = (byte) (0x80 | each & 0x3F);
    }
    position = end;
  }
}
