package kryopp.spark.codec;

import org.apache.spark.unsafe.Platform;

/** The JVM's primitive types. */
enum Primitive {
  BOOLEAN("Boolean", boolean.class, Boolean.class, 1, Platform.BOOLEAN_ARRAY_OFFSET),
  BYTE("Byte", byte.class, Byte.class, 1, Platform.BYTE_ARRAY_OFFSET),
  CHAR("Char", char.class, Character.class, 2, Platform.SHORT_ARRAY_OFFSET),
  SHORT("Short", short.class, Short.class, 2, Platform.SHORT_ARRAY_OFFSET),
  INT("Int", int.class, Integer.class, 4, Platform.INT_ARRAY_OFFSET),
  LONG("Long", long.class, Long.class, 8, Platform.LONG_ARRAY_OFFSET),
  FLOAT("Float", float.class, Float.class, 4, Platform.FLOAT_ARRAY_OFFSET),
  DOUBLE("Double", double.class, Double.class, 8, Platform.DOUBLE_ARRAY_OFFSET);

  /** As in the names of Kryo's classes, and of the methods that get, put, write and read one. */
  final String word;

  final Class<?> type;
  final Class<?> box;
  final long width;
  final long arrayOffset;

  Primitive(String word, Class<?> type, Class<?> box, long width, long arrayOffset) {
    this.word = word;
    this.type = type;
    this.box = box;
    this.width = width;
    this.arrayOffset = arrayOffset;
  }

  void skip(Decoder in) {
    if (this == INT) {
      in.readInt();
    } else if (this == LONG) {
      in.readLong();
    } else {
      in.skipBytes(width);
    }
  }
}
