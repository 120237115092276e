package kryopp.spark.live;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFirehoseListener;
import org.apache.spark.scheduler.JobFailed;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** The driver's side of {@code spark.kryopp.sample.dir}: it gathers the job's folder. */
final class Recorder {
  private static final String QUEUE = "kryopp";

  // A notebook's or a stream's driver may never stop in good order, so it saves as it goes.
  private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(15);
  private static final long LONGEST_UNSAVED_NANOS = TimeUnit.MINUTES.toNanos(10);
  private static final int PAUSE_FOR_EACH_SAVING = 50;

  final JavaHooks hooks;

  private final SparkContext spark;
  private final ClassLoader application = Thread.currentThread().getContextClassLoader();
  private final Path spool;
  private final Datasets datasets;
  private final StageWatcher stages;
  private final AtomicInteger runningJobs = new AtomicInteger();
  private final long started = System.nanoTime();

  /** Null until the application has its id, and if the folder cannot be made. */
  private volatile JobFolder folder;

  private volatile EventLog events;
  private volatile long lastJobEnd = started;
  private volatile long largestResult;
  private volatile boolean hasFailed;
  private long savedChanges = -1;
  private long lastSaved = started;
  private long lastSavingNanos;
  private boolean isClosed;

  Recorder(SparkContext spark) throws IOException {
    this.spark = spark;
    SampleSettings settings = new SampleSettings(spark.conf());
    String objection = SampleSettings.objection(spark.conf());
    if (objection == null && !JobKryo.usesJavaOrKryo(spark.conf())) {
      objection = "spark.serializer is neither Java's nor Kryo's";
    }
    hooks =
        JobKryo.usesJava(spark.conf())
            ? JavaHooks.ofCaller(localJars(spark.conf()))
            : new JavaHooks(Collections.emptyList());
    Path disk = spark.env().blockManager().diskBlockManager().localDirs()[0].toPath();
    spool = Files.createTempDirectory(disk, "kryopp-");
    datasets = new Datasets(settings, spool, objection);
    DriverSampler sampler = new DriverSampler(spark, settings, datasets);
    stages = new StageWatcher(spark, datasets, sampler);
    // In a queue of their own, they delay none of the job's listeners.
    spark.listenerBus().addToQueue(sampler, QUEUE);
    spark.listenerBus().addToQueue(stages, QUEUE);
    spark.listenerBus().addToQueue(new AllEvents(), QUEUE);
  }

  private static List<File> localJars(SparkConf conf) {
    String jars = conf.get("spark.jars", "") + "," + conf.get("spark.repl.local.jars", "");
    return Arrays.stream(jars.split(","))
        .filter(jar -> jar.endsWith(".jar"))
        .map(jar -> new File(jar.replaceFirst("^(file|local):", "")))
        .collect(Collectors.toList());
  }

  Object answer(Object message) throws Exception {
    if (message instanceof Messages.UsedClasses) {
      hooks.noteUsed(Arrays.asList(((Messages.UsedClasses) message).names));
      return true;
    }
    if (message instanceof Messages.StageQuery) {
      return stages.wantedOf(((Messages.StageQuery) message).stage);
    }
    if (message instanceof Messages.Offer) {
      Dataset wanted = datasets.accept((Messages.Offer) message);
      return wanted == null
          ? new String[0]
          : new String[] {
            wanted.kind.name(), String.valueOf(wanted.content == Dataset.Content.SIMPLE)
          };
    }
    datasets.store((Messages.Copy) message);
    return true;
  }

  synchronized void saveIfDue() throws IOException {
    long now = System.nanoTime();
    boolean isIdle = runningJobs.get() == 0 && now - lastJobEnd > IDLE_NANOS;
    if (!isClosed
        && (isIdle || now - lastSaved > LONGEST_UNSAVED_NANOS)
        && now - lastSaved > PAUSE_FOR_EACH_SAVING * lastSavingNanos) {
      save(false);
    }
  }

  /** Spark has delivered all events by now. */
  synchronized void close() {
    isClosed = true;
    if (events != null) {
      Background.attempt("finish kryopp's event log", events::close);
    }
    Background.attempt("save the job's samples", () -> save(true));
    FileUtils.deleteQuietly(spool.toFile());
  }

  private void save(boolean isLast) throws IOException {
    long changes = datasets.changes();
    if (folder == null || changes == savedChanges && !isLast) {
      return;
    }
    long begun = System.nanoTime();
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    thread.setContextClassLoader(application);
    try {
      savedChanges = changes;
      Proof proof =
          new Proof(spark.conf(), datasets.snapshot(), hooks, largestResult, begun - started);
      folder.save(
          proof,
          Manifest.of(spark.conf(), isLast)
              .put("failed", hasFailed)
              .put("has_left_out", datasets.hasLeftOut()));
    } finally {
      thread.setContextClassLoader(own);
      lastSaved = System.nanoTime();
      lastSavingNanos = lastSaved - begun;
    }
  }

  private final class AllEvents extends SparkFirehoseListener {
    private boolean hasBegun;

    /** Events begin once the application has its id. */
    @Override
    public void onEvent(SparkListenerEvent event) {
      if (!hasBegun) {
        hasBegun = true;
        Background.attempt("write to " + SampleSettings.DIR, this::begin);
      }
      if (events != null) {
        events.add(event);
      }
      if (event instanceof SparkListenerJobStart) {
        runningJobs.incrementAndGet();
      } else if (event instanceof SparkListenerJobEnd) {
        lastJobEnd = System.nanoTime();
        hasFailed = ((SparkListenerJobEnd) event).jobResult() instanceof JobFailed;
        runningJobs.decrementAndGet();
      } else if (event instanceof SparkListenerTaskEnd) {
        SparkListenerTaskEnd task = (SparkListenerTaskEnd) event;
        if (task.taskMetrics() != null) {
          largestResult = Math.max(largestResult, task.taskMetrics().resultSize());
        }
      }
    }

    private void begin() throws IOException {
      folder = new JobFolder(spark.conf(), spark.hadoopConfiguration());
      events = new EventLog(folder.uri(), spark.conf(), spark.hadoopConfiguration());
    }
  }
}
