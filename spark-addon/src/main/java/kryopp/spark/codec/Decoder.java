package kryopp.spark.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.UnsafeInput;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.spark.unsafe.Platform;

/**
 * Reads records as {@code Kryo.readClassAndObject} does. The buffer keeps the current record from
 * its start, so that Kryo can take over.
 */
public final class Decoder {
  private static final int FIRST_BYTES = 8 << 10;
  private static final int FILL_BYTES = 32 << 10;
  private static final int KEPT_BYTES = 128 << 10;
  private static final int USUAL_BYTES = 1024;
  private static final int LEAF_BYTES = 256;
  private static final int BY_NAME = 1;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final long BASE = Platform.BYTE_ARRAY_OFFSET;

  private final KryoSource source;
  private final InputStream stream;
  private final boolean isUnsafe;
  private final References references = new References();
  private final Input input;
  private Codecs codecs;
  private byte[] buffer;
  private int start;
  private int position;
  private int limit;
  private boolean isExhausted;
  private RuntimeException streamFailure;
  private Codec[] named = new Codec[4];
  private int namedCount;
  private int depth;
  private Object referent;
  private long recordsByKryo;

  /** For records that are in memory. */
  public Decoder(KryoSource source) {
    this(source, null);
  }

  public Decoder(KryoSource source, InputStream stream) {
    this.source = source;
    this.stream = stream;
    isUnsafe = source.isUnsafe;
    input = isUnsafe ? new UnsafeInput() : new Input();
    codecs = source.codecs();
    isExhausted = stream == null;
    buffer = new byte[isExhausted ? 0 : FIRST_BYTES];
  }

  public boolean isAtEnd() {
    beginRecord();
    return position == limit;
  }

  /** With the usual record wholly at hand, the JIT leaves refilling out of each field's code. */
  private void beginRecord() {
    start = position;
    if (isExhausted) {
      return;
    }
    if (buffer.length > KEPT_BYTES && limit - position <= FILL_BYTES) {
      moveTo(new byte[2 * FILL_BYTES]);
    }
    if (limit - position < USUAL_BYTES) {
      fill(USUAL_BYTES);
    }
  }

  public Object read(byte[] bytes, int offset) {
    if (buffer != bytes) {
      buffer = bytes;
    }
    start = offset;
    position = offset;
    limit = bytes.length;
    return readRecord();
  }

  public Object read() {
    beginRecord();
    return readRecord();
  }

  private Object readRecord() {
    Codecs own = acquire();
    Codec codec = null;
    try {
      try {
        codec = readClass();
        if (codec == null) {
          return null;
        }
        if (!own.isSpoilt() && codec.isWorthTrying()) {
          return openRoot(codec).read(this);
        }
      } catch (RuntimeException anything) {
        // If it is a real error, Kryo will raise it again in its own words.
        if (codec != null) {
          codec.gaveUp();
        }
      } finally {
        forgetRecord();
      }
      rewind();
      return readByKryo();
    } finally {
      own.isBusy = false;
    }
  }

  /**
   * After {@link #isAtEnd}, reads a key and finds the bytes of its value. They stay valid until the
   * next call.
   *
   * @return false, with nothing consumed, if only Kryo can read the two
   */
  public boolean scan(ScannedPair pair) {
    start = position;
    Codecs own = acquire();
    try {
      if (own.isSpoilt()) {
        return false;
      }
      Codec key = readClass();
      pair.key = key == null ? null : openRoot(key).read(this);
      pair.keyLength = position - start;
      forgetRecord();
      Codec value = readClass();
      if (value != null) {
        openRoot(value).skip(this);
      }
      pair.bytes = buffer;
      pair.offset = start;
      pair.length = position - start;
      return true;
    } catch (RuntimeException anything) {
      rewind();
      return false;
    } finally {
      forgetRecord();
      own.isBusy = false;
    }
  }

  /** How many records were not read by compiled code. */
  public long recordsByKryo() {
    return recordsByKryo;
  }

  private Codecs acquire() {
    if (!codecs.isAvailableTo(this)) {
      codecs = source.codecs();
    }
    codecs.isBusy = true;
    return codecs;
  }

  private Codec openRoot(Codec codec) {
    if (codec.isTracked) {
      readMark(false);
    }
    return codec;
  }

  private void forgetRecord() {
    references.clear();
    referent = null;
    namedCount = 0;
    depth = 0;
  }

  private void rewind() {
    if (streamFailure != null) {
      throw streamFailure;
    }
    position = start;
  }

