package kryopp.spark.live;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;

/** Sends an executor's counts and its tasks' samples to the driver. */
public final class ExecutorSide implements ExecutorPlugin {
  private static final String REPORT = "send Kryo's metrics to the driver";

  /** Spark has dropped a task's context by the time that its end is announced. */
  private final ThreadLocal<TaskContext> task = new ThreadLocal<>();

  private final Background background = new Background();
  private PluginContext context;

  // Each is null unless the job has asked for it.
  private Monitor monitor;
  private TaskSampler sampler;
  private JavaHooks hooks;

  @Override
  public void init(PluginContext pluginContext, Map<String, String> extraConf) {
    context = pluginContext;
    if (Settings.watchesKryo(context.conf())) {
      monitor = Monitor.get();
      background.regularly(REPORT, this::report);
    }
    if (extraConf.containsKey(DriverSide.IS_RECORDING)) {
      hooks =
          new JavaHooks(
              Arrays.asList(StringUtils.split(extraConf.get(DriverSide.IS_RECORDING), ',')));
      Background.attempt("begin sampling", () -> sampler = new TaskSampler(context));
    }
  }

  @Override
  public void onTaskStart() {
    task.set(TaskContext.get());
  }

  @Override
  public void onTaskSucceeded() {
    if (sampler != null) {
      Background.attempt("sample this task", () -> sampler.sample(task.get()));
    }
    endTask();
  }

  @Override
  public void onTaskFailed(TaskFailedReason reason) {
    endTask();
  }

  @Override
  public void shutdown() {
    background.stop();
  }

  private void endTask() {
    task.remove();
    if (hooks != null) {
      Background.attempt("say which classes the job uses", this::reportClasses);
    }
    if (monitor != null) {
      Background.attempt(REPORT, this::report);
    }
  }

  private void reportClasses() throws Exception {
    String[] classes = hooks.takeNewlyUsed();
    if (classes.length > 0) {
      context.ask(new Messages.UsedClasses(classes));
    }
  }

  private void report() throws Exception {
    HashMap<String, long[]> changes = monitor.takeChanges();
    if (!changes.isEmpty()) {
      context.send(new Messages.Counts(changes));
    }
  }
}
