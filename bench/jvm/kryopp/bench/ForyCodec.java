package kryopp.bench;

import org.apache.fory.Fory;
import org.apache.fory.logging.LoggerFactory;
import org.apache.fory.memory.MemoryBuffer;

/**
 * Apache Fory at its fastest: its Java-only format, generated code, no schema in the bytes, and
 * references off unless the records need them.
 */
final class ForyCodec implements Codec {
  private static final int DEEPEST_GRAPH = 10_000;

  private final Workload<?> workload;
  private final Fory fory;
  private final MemoryBuffer buffer = MemoryBuffer.newHeapBuffer(4096);

  ForyCodec(Workload<?> workload) {
    this.workload = workload;
    LoggerFactory.disableLogging();
    fory =
        Fory.builder()
            .withXlang(false)
            .withCompatible(false)
            .withCodegen(true)
            .withRefTracking(workload.hasCycles())
            .withMaxDepth(DEEPEST_GRAPH)
            .build();
    Workload.CLASSES.forEach(fory::register);
  }

  @Override
  public void encode() {
    buffer.writerIndex(0);
    for (Object record : workload.records()) {
      fory.serialize(buffer, record);
    }
  }

  @Override
  public long decode() {
    buffer.readerIndex(0);
    long sum = 0;
    for (int left = workload.records().size(); left > 0; left--) {
      sum += workload.checksumOf(fory.deserialize(buffer));
    }
    return sum;
  }

  @Override
  public byte[] bytes() {
    return buffer.getBytes(0, buffer.writerIndex());
  }
}
