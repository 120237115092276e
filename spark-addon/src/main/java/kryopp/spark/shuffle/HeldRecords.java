package kryopp.spark.shuffle;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import kryopp.spark.codec.Decoder;
import kryopp.spark.codec.Encoder;
import kryopp.spark.codec.KryoSource;
import kryopp.spark.codec.ScannedPair;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.serializer.SerializerManager;
import org.apache.spark.storage.TempLocalBlockId;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.collection.Spillable;
import scala.Product2;
import scala.Tuple2;

/**
 * A reducer's records as bytes, and then a cursor over their runs. When Spark wants the memory
 * back, what the cursor has not passed moves to a file, and it goes on there.
 *
 * <p>That request can come from any thread of the task, which then holds the lock of the task's
 * memory manager. So memory is never asked for under this object's lock.
 */
final class HeldRecords extends Spillable<Object> {
  private static final int BUFFER_BYTES = 64 << 10;
  private static final long LARGE_RUN_BYTES = 1 << 20;
  private static final int HEAP_PER_BYTE = 5;
  private static final int PREFETCHED_VALUES = 64;

  private final KryoSource source;
  private final Arrangement arrangement;
  private final TaskContext context;
  private final SerializerManager streams = SparkEnv.get().serializerManager();
  private final KeySizes keySizes = new KeySizes();

  /** Both are null once the records have left memory. */
  private Pages pages = new Pages();

  private List<Run> runs = new ArrayList<>();
  private long indexBytes;

  /** Null until the cursor starts. */
  private Decoder decoder;

  private int runCount;
  private int runsBegun;
  private Run run;
  private Object key;
  private int valuesLeft;
  private int prefetched;
  private File file;
  private InputStream stream;

  HeldRecords(KryoSource source, Arrangement arrangement, TaskContext context) {
    super(context.taskMemoryManager());
    this.source = source;
    this.arrangement = arrangement;
    this.context = context;
    context.addTaskCompletionListener((TaskCompletionListener) unused -> close());
  }

  /** Returns whether there is room for more. */
  boolean add(ScannedPair pair) {
    Run known = arrangement.runOf(pair.key);
    if (known == null) {
      Run begun =
          new Run(pair.key, pair.keyLength, pages.append(pair.bytes, pair.offset, pair.length));
      runs.add(begun);
      arrangement.begin(begun);
      indexBytes += Run.OVERHEAD_BYTES + keySizes.heapOf(pair.key, pair.keyLength);
    } else {
      int valueOffset = pair.offset + pair.keyLength;
      indexBytes += known.add(pages.append(pair.bytes, valueOffset, pair.length - pair.keyLength));
    }
    addElementsRead();
    return !maybeSpill(this, heldBytes()) && !pages.isFull();
  }

  private long heldBytes() {
    return pages.bytes() + indexBytes;
  }

  /** Starts the cursor in the order of the output. */
  void startArranged() {
    arrangement.arrange(runs);
    long largest = runs.stream().mapToLong(Run::bytes).max().orElse(0);
    boolean isCramped = largest > LARGE_RUN_BYTES && !isAvailable(HEAP_PER_BYTE * largest);
    start();
    // A group must fit as objects, as it must in Spark. The bytes must not stand in its way.
    if (isCramped && forceSpill()) {
      releaseMemory();
    }
  }

  private boolean isAvailable(long bytes) {
    long granted = acquireMemory(bytes);
    freeMemory(granted);
    return granted == bytes;
  }

  /** Starts the cursor in the order in which the keys arrived, unless it has started. */
  synchronized void start() {
    if (decoder == null) {
      context.taskMetrics().incPeakExecutionMemory(heldBytes());
      arrangement.clear();
      runCount = runs.size();
      decoder = new Decoder(source);
    }
  }

  /** Gives all back when there is nothing left. */
  boolean hasNext() {
    boolean hasNext = valuesLeft > 0 || runsBegun < runCount;
    if (!hasNext) {
      close();
    }
    return hasNext;
  }

  /** A whole run, as one record of the output. */
  synchronized Product2<Object, Object> nextRun() {
    beginRun();
    return new Tuple2<>(key, arrangement.valueOf(this));
  }

  /** One record, as it came. */
  synchronized Product2<Object, Object> nextRecord() {
    if (valuesLeft == 0) {
      beginRun();
    }
    return new Tuple2<>(key, nextValue());
  }

  private void beginRun() {
    if (pages == null) {
      valuesLeft = (Integer) decoder.read();
      key = decoder.read();
    } else {
      run = runs.set(runsBegun, null);
      valuesLeft = run.size();
      key = run.key;
    }
    runsBegun++;
  }

  boolean hasValue() {
    return valuesLeft > 0;
  }

  Object nextValue() {
    valuesLeft--;
    if (pages == null) {
      return decoder.read();
    }
    int index = run.size() - 1 - valuesLeft;
    if (--prefetched <= 0) {
      prefetchFrom(index);
    }
    long address = run.address(index);
    return decoder.read(pages.page(address), Pages.offset(address) + run.prefix(index));
  }

  /** Values lie in the order of arrival. In a tight loop their cache misses overlap. */
  private void prefetchFrom(int first) {
    Run ahead = run;
    int nextRun = runsBegun;
    int index = first;
    for (prefetched = 0; prefetched < PREFETCHED_VALUES; prefetched++) {
      if (index == ahead.size()) {
        if (nextRun == runCount) {
          return;
        }
        ahead = runs.get(nextRun++);
        index = 0;
      }
      pages.touch(ahead.address(index++));
    }
  }

  /** There was no memory for the record that was just added. */
  @Override
  public synchronized void spill(Object self) {
    start();
    forceSpill();
  }

  /** Whoever gets true must release the memory. */
  @Override
  public synchronized boolean forceSpill() {
    if (decoder == null || pages == null) {
      return false;
    }
    try {
      moveToFile();
    } catch (IOException failure) {
      Platform.throwException(failure);
    }
    context.taskMetrics().incMemoryBytesSpilled(heldBytes());
    context.taskMetrics().incDiskBytesSpilled(file.length());
    return dropPages();
  }

  private void moveToFile() throws IOException {
    Tuple2<TempLocalBlockId, File> block =
        SparkEnv.get().blockManager().diskBlockManager().createTempLocalBlock();
    file = block._2();
    try (OutputStream stored = Files.newOutputStream(file.toPath());
        OutputStream plain =
            new BufferedOutputStream(streams.wrapStream(block._1(), stored), BUFFER_BYTES)) {
      for (int left = valuesLeft; left > 0; left--) {
        int index = run.size() - left;
        pages.writeTo(plain, run.address(index), run.prefix(index));
      }
      Encoder sizes = new Encoder(source, plain);
      for (Run later : runs.subList(runsBegun, runCount)) {
        sizes.write(later.size());
        sizes.drain();
        for (int index = 0; index < later.size(); index++) {
          pages.writeTo(plain, later.address(index), 0);
        }
      }
    }
    stream = new BufferedInputStream(Files.newInputStream(file.toPath()), BUFFER_BYTES);
    stream = streams.wrapStream(block._1(), stream);
    decoder = new Decoder(source, stream);
  }

  private synchronized boolean dropPages() {
    boolean hadPages = pages != null;
    pages = null;
    runs = null;
    run = null;
    return hadPages;
  }

  private void close() {
    if (dropPages()) {
      releaseMemory();
    }
    deleteFile();
  }

  private synchronized void deleteFile() {
    IOUtils.closeQuietly(stream);
    FileUtils.deleteQuietly(file);
    stream = null;
    file = null;
    key = null;
    decoder = null;
  }
}
