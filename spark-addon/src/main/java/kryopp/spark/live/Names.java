package kryopp.spark.live;

import java.util.Locale;

/** How classes and sizes read in messages and metrics. */
final class Names {
  private Names() {}

  /** Spark's Prometheus endpoint makes the same replacement, and must not get one name twice. */
  static String forMetric(String typeName) {
    return typeName.replace("[]", "_array").replaceAll("[^a-zA-Z0-9]", "_");
  }

  static String bytes(long count) {
    return String.format(Locale.ROOT, "%,d bytes", count);
  }

  /** The first line of the innermost exception. */
  static String cause(Throwable failure) {
    Throwable cause = failure;
    for (int depth = 0; cause.getCause() != null && depth < 16; depth++) {
      cause = cause.getCause();
    }
    String line = cause.toString().split("\n", 2)[0];
    return line.substring(0, Math.min(line.length(), 300));
  }
}