  /** Kryo goes on in the same buffer, and refills it itself. */
  private Object readByKryo() {
    recordsByKryo++;
    input.setBuffer(buffer);
    input.setInputStream(stream);
    input.setLimit(limit);
    input.setPosition(position);
    Object record = codecs.readByKryo(this, input);
    position = input.position();
    limit = input.limit();
    return record;
  }

  /** Without a Kryo, so that a serializer that turns out to need one fails. */
  Object readLeaf(Serializer<Object> serializer, Class<Object> type) {
    if (limit - position < LEAF_BYTES && !isExhausted) {
      fill(LEAF_BYTES);
    }
    input.setBuffer(buffer, position, limit - position);
    Object value = serializer.read(null, input, type);
    position = input.position();
    return value;
  }

  /** Gives up unless that many bytes follow. So no length is believed before its bytes are here. */
  void require(long bytes) {
    if (limit - position < bytes && !fill(bytes)) {
      throw GiveUp.SIGNAL;
    }
  }

  private boolean fill(long bytes) {
    long needed = position - start + bytes;
    if (isExhausted || needed > GiveUp.LARGEST_RECORD) {
      return false;
    }
    if (needed > buffer.length) {
      moveTo(new byte[(int) Math.max(2L * buffer.length, needed + FIRST_BYTES)]);
    } else if (start > 0) {
      moveTo(buffer);
    }
    while (limit < needed && !isExhausted) {
      int wanted = (int) Math.min(buffer.length - limit, Math.max(needed - limit, FILL_BYTES));
      int count = readStream(wanted);
      isExhausted = count < 0;
      limit += Math.max(count, 0);
    }
    return limit >= needed;
  }

  private int readStream(int wanted) {
    try {
      return stream.read(buffer, limit, wanted);
    } catch (IOException failure) {
      streamFailure = new KryoException(failure);
    } catch (RuntimeException failure) {
      streamFailure = failure;
    }
    throw streamFailure;
  }

  private void moveTo(byte[] target) {
    System.arraycopy(buffer, start, target, 0, limit - start);
    buffer = target;
    position -= start;
    limit -= start;
    start = 0;
  }

  public void enter() {
    if (++depth > GiveUp.DEEPEST_RECORD) {
      throw GiveUp.SIGNAL;
    }
  }

  public void leave() {
    depth--;
  }

  /** Null for a null. */
  Codec readClass() {
    int code = readVarInt();
    if (code == Kryo.NULL) {
      return null;
    }
    return code == BY_NAME ? readName() : codecs.ofId(code - 2);
  }

  private Codec readName() {
    int number = readVarInt();
    if (number < namedCount) {
      return named[number];
    }
    if (number != namedCount) {
      throw GiveUp.SIGNAL;
    }
    int offset = position - start;
    skipString();
    if (namedCount == named.length) {
      named = Arrays.copyOf(named, 2 * namedCount);
    }
    Codec codec = codecs.ofName(buffer, start + offset, position - start - offset);
    named[namedCount++] = codec;
    return codec;
  }

  /** Returns whether a new object follows. */
  boolean readMark(boolean canBeNull) {
    int mark = readVarInt();
    if (mark == Kryo.NOT_NULL) {
      references.reserve();
      return true;
    }
    if (mark != Kryo.NULL || !canBeNull) {
      referent = references.get(mark - 2);
    }
    return false;
  }

  /** The value of a slot that had no body: an earlier object, or null. */
  public Object takeReferent() {
    Object value = referent;
    referent = null;
    return value;
  }

  /** The number of the object whose mark was read last. */
  int currentNumber() {
    return references.last();
  }

  /** For an object that is made before anything in it is read. */
  public Object made(Object object) {
    return made(references.last(), object);
  }

  Object made(int number, Object object) {
    if (codecs.hasReferences) {
      references.set(number, object);
    }
    return object;
  }

  void readMemory(Object array, long offset, long bytes) {
    require(bytes);
    Platform.copyMemory(buffer, BASE + position, array, offset, bytes);
    position += (int) bytes;
  }

  void skipBytes(long bytes) {
    require(bytes);
    position += (int) bytes;
  }

  int readVarInt() {
    int first = readByte();
    return first >= 0 ? first : (int) readRestOfVarint(first, 5);
  }

  private long readRestOfVarint(int first, int mostBytes) {
    long value = first & 0x7F;
    int last = first;
    for (int i = 1; i < mostBytes && last < 0; i++) {
      last = readByte();
      // The ninth byte has eight bits.
      value |= (long) (i == 8 ? last : last & 0x7F) << 7 * i;
    }
    return value;
  }

