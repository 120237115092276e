package kryopp.spark.live;

import java.util.function.BiFunction;
import org.apache.spark.SparkConf;

/** The settings of sampling, checked. docs/run.md lists them. */
final class SampleSettings {
  static final String DIR = "spark.kryopp.sample.dir";
  static final String SIZE = "spark.kryopp.sample.size";
  static final String STAGES = "spark.kryopp.sample.stages";
  static final String UNENCRYPTED = "spark.kryopp.sample.allowUnencrypted";

  /** A task's share travels as one message. */
  private static final long LARGEST_SAMPLE = 256L << 20;

  final int records;

  /** Before compression. */
  final int bytes;

  final int stages;

  SampleSettings(SparkConf conf) {
    BiFunction<String, String, Long> number = (key, usual) -> Long.valueOf(conf.get(key, usual));
    records =
        (int) Settings.read(number, "spark.kryopp.sample.records", "20000", Integer.MAX_VALUE);
    stages = (int) Settings.read(number, STAGES, "100", Integer.MAX_VALUE);
    bytes = (int) Settings.read(conf::getSizeAsBytes, SIZE, "16m", LARGEST_SAMPLE);
  }

  static boolean isWanted(SparkConf conf) {
    return !conf.get(DIR, "").trim().isEmpty();
  }

  /**
   * Why no records may be stored, or null. Spark's key is gone when the job ends, so a sample that
   * is to be opened cannot be encrypted with it.
   */
  static String objection(SparkConf conf) {
    String encryption = "spark.io.encryption.enabled";
    if (!conf.getBoolean(encryption, false) || conf.getBoolean(UNENCRYPTED, false)) {
      return null;
    }
    return String.format(
        "the job has %s, and a sample would store its records unencrypted. To allow that, set"
            + " %s=true",
        encryption, UNENCRYPTED);
  }
}
