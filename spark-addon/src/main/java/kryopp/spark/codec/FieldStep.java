package kryopp.spark.codec;

/** One field of a layout: where it is in the object, and which methods write and read it. */
final class FieldStep {
  static final String SLOT = "Slot";

  /** What follows "write" in {@link Encoder} and "read" in {@link Decoder}, or {@link #SLOT}. */
  final String word;

  /** A primitive type, or {@code Object}. */
  final Class<?> type;

  final long offset;

  FieldStep(String word, Class<?> type, long offset) {
    this.word = word;
    this.type = type;
    this.offset = offset;
  }

  boolean isSlot() {
    return word.equals(SLOT);
  }

  @Override
  public String toString() {
    return word + "@" + offset;
  }
}
