package kryopp.spark.shuffle;

import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import kryopp.spark.internal.Notices;
import org.apache.spark.package$;

/** Decides whether this Spark is one whose private parts the serializer and the shuffle know. */
public final class Releases {
  private static final List<String> KNOWN = Arrays.asList("3.5", "4.0", "4.1", "4.2", "4.3");

  /** These look up private members as they are loaded, which a vendor's build may lack. */
  private static final List<String> REACHING_IN =
      Arrays.asList(
          "shuffle.SparkInternals",
          "codec.KryoSource",
          "codec.Codecs",
          "codec.FieldsCodec",
          "codec.FieldsCompiler",
          "codec.Primitive",
          "codec.TraversableCodec");

  private static final boolean IS_KNOWN = check();

  private Releases() {}

  public static boolean isKnown() {
    return IS_KNOWN;
  }

  private static boolean check() {
    String version = package$.MODULE$.SPARK_VERSION();
    String objection = objectionTo(version);
    if (objection != null) {
      Notices.warn(
          "kryopp steps aside on Spark "
              + version
              + ", because "
              + objection
              + ". The job runs with Spark's own Kryo serializer and shuffle.");
    }
    return objection == null;
  }

  private static String objectionTo(String version) {
    if (KNOWN.stream().noneMatch(release -> version.startsWith(release + "."))) {
      return "it knows only " + String.join(", ", KNOWN);
    }
    if (ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
      return "this machine is big-endian";
    }
    try {
      for (String name : REACHING_IN) {
        Class.forName("kryopp.spark." + name);
      }
      return null;
    } catch (ClassNotFoundException | LinkageError failure) {
      Throwable cause = failure.getCause() == null ? failure : failure.getCause();
      return "this build differs from Apache's (" + cause + ")";
    }
  }
}