  /** As {@code Input.readInt(true)}, for elements that take a byte or more each. */
  int readSize() {
    return checkedCount(isUnsafe ? getInt() : readVarInt());
  }

  int checkedCount(int count) {
    if (count < 0) {
      throw GiveUp.SIGNAL;
    }
    require(count);
    return count;
  }

  public boolean readBoolean() {
    return readByte() == 1;
  }

  public byte readByte() {
    require(1);
    return buffer[position++];
  }

  public char readChar() {
    return (char) readShort();
  }

  public short readShort() {
    require(Short.BYTES);
    short value = Platform.getShort(buffer, BASE + position);
    position += Short.BYTES;
    return isUnsafe ? value : Short.reverseBytes(value);
  }

  public int readInt() {
    if (isUnsafe) {
      return getInt();
    }
    int zigzag = readVarInt();
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  public long readLong() {
    if (isUnsafe) {
      return getLong();
    }
    long zigzag = readRestOfVarint(readByte(), 9);
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  public float readFloat() {
    return Float.intBitsToFloat(isUnsafe ? getInt() : Integer.reverseBytes(getInt()));
  }

  public double readDouble() {
    return Double.longBitsToDouble(isUnsafe ? getLong() : Long.reverseBytes(getLong()));
  }

  private int getInt() {
    require(Integer.BYTES);
    int value = Platform.getInt(buffer, BASE + position);
    position += Integer.BYTES;
    return value;
  }

  private long getLong() {
    require(Long.BYTES);
    long value = Platform.getLong(buffer, BASE + position);
    position += Long.BYTES;
    return value;
  }

  /** A string or null, after its reference mark. */
  public Object readTrackedString() {
    return readMark(true) ? made(readString()) : takeReferent();
  }

  public void skipTrackedString() {
    if (readMark(true)) {
      skipString();
    }
  }

  public Object readString() {
    require(1);
    if (buffer[position] < 0) {
      return readUtf8();
    }
    int length = asciiRun(Integer.MAX_VALUE) + 1;
    int last = position + length - 1;
    buffer[last] &= 0x7F;
    String text = takeAscii(length);
    buffer[last] |= (byte) 0x80;
    return text;
  }

  public void skipString() {
    require(1);
    if (buffer[position] >= 0) {
      skipBytes(asciiRun(Integer.MAX_VALUE) + 1);
      return;
    }
    int length = readUtf8Length();
    int ascii = asciiRun(length);
    position += ascii;
    for (int i = ascii; i < length; i++) {
      readUtf8Char();
    }
  }

  private String readUtf8() {
    int length = readUtf8Length();
    if (length <= 0) {
      return length == 0 ? "" : null;
    }
    if (asciiRun(length) == length) {
      return takeAscii(length);
    }
    char[] text = new char[length];
    for (int i = 0; i < length; i++) {
      text[i] = readUtf8Char();
    }
    return new String(text);
  }

  /** In characters, or -1 for null. */
  private int readUtf8Length() {
    int first = readByte();
    int code = first & 0x3F | ((first & 0x40) == 0 ? 0 : checkedCount(readVarInt()) << 6);
    return code == 0 ? -1 : checkedCount(code - 1);
  }

  private char readUtf8Char() {
    int first = readByte();
    if (first >= 0) {
      return (char) first;
    }
    if ((first & 0xE0) == 0xC0) {
      return (char) ((first & 0x1F) << 6 | readByte() & 0x3F);
    }
    if ((first & 0xF0) == 0xE0) {
      return (char) ((first & 0x0F) << 12 | (readByte() & 0x3F) << 6 | readByte() & 0x3F);
    }
    throw GiveUp.SIGNAL;
  }

  /** How many bytes come before the next one that has its high bit, or else {@code most}. */
  private int asciiRun(int most) {
    int length = 0;
    while (length < most && limit - position - length >= Long.BYTES) {
      long high = Platform.getLong(buffer, BASE + position + length) & HIGH_BITS;
      if (high != 0) {
        return Math.min(most, length + (Long.numberOfTrailingZeros(high) >>> 3));
      }
      length += Long.BYTES;
    }
    for (; length < most; length++) {
      require(length + 1L);
      if (buffer[position + length] < 0) {
        return length;
      }
    }
    return Math.max(most, 0);
  }

  // This constructor alone copies the bytes without looking at them.
  @SuppressWarnings("deprecation")
  private String takeAscii(int length) {
    String text = new String(buffer, 0, position, length);
    position += length;
    return text;
  }
}
