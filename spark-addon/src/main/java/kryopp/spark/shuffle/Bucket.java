package kryopp.spark.shuffle;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** The bytes for one reducer, in chunks that start small because there may be many reducers. */
final class Bucket {
  /** The objects of an empty bucket, roughly. */
  static final int OVERHEAD_BYTES = 128;

  private static final int FIRST_CHUNK = 256;
  private static final int LARGEST_CHUNK = 32 << 10;
  private static final byte[] NONE = {};

  private final List<byte[]> chunks = new ArrayList<>();
  private byte[] last = NONE;
  private int used;

  /** Returns how much memory it has allocated for that. */
  int append(byte[] bytes, int offset, int length) {
    int allocated = 0;
    int done = 0;
    while (length - done > last.length - used) {
      System.arraycopy(bytes, offset + done, last, used, last.length - used);
      done += last.length - used;
      last = new byte[Math.max(FIRST_CHUNK, Math.min(2 * last.length, LARGEST_CHUNK))];
      used = 0;
      chunks.add(last);
      allocated += last.length;
    }
    System.arraycopy(bytes, offset + done, last, used, length - done);
    used += length - done;
    return allocated;
  }

  void writeTo(OutputStream stream) throws IOException {
    for (byte[] chunk : chunks) {
      stream.write(chunk, 0, chunk == last ? used : chunk.length);
    }
  }
}
