package kryopp.spark.live;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import kryopp.spark.Insight;
import org.apache.spark.SparkConf;

/** The job's settings, checked. docs/spark-live.md lists them. */
final class Settings {
  static final String REGISTRATOR = "spark.kryo.registrator";
  static final String SETUP_FILE = "spark.kryopp.setup.file";
  static final String WARN_SIZE = "spark.kryopp.warn.size";
  static final String WARN_TIME = "spark.kryopp.warn.time";

  /** Empty when it is not wanted. */
  final String setupFile;

  final long warnBytes;
  final long warnMillis;

  Settings(SparkConf conf) {
    setupFile = conf.get(SETUP_FILE, "").trim();
    warnBytes = read(conf::getSizeAsBytes, WARN_SIZE, "50m", Long.MAX_VALUE);
    warnMillis = read(conf::getTimeAsMs, WARN_TIME, "100ms", Long.MAX_VALUE);
  }

  static List<String> registrators(SparkConf conf) {
    return list(conf, REGISTRATOR);
  }

  static List<String> list(SparkConf conf, String key) {
    return Arrays.stream(conf.get(key, "").split(","))
        .map(String::trim)
        .filter(name -> !name.isEmpty())
        .collect(Collectors.toList());
  }

  static boolean watchesKryo(SparkConf conf) {
    return registrators(conf).contains(Insight.class.getName());
  }

  static long read(BiFunction<String, String, Long> reader, String key, String usual, long most) {
    String advice = "Write it like its default, " + usual + ".";
    long value;
    try {
      value = reader.apply(key, usual);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(key + " cannot be read. " + advice, e);
    }
    if (value < 1 || value > most) {
      String range = most == Long.MAX_VALUE ? "above 0" : "from 1 to " + most;
      throw new IllegalArgumentException(key + " must be " + range + ". " + advice);
    }
    return value;
  }
}
