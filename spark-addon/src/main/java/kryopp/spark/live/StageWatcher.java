package kryopp.spark.live;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.executor.ShuffleWriteMetrics;
import org.apache.spark.rdd.ParallelCollectionRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.DAGScheduler;
import org.apache.spark.scheduler.ShuffleMapStage;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerBlockUpdated;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.Stage;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.storage.BlockUpdatedInfo;
import org.apache.spark.storage.RDDBlockId;
import org.apache.spark.storage.RDDInfo;
import org.apache.spark.storage.StorageLevel;
import scala.Option;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** Finds the shuffles and cached RDDs of the job's stages, and their sizes. */
final class StageWatcher extends SparkListener {
  /** Past so many blocks, adding up a shuffle's partitions would take the driver seconds. */
  private static final long MOST_BLOCKS_FOR_SKEW = 100_000_000;

  private final SparkContext spark;
  private final SparkEnv env;
  private final Datasets datasets;
  private final DriverSampler sampler;

  /** Of running stages. Holding a dependency keeps Spark from removing its shuffle. */
  private final Map<Integer, ShuffleDependency<?, ?, ?>> running = new ConcurrentHashMap<>();

  private final Map<Integer, CacheSize> caches = new HashMap<>();

  /** A block counts once, however often it is stored. */
  private static final class CacheSize {
    final BitSet onHeap = new BitSet();
    final BitSet serialized = new BitSet();
    long heapBytes;
    long bytes;
  }

  StageWatcher(SparkContext spark, Datasets datasets, DriverSampler sampler) {
    this.spark = spark;
    env = spark.env();
    this.datasets = datasets;
    this.sampler = sampler;
  }

  /**
   * Answers a {@link Messages.StageQuery}. No event says which serializer a shuffle has, and events
   * may come late, so this looks into the scheduler. The asking task keeps its stage there.
   */
  int[] wantedOf(int stageId) throws ReflectiveOperationException {
    DAGScheduler scheduler = spark.dagScheduler();
    Option<Stage> found = scheduler == null ? Option.empty() : stageOf(scheduler, stageId);
    if (found.isEmpty()) {
      return new int[0];
    }
    Stage stage = found.get();
    List<Integer> wanted = new ArrayList<>();
    wanted.add(stage.rdd().getNumPartitions());
    wanted.add(-1);
    if (stage instanceof ShuffleMapStage) {
      ShuffleDependency<?, ?, ?> shuffle = ((ShuffleMapStage) stage).shuffleDep();
      running.put(stageId, shuffle);
      if (datasets.add(datasetOf(stage, shuffle))) {
        wanted.set(1, shuffle.shuffleId());
      }
    }
    List<RDD<?>> rdds = new ArrayList<>();
    rdds.add(stage.rdd());
    Scala.<RDD<?>>sequence(stage.rdd(), "getNarrowAncestors").forEach(rdds::add);
    for (RDD<?> rdd : rdds) {
      if (rdd.getStorageLevel().isValid() && datasets.add(datasetOf(rdd))) {
        wanted.add(rdd.id());
      }
      if (rdd instanceof ParallelCollectionRDD) {
        sampler.sampleCollection(rdd);
      }
    }
    return wanted.stream().mapToInt(Integer::intValue).toArray();
  }

  /** The scheduler's thread may be rehashing the map, and then a key seems absent for a moment. */
  private static Option<Stage> stageOf(DAGScheduler scheduler, int stageId) {
    Option<Stage> found = scheduler.stageIdToStage().get(stageId);
    for (int attempt = 0; found.isEmpty() && attempt < 1000; attempt++) {
      Thread.yield();
      found = scheduler.stageIdToStage().get(stageId);
    }
    return found;
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted event) {
    StageInfo stage = event.stageInfo();
    ShuffleDependency<?, ?, ?> shuffle = running.remove(stage.stageId());
    Background.attempt("measure stage " + stage.stageId(), () -> complete(stage, shuffle));
  }

  private void complete(StageInfo stage, ShuffleDependency<?, ?, ?> shuffle) throws Exception {
    for (RDDInfo rdd : Scala.<RDDInfo>sequence(stage, "rddInfos")) {
      CacheSize size = caches.get(rdd.id());
      if (size != null) {
        datasets.change(Dataset.ofRdd(rdd.id()), cache -> setSize(cache, size));
      }
    }
    if (stage.taskMetrics() == null) {
      return;
    }
    ShuffleWriteMetrics written = stage.taskMetrics().shuffleWriteMetrics();
    String name = Dataset.ofStage(stage.stageId());
    if (shuffle == null && written.bytesWritten() > 0) {
      // No task got through, and advice must not pass over a shuffle that it knows nothing of.
      datasets.add(new Dataset(name, stage.name(), Encoding.Kind.SHUFFLE, Dataset.Content.OBJECTS));
    }
    boolean isWhole = stage.failureReason().isEmpty();
    datasets.change(
        name,
        dataset -> {
          dataset.bytes += written.bytesWritten();
          dataset.records += written.recordsWritten();
        });
    long reducers = shuffle == null ? 0 : shuffle.partitioner().numPartitions();
    if (isWhole && reducers > 0 && reducers * stage.numTasks() <= MOST_BLOCKS_FOR_SKEW) {
      MapOutputTrackerMaster outputs = (MapOutputTrackerMaster) env.mapOutputTracker();
      long[] sizes = outputs.getStatistics(shuffle).bytesByPartitionId();
      datasets.change(name, dataset -> dataset.skew = new Skew(sizes, dataset.bytes));
    }
  }

