package kryopp.spark.live;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.executor.ShuffleWriteMetrics;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockInfo;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.RDDBlockId;
import scala.Tuple2;

/**
 * Copies some of what an executor's tasks have stored to the driver. It runs before the driver
 * hears that a task has ended, so a stage's sample is whole when the stage is. Most tasks send
 * nothing.
 */
final class TaskSampler {
  private static final int REMEMBERED_STAGES = 256;

  private final PluginContext driver;
  private final SparkConf conf;
  private final SampleSettings settings;
  private final BlockManager blocks = SparkEnv.get().blockManager();
  private final Map<Integer, Stage> stages = new LinkedHashMap<>();

  /** The answer to a {@link Messages.StageQuery}, and what has been offered since. */
  private static final class Stage {
    final int[] wanted;
    final AtomicLong largestOffer = new AtomicLong();
    final AtomicBoolean hasOfferedCaches = new AtomicBoolean();

    Stage(int[] wanted) {
      this.wanted = wanted;
    }
  }

  private interface Copying {
    void run(Encoding encoding, Messages.Copy copy) throws Exception;
  }

  TaskSampler(PluginContext driver) {
    this.driver = driver;
    conf = driver.conf();
    settings = new SampleSettings(conf);
  }

  void sample(TaskContext task) throws Exception {
    Stage stage = stageOf(task);
    if (stage.wanted.length == 0) {
      return;
    }
    int partitions = stage.wanted[0];
    boolean isChosen = TaskChoice.isChosen(task.partitionId(), partitions);
    ShuffleWriteMetrics written = task.taskMetrics().shuffleWriteMetrics();
    long bytes = written.bytesWritten();
    boolean isOutlier = bytes > TaskChoice.OUTLIER_FACTOR * stage.largestOffer.get();
    if (stage.wanted[1] >= 0 && bytes > 0 && (isChosen || isOutlier)) {
      stage.largestOffer.accumulateAndGet(bytes, Math::max);
      String name = Dataset.ofStage(task.stageId());
      offer(
          new Messages.Offer(name, task.partitionId(), bytes, written.recordsWritten()),
          (encoding, copy) ->
              new MapOutput(conf, stage.wanted[1], task)
                  .copy(encoding, settings, partitions, copy));
    }
    if (!stage.hasOfferedCaches.getAndSet(true) || isChosen) {
      for (int i = 2; i < stage.wanted.length; i++) {
        offerCache(stage.wanted[i], task.partitionId());
      }
    }
  }

  private synchronized Stage stageOf(TaskContext task) throws Exception {
    Stage stage = stages.get(task.stageId());
    if (stage == null) {
      if (stages.size() == REMEMBERED_STAGES) {
        stages.remove(stages.keySet().iterator().next());
      }
      // If the question fails, the stage's other tasks do not repeat it.
      stages.put(task.stageId(), new Stage(new int[0]));
      stage = new Stage((int[]) driver.ask(new Messages.StageQuery(task.stageId())));
      stages.put(task.stageId(), stage);
    }
    return stage;
  }

  private void offerCache(int rdd, int partition) throws Exception {
    RDDBlockId block = cachedBlock(rdd, partition);
    long bytes = block == null ? 0 : StoredBlocks.sizeOf(blocks, block);
    if (bytes == 0) {
      return;
    }
    long records = Math.max(1, settings.records / TaskChoice.RANGES);
    long share = settings.bytes / TaskChoice.RANGES;
    offer(
        new Messages.Offer(Dataset.ofRdd(rdd), block.splitIndex(), bytes, 0),
        (encoding, copy) ->
            StoredBlocks.readObjects(
                blocks,
                block,
                encoding,
                objects ->
                    copy.add(0, bytes, encoding.excerpt(objects, records, share, settings.bytes))));
  }

  /** After a union or a coalesce, a task's partition has another number than its blocks. */
  private RDDBlockId cachedBlock(int rdd, int partition) {
    RDDBlockId own = new RDDBlockId(rdd, partition);
    if (blocks.getStatus(own).isDefined()) {
      return own;
    }
    Iterator<Tuple2<BlockId, BlockInfo>> all = Scala.iterator(blocks.blockInfoManager().entries());
    while (all.hasNext()) {
      BlockId block = all.next()._1();
      if (block instanceof RDDBlockId && ((RDDBlockId) block).rddId() == rdd) {
        return (RDDBlockId) block;
      }
    }
    return null;
  }

  private void offer(Messages.Offer offer, Copying copying) throws Exception {
    String[] answer = (String[]) driver.ask(offer);
    if (answer.length == 0) {
      return;
    }
    Messages.Copy copy = new Messages.Copy(offer);
    try {
      Encoding.Kind kind = Encoding.Kind.valueOf(answer[0]);
      copying.run(new Encoding(conf, kind, Boolean.parseBoolean(answer[1])), copy);
    } catch (Exception | LinkageError | VirtualMachineError failure) {
      copy.problem = Names.cause(failure);
    }
    driver.ask(copy);
  }
}
