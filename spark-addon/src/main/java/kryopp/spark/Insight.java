package kryopp.spark;

import com.esotericsoftware.kryo.Kryo;
import java.io.IOException;
import kryopp.spark.live.DriverSide;
import kryopp.spark.live.ExecutorSide;
import kryopp.spark.live.RddSample;
import kryopp.spark.live.RecordWatcher;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.KryoRegistrator;

/**
 * Insight into a live job's Kryo. Name this class in two settings:
 *
 * <pre>
 * spark.kryo.registrator  com.example.Registrator,kryopp.spark.Insight
 * spark.plugins           kryopp.spark.Insight
 * </pre>
 *
 * <p>As a registrator it registers nothing. It explains overflows, warns of large and slow values,
 * and counts. As a plugin it publishes the counts, and saves the setup file and the job's samples.
 * Those need only {@code spark.plugins} and {@code spark.kryopp.sample.dir}.
 */
public final class Insight implements KryoRegistrator, SparkPlugin {
  /**
   * Runs two jobs that draw a uniform sample of {@code rdd}, and saves it for {@code kryopp
   * profile} with its setup file and classes. This needs neither of the two settings.
   *
   * @param folder a path in any of Hadoop's file systems, which must not exist
   * @throws IllegalArgumentException if the job has {@code spark.io.encryption.enabled}, unless it
   *     also has {@code spark.kryopp.sample.allowUnencrypted}
   */
  public static void saveSample(RDD<?> rdd, String folder) throws IOException {
    RddSample.save(rdd.toJavaRDD(), folder);
  }

  /** The same for a {@code JavaRDD} or a {@code JavaPairRDD}. */
  public static void saveSample(JavaRDDLike<?, ?> rdd, String folder) throws IOException {
    saveSample(rdd.rdd(), folder);
  }

  @Override
  public void registerClasses(Kryo kryo) {
    RecordWatcher.watch(kryo);
  }

  @Override
  public DriverPlugin driverPlugin() {
    return new DriverSide();
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorSide();
  }
}
