package kryopp.spark.shuffle;

import org.apache.spark.util.SizeEstimator;

/** Estimates the heap that keys take from their bytes, by weighing ever fewer of them. */
final class KeySizes {
  private long count;
  private long nextSample;
  private long sampledHeap;
  private long sampledBytes;
  private double heapPerByte;

  long heapOf(Object key, int length) {
    if (count++ == nextSample) {
      nextSample = count + count / 4;
      sampledHeap += SizeEstimator.estimate(key);
      sampledBytes += length;
      heapPerByte = (double) sampledHeap / sampledBytes;
    }
    return (long) (heapPerByte * length);
  }
}
