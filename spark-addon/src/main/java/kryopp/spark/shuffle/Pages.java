package kryopp.spark.shuffle;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Holds pieces of bytes. An address packs a piece's page, offset and length. */
final class Pages {
  private static final int OFFSET_BITS = 18;

  /** Enough for the largest record that is compiled. */
  private static final int LENGTH_BITS = 26;

  private static final int FIRST_PAGE = 4 << 10;

  /** Small enough that G1 gives it no region of its own. */
  private static final int LARGEST_PAGE = 1 << OFFSET_BITS;

  private static final int MOST_PAGES = 1 << Long.SIZE - OFFSET_BITS - LENGTH_BITS;

  private final List<byte[]> pages = new ArrayList<>();
  private byte[] current = {};
  private int currentIndex;
  private int used;
  private long bytes;

  /** Keeps the JIT from dropping the loads of {@link #touch}. */
  private int touched;

  long append(byte[] source, int offset, int length) {
    // A large piece has a page to itself, so that the end of the current page is not wasted.
    if (length > LARGEST_PAGE / 8) {
      System.arraycopy(source, offset, addPage(length), 0, length);
      return address(pages.size() - 1, 0, length);
    }
    if (length > current.length - used) {
      int doubled = Math.min(2 * Math.max(current.length, length), LARGEST_PAGE);
      current = addPage(Math.max(FIRST_PAGE, doubled));
      currentIndex = pages.size() - 1;
      used = 0;
    }
    System.arraycopy(source, offset, current, used, length);
    used += length;
    return address(currentIndex, used - length, length);
  }

  private byte[] addPage(int size) {
    byte[] page = new byte[size];
    pages.add(page);
    bytes += size;
    return page;
  }

  /** Whether addresses have run out. */
  boolean isFull() {
    return pages.size() == MOST_PAGES;
  }

  long bytes() {
    return bytes;
  }

  private static long address(long page, long offset, int length) {
    return (page << OFFSET_BITS | offset) << LENGTH_BITS | length;
  }

  byte[] page(long address) {
    return pages.get((int) (address >>> OFFSET_BITS + LENGTH_BITS));
  }

  /** Brings both ends of a piece into the processor's cache. */
  void touch(long address) {
    byte[] page = page(address);
    touched += page[offset(address)] + page[offset(address) + length(address) - 1];
  }

  static int offset(long address) {
    return (int) (address >>> LENGTH_BITS) & LARGEST_PAGE - 1;
  }

  static int length(long address) {
    return (int) address & (1 << LENGTH_BITS) - 1;
  }

  void writeTo(OutputStream stream, long address, int skipped) throws IOException {
    stream.write(page(address), offset(address) + skipped, length(address) - skipped);
  }
}
