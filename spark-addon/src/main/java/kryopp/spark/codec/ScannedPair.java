package kryopp.spark.codec;

/** A key as an object, and the bytes of the key and its value. */
public final class ScannedPair {
  public Object key;
  public byte[] bytes;
  public int offset;
  public int keyLength;

  /** Of the key and the value together. */
  public int length;
}
