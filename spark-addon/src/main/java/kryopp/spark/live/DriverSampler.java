package kryopp.spark.live;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.ParallelCollectionPartition;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerBlockUpdated;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.BlockUpdatedInfo;
import org.apache.spark.storage.BroadcastBlockId;
import scala.Option;

/**
 * Samples what the driver itself serializes: broadcasts and parallelized collections. The small
 * ones count too, since another serializer must be proven on them.
 */
final class DriverSampler extends SparkListener {
  /** Of a larger broadcast, only some elements are taken if it is a plain collection. */
  private static final long WHOLE_BROADCAST_BYTES = 1 << 20;

  private static final int COLLECTION_RECORDS = 500;

  /** Spark's own broadcasts, which it writes with any serializer. Tasks are byte arrays. */
  private static final List<String> SPARKS_OWN =
      Arrays.asList(
          "[B",
          "[[B",
          "org.apache.spark.SerializableWritable",
          "org.apache.spark.api.python.PythonBroadcast",
          "org.apache.spark.util.SerializableConfiguration",
          "org.apache.spark.util.SerializableJobConf");

  private final SparkConf conf;
  private final BlockManager blocks;
  private final SampleSettings settings;
  private final Datasets datasets;
  private final long pieceBytes;

  private interface Copying {
    byte[] run(Encoding encoding) throws Exception;
  }

  DriverSampler(SparkContext spark, SampleSettings settings, Datasets datasets) {
    conf = spark.conf();
    blocks = spark.env().blockManager();
    this.settings = settings;
    this.datasets = datasets;
    pieceBytes = conf.getSizeAsKb("spark.broadcast.blockSize", "4m") << 10;
  }

  void sampleCollection(RDD<?> rdd) {
    Iterator<?> elements =
        Scala.iterator(((ParallelCollectionPartition<?>) rdd.partitions()[0]).iterator());
    List<Object> first = new ArrayList<>();
    while (elements.hasNext() && first.size() < COLLECTION_RECORDS) {
      first.add(elements.next());
    }
    if (first.stream().allMatch(DriverSampler::isPlain)) {
      return;
    }
    String site = rdd.getCreationSite();
    sample(
        new Dataset("collection-" + rdd.id(), site, Encoding.Kind.CACHE, Dataset.Content.OBJECTS),
        site,
        encoding ->
            encoding.excerpt(
                first.iterator(), first.size(), WHOLE_BROADCAST_BYTES, settings.bytes));
  }

  private static boolean isPlain(Object element) {
    return element == null
        || element instanceof byte[]
        || element.getClass().getName().startsWith("java.lang.");
  }

  /** Pieces are stored in order, and only the last is short. */
  @Override
  public void onBlockUpdated(SparkListenerBlockUpdated event) {
    BlockUpdatedInfo update = event.blockUpdatedInfo();
    long size = Math.max(update.memSize(), update.diskSize());
    if (update.blockId() instanceof BroadcastBlockId
        && update.blockManagerId().isDriver()
        && size > 0
        && size < pieceBytes) {
      BroadcastBlockId last = (BroadcastBlockId) update.blockId();
      if (last.field().startsWith("piece")) {
        int pieces = Integer.parseInt(last.field().substring("piece".length())) + 1;
        sampleBroadcast(last.broadcastId(), pieces, (pieces - 1) * pieceBytes + size);
      }
    }
  }

  private void sampleBroadcast(long id, int pieces, long bytes) {
    Option<scala.collection.Iterator<?>> held =
        blocks.memoryStore().getValues(new BroadcastBlockId(id, ""));
    Object value = held.isEmpty() ? null : held.get().next();
    boolean isOnDisk = held.isEmpty() && blocks.diskStore().contains(new BroadcastBlockId(id, ""));
    if (value == null ? !isOnDisk : isSparksOwn(value.getClass())) {
      return;
    }
    String title = value == null ? "a value" : value.getClass().getTypeName();
    Dataset dataset =
        new Dataset("broadcast-" + id, title, Encoding.Kind.BROADCAST, Dataset.Content.OBJECTS);
    dataset.bytes = bytes;
    sample(
        dataset,
        title + " of about 2^" + Math.getExponent((double) bytes) + " bytes",
        encoding -> {
          Object part =
              bytes > WHOLE_BROADCAST_BYTES
                  ? partOf(value, (double) WHOLE_BROADCAST_BYTES / bytes)
                  : null;
          if (part != null) {
            return encoding.excerpt(Collections.singleton(part).iterator(), 1, 1, settings.bytes);
          }
          return bytes > settings.bytes ? null : joinedPieces(encoding, id, pieces, bytes);
        });
  }

  private static boolean isSparksOwn(Class<?> type) {
    Class<?> element = type.isArray() ? type.getComponentType() : type;
    return SPARKS_OWN.contains(type.getName())
        || element.getName().startsWith("org.apache.spark.sql.execution.")
        || element.getName().startsWith("org.apache.spark.sql.catalyst.");
  }

  private byte[] joinedPieces(Encoding encoding, long id, int pieces, long bytes)
      throws IOException {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (int piece = 0; piece < pieces; piece++) {
      BlockId block = new BroadcastBlockId(id, "piece" + piece);
      StoredBlocks.readBytes(blocks, block, stored -> IOUtils.copy(stored, joined));
    }
    if (joined.size() != bytes) {
      throw new IOException("the job destroyed it before it could be copied");
    }
    byte[] block = joined.toByteArray();
    return StoredBlocks.unpacksWithin(encoding, new ByteArrayInputStream(block), settings.bytes)
        ? block
        : null;
  }

  /** A collection of the same class with this share of the elements, or null. */
  private static Object partOf(Object value, double share) throws ReflectiveOperationException {
    Class<?> type = value == null ? Void.class : value.getClass();
    if (type.isArray()) {
      int count = (int) Math.ceil(Array.getLength(value) * share);
      Object part = Array.newInstance(type.getComponentType(), count);
      System.arraycopy(value, 0, part, 0, count);
      return part;
    }
    if (type == HashMap.class) {
      Map<?, ?> map = (Map<?, ?>) value;
      Map<Object, Object> part = new HashMap<>();
      map.entrySet().stream()
          .limit((long) Math.ceil(map.size() * share))
          .forEach(entry -> part.put(entry.getKey(), entry.getValue()));
      return part;
    }
    if (type == ArrayList.class || type == HashSet.class) {
      Collection<?> all = (Collection<?>) value;
      Collection<Object> part = type == HashSet.class ? new HashSet<>() : new ArrayList<>();
      all.stream().limit((long) Math.ceil(all.size() * share)).forEach(part::add);
      return part;
    }
    if (type.getName().startsWith("scala.collection.")
        && value instanceof scala.collection.Iterable) {
      int count = (int) Math.ceil(((scala.collection.Iterable<?>) value).size() * share);
      return scala.collection.Iterable.class.getMethod("take", int.class).invoke(value, count);
    }
    return null;
  }

  private void sample(Dataset dataset, String site, Copying copying) {
    dataset.site = site;
    dataset.partitions = 1;
    Messages.Offer offer = new Messages.Offer(dataset.name, 0, dataset.bytes, 0);
    if (!datasets.add(dataset) || datasets.accept(offer) == null) {
      return;
    }
    Messages.Copy copy = new Messages.Copy(offer);
    try {
      copy.add(0, 1, copying.run(dataset.encodingUnder(conf)));
    } catch (Exception | LinkageError | VirtualMachineError failure) {
      copy.problem = Names.cause(failure);
    }
    Background.attempt("keep the sample of " + dataset.name, () -> datasets.store(copy));
  }
}