  private static void setSize(Dataset cache, CacheSize size) {
    cache.bytes = size.bytes;
    cache.heapBytes = size.heapBytes;
  }

  @Override
  public void onBlockUpdated(SparkListenerBlockUpdated event) {
    BlockUpdatedInfo update = event.blockUpdatedInfo();
    if (!(update.blockId() instanceof RDDBlockId) || !update.storageLevel().isValid()) {
      return;
    }
    RDDBlockId block = (RDDBlockId) update.blockId();
    if (caches.size() < Datasets.MOST_LISTED) {
      caches.computeIfAbsent(block.rddId(), rdd -> new CacheSize());
    }
    CacheSize size = caches.get(block.rddId());
    if (size == null) {
      return;
    }
    boolean isOnHeap = update.storageLevel().deserialized() && update.diskSize() == 0;
    BitSet counted = isOnHeap ? size.onHeap : size.serialized;
    if (!counted.get(block.splitIndex())) {
      counted.set(block.splitIndex());
      size.heapBytes += isOnHeap ? update.memSize() : 0;
      size.bytes += isOnHeap ? 0 : update.diskSize() > 0 ? update.diskSize() : update.memSize();
    }
  }

  private Dataset datasetOf(Stage stage, ShuffleDependency<?, ?, ?> shuffle) {
    int reducers = shuffle.partitioner().numPartitions();
    int threshold = spark.conf().getInt("spark.shuffle.sort.bypassMergeThreshold", 200);
    boolean isSortable = !shuffle.mapSideCombine() && reducers > threshold;
    Encoding.Kind kind = isSortable ? Encoding.Kind.SORTABLE_SHUFFLE : Encoding.Kind.SHUFFLE;
    Dataset dataset =
        new Dataset(Dataset.ofStage(stage.id()), stage.name(), kind, contentOf(shuffle));
    dataset.site = String.join(" ", stage.name(), shuffle.keyClassName(), shuffle.valueClassName());
    dataset.partitions = stage.rdd().getNumPartitions();
    dataset.shuffleId = shuffle.shuffleId();
    dataset.reducers = reducers;
    dataset.combinesFirst = shuffle.mapSideCombine();
    dataset.opensStreamForEachReducer =
        shuffle.shuffleHandle().getClass().getSimpleName().startsWith("Bypass");
    return dataset;
  }

  private Dataset.Content contentOf(ShuffleDependency<?, ?, ?> shuffle) {
    Serializer serializer = shuffle.serializer();
    ClassTag<?> simple = ClassTag$.MODULE$.apply(String.class);
    if (serializer == env.serializerManager().getSerializer(simple, true)) {
      return Dataset.Content.SIMPLE;
    }
    if (serializer == env.serializer()) {
      return Dataset.Content.OBJECTS;
    }
    return isOfSql(serializer.getClass()) ? Dataset.Content.ROWS : Dataset.Content.OTHER;
  }

  private Dataset datasetOf(RDD<?> rdd) {
    Class<?> element = rdd.elementClassTag().runtimeClass();
    Dataset.Content content =
        env.serializerManager().canUseKryo(rdd.elementClassTag())
            ? Dataset.Content.SIMPLE
            : isOfSql(element) && !isRow(element) ? Dataset.Content.ROWS : Dataset.Content.OBJECTS;
    Dataset dataset =
        new Dataset(Dataset.ofRdd(rdd.id()), rdd.getCreationSite(), Encoding.Kind.CACHE, content);
    StorageLevel level = rdd.getStorageLevel();
    dataset.site = String.join(" ", dataset.title, element.getName(), level.description());
    dataset.partitions = rdd.getNumPartitions();
    dataset.isSerialized = !level.deserialized() || level.useDisk() || level.replication() > 1;
    return dataset;
  }

  /** An RDD of these holds ordinary objects. */
  private static boolean isRow(Class<?> type) {
    return type.getName().equals("org.apache.spark.sql.Row");
  }

  static boolean isOfSql(Class<?> type) {
    return type.getName().startsWith("org.apache.spark.sql.");
  }
}
