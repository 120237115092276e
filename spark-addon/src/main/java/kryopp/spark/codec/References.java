package kryopp.spark.codec;

import java.util.Arrays;

/** The objects of one record by their number. A usual record has too few to be worth hashing. */
final class References {
  static final int NEW = -1;

  private static final int FEW = 64;
  private static final int RECORDS_PER_ARRAY = 256;

  private Object[] objects = new Object[FEW];
  private int count;
  private int records;

  /** Open addressing. A cell is an object's number plus one. */
  private int[] table;

  /** The number of an object that was seen before. Any other is added. */
  int numberOrAdd(Object object) {
    if (count >= FEW) {
      return hashedNumberOrAdd(object);
    }
    Object[] seen = objects;
    for (int number = 0; number < count; number++) {
      if (seen[number] == object) {
        return number;
      }
    }
    seen[count++] = object;
    return NEW;
  }

  private int hashedNumberOrAdd(Object object) {
    if (table == null || 2 * count > table.length) {
      table = new int[Integer.highestOneBit(count) * 8];
      for (int number = 0; number < count; number++) {
        table[cellOf(objects[number])] = number + 1;
      }
    }
    int cell = cellOf(object);
    if (table[cell] != 0) {
      return table[cell] - 1;
    }
    reserve();
    set(last(), object);
    table[cell] = count;
    return NEW;
  }

  private int cellOf(Object object) {
    int mask = table.length - 1;
    int cell = System.identityHashCode(object) & mask;
    while (table[cell] != 0 && objects[table[cell] - 1] != object) {
      cell = (cell + 1) & mask;
    }
    return cell;
  }

  /** Numbers an object that is yet to be made. Until then a reference to it is null, as in Kryo. */
  void reserve() {
    if (count == objects.length) {
      objects = Arrays.copyOf(objects, 2 * count);
    }
    count++;
  }

  int last() {
    return count - 1;
  }

  void set(int number, Object object) {
    objects[number] = object;
  }

  Object get(int number) {
    if (number >= count) {
      throw GiveUp.SIGNAL;
    }
    return objects[number];
  }

  void clear() {
    if (count == 0) {
      return;
    }
    // A store into an array that has grown old costs G1 a memory fence.
    if (count >= FEW || ++records == RECORDS_PER_ARRAY) {
      objects = new Object[FEW];
      table = null;
      records = 0;
    } else {
      Arrays.fill(objects, 0, count, null);
    }
    count = 0;
  }
}
