package kryopp.run.jobs;

import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;

/** A job's own plugin and listener. */
public final class Extras extends SparkListener implements SparkPlugin {
  static final AtomicBoolean IS_IN_EXECUTOR = new AtomicBoolean();

  @Override
  public DriverPlugin driverPlugin() {
    return null;
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorPlugin() {
      @Override
      public void init(PluginContext context, Map<String, String> extraConf) {
        IS_IN_EXECUTOR.set(true);
      }
    };
  }

  @Override
  public void onApplicationEnd(SparkListenerApplicationEnd end) {
    System.out.println("the job's listener heard the end");
  }
}
