package kryopp.spark.internal;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the log what the serializer and the shuffle leave to Spark, once for each JVM. */
public final class Notices {
  private static final Logger LOG = LoggerFactory.getLogger("kryopp.spark.ShuffleManager");
  private static final Set<String> TOLD = ConcurrentHashMap.newKeySet();

  private Notices() {}

  public static void warn(String message) {
    if (TOLD.add(message)) {
      LOG.warn(message);
    }
  }

  public static void inform(String message) {
    if (TOLD.add(message)) {
      LOG.info(message);
    }
  }
}
