package kryopp.spark.live;

import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.EventLoggingListener;
import org.apache.spark.scheduler.ReplayListenerBus;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import scala.Option;

/** A second event log by Spark's own writer, so the job's own settings for one stay as they are. */
final class EventLog {
  private final EventLoggingListener writer;

  /** It calls the writer's method for each kind of event. */
  private final ReplayListenerBus dispatcher = new ReplayListenerBus();

  EventLog(URI folder, SparkConf job, Configuration hadoop) {
    SparkConf conf =
        job.clone()
            .set("spark.eventLog.compress", "true")
            .set("spark.eventLog.compression.codec", "zstd")
            .set("spark.eventLog.rolling.enabled", "false")
            .set("spark.eventLog.logBlockUpdates.enabled", "true")
            .set("spark.eventLog.logStageExecutorMetrics", "true");
    writer = new EventLoggingListener("events", Option.empty(), folder, conf, hadoop);
    writer.start();
  }

  void add(SparkListenerEvent event) {
    // A task's end repeats all that its start says.
    if (!(event instanceof SparkListenerTaskStart)) {
      dispatcher.doPostEvent(writer, event);
    }
  }

  void close() {
    writer.stop();
  }
}
