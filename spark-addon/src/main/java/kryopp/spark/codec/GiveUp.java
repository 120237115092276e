package kryopp.spark.codec;

/** Abandons a record, which Kryo then takes from its start. */
final class GiveUp extends RuntimeException {
  static final GiveUp SIGNAL = new GiveUp();

  /** A record is held whole so that it can be abandoned. Kryo streams a larger one. */
  static final int LARGEST_RECORD = 16 << 20;

  /** Whether a deeper graph fits on the stack is for Kryo to find out, as it always was. */
  static final int DEEPEST_RECORD = 200;

  private static final long serialVersionUID = 1L;

  private GiveUp() {
    super(null, null, false, false);
  }
}
