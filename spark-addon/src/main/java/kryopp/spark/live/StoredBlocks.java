package kryopp.spark.live;

import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import org.apache.commons.io.IOUtils;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockInfo;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.BlockStatus;
import scala.Option;

/**
 * Reads this JVM's cached blocks and broadcasts where they lie. Spark's own methods would bring a
 * block from disk into memory, and so evict one that the job needs. A block that has gone is passed
 * over.
 */
final class StoredBlocks {
  interface Reading<T> {
    void of(T content) throws IOException;
  }

  private StoredBlocks() {}

  static long sizeOf(BlockManager blocks, BlockId block) {
    Option<BlockStatus> status = blocks.getStatus(block);
    return status.isEmpty() ? 0 : Math.max(status.get().memSize(), status.get().diskSize());
  }

  static void readObjects(
      BlockManager blocks, BlockId block, Encoding encoding, Reading<Iterator<?>> reading)
      throws IOException {
    whileLocked(
        blocks,
        block,
        false,
        info -> {
          if (info.level().deserialized() && blocks.memoryStore().contains(block)) {
            reading.of(Scala.iterator(blocks.memoryStore().getValues(block).get()));
            return;
          }
          try (InputStream stored = open(blocks, block);
              DeserializationStream stream = encoding.open(stored)) {
            reading.of(Scala.iterator(stream.asIterator()));
          }
        });
  }

  static void readBytes(BlockManager blocks, BlockId block, Reading<InputStream> reading)
      throws IOException {
    whileLocked(
        blocks,
        block,
        true,
        info -> {
          try (InputStream stored = open(blocks, block)) {
            reading.of(stored);
          }
        });
  }

  static boolean unpacksWithin(Encoding encoding, InputStream stored, long most)
      throws IOException {
    try (InputStream plain = encoding.unpacked(stored)) {
      return IOUtils.skip(plain, most + 1) <= most;
    }
  }

  private static InputStream open(BlockManager blocks, BlockId block) {
    return blocks.memoryStore().contains(block)
        ? blocks.memoryStore().getBytes(block).get().toInputStream(false)
        : blocks.diskStore().getBytes(block).toInputStream();
  }

  private static void whileLocked(
      BlockManager blocks, BlockId block, boolean waitsForWriter, Reading<BlockInfo> reading)
      throws IOException {
    Option<BlockInfo> info = blocks.blockInfoManager().lockForReading(block, waitsForWriter);
    if (info.isDefined()) {
      try {
        reading.of(info.get());
      } finally {
        blocks.releaseLock(block, Option.empty());
      }
    }
  }
}
