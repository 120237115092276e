package kryopp.spark.live;

import java.util.Collections;
import java.util.Map;
import kryopp.spark.Insight;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes the application's metrics, and saves its setup file and its folder of samples. */
public final class DriverSide implements DriverPlugin {
  /** Tells executors that their samples are wanted. Its value lists the {@link JavaHooks}. */
  static final String IS_RECORDING = "recording";

  private static final Logger LOG = LoggerFactory.getLogger(Insight.class);

  private final Background background = new Background();
  private SparkConf conf;
  private Configuration hadoop;

  // Each is null unless the job has asked for it.
  private Monitor monitor;
  private Metrics metrics;
  private Recorder recorder;

  @Override
  public Map<String, String> init(SparkContext spark, PluginContext context) {
    conf = context.conf();
    hadoop = spark.hadoopConfiguration();
    String setupFile = new Settings(conf).setupFile;
    if (!setupFile.isEmpty()) {
      background.later("write " + Settings.SETUP_FILE, () -> saveSetup(setupFile));
    }
    if (Settings.watchesKryo(conf)) {
      monitor = Monitor.get();
      metrics = new Metrics(context.metricRegistry());
      background.regularly("count the driver's records", this::countOwnRecords);
    } else if (setupFile.isEmpty() && !SampleSettings.isWanted(conf)) {
      LOG.warn("Kryo has no metrics. Add {} to {}.", Insight.class.getName(), Settings.REGISTRATOR);
    }
    if (SampleSettings.isWanted(conf)) {
      Background.attempt("begin sampling", () -> recorder = new Recorder(spark));
    }
    if (recorder == null) {
      return Collections.emptyMap();
    }
    background.regularly("save the job's samples", recorder::saveIfDue);
    return Collections.singletonMap(IS_RECORDING, String.join(",", recorder.hooks.unused()));
  }

  @Override
  public Object receive(Object message) throws Exception {
    if (message instanceof Messages.Counts) {
      metrics.add(((Messages.Counts) message).changes);
      return null;
    }
    try {
      return recorder.answer(message);
    } catch (LinkageError failure) {
      // Spark ends a driver whose RPC thread dies of an error.
      throw new IllegalStateException("kryopp does not know this release of Spark: " + failure);
    }
  }

  @Override
  public void shutdown() {
    if (monitor != null) {
      countOwnRecords();
    }
    if (recorder != null) {
      recorder.close();
    }
    background.stop();
  }

  private void countOwnRecords() {
    metrics.add(monitor.takeChanges());
  }

  private void saveSetup(String file) throws Exception {
    Storage storage = new Storage(new Path(file), hadoop);
    storage.replaceText(new SetupExport(conf).text());
    LOG.info("Saved Kryo's setup as {}", storage.target);
  }
}
