package kryopp.spark.shuffle;

import java.util.Arrays;

/** A key and the addresses of its values. The first piece has the key's bytes in front. */
final class Run {
  /** This object, and its share of the list and the table that hold it. */
  static final int OVERHEAD_BYTES = 72;

  private static final int ARRAY_HEADER_BYTES = 16;
  private static final long[] NONE = {};

  final Object key;
  final int keyLength;
  private final long first;
  private long[] others = NONE;
  private int size = 1;
  private int bytes;

  Run(Object key, int keyLength, long first) {
    this.key = key;
    this.keyLength = keyLength;
    this.first = first;
    bytes = Pages.length(first);
  }

  /** Returns how much memory it has allocated for that. */
  long add(long address) {
    long allocated = 0;
    if (size > others.length) {
      int more = Math.max(others == NONE ? 2 : 6, others.length / 2);
      allocated = (long) Long.BYTES * more + (others == NONE ? ARRAY_HEADER_BYTES : 0);
      others = Arrays.copyOf(others, others.length + more);
    }
    others[size++ - 1] = address;
    bytes = (int) Math.min((long) bytes + Pages.length(address), Integer.MAX_VALUE);
    return allocated;
  }

  int size() {
    return size;
  }

  long address(int index) {
    return index == 0 ? first : others[index - 1];
  }

  /** How many bytes of that piece come before the value. */
  int prefix(int index) {
    return index == 0 ? keyLength : 0;
  }

  /** Of all its pieces, up to the greatest {@code int}. */
  int bytes() {
    return bytes;
  }
}
