package kryopp.spark.live;

import java.util.Arrays;
import java.util.List;
import kryopp.spark.Insight;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;

/** The job's serializer once more, for our own use and so not watched. */
final class JobKryo {
  static final String SERIALIZER = "spark.serializer";

  private JobKryo() {}

  static boolean usesJavaOrKryo(SparkConf conf) {
    return usesJava(conf) || KryoSerializer.class.isAssignableFrom(serializerClass(conf));
  }

  static boolean usesJava(SparkConf conf) {
    return JavaSerializer.class.isAssignableFrom(serializerClass(conf));
  }

  /** That of {@code spark.serializer}, or else the one that Spark uses for simple types. */
  static KryoSerializer serializer(SparkConf job, String... moreRegistrators) {
    List<String> registrators = Settings.registrators(job);
    registrators.removeIf(Insight.class.getName()::equals);
    registrators.addAll(Arrays.asList(moreRegistrators));
    SparkConf conf = job.clone().set(Settings.REGISTRATOR, String.join(",", registrators));
    Class<?> type = serializerClass(conf);
    if (!KryoSerializer.class.isAssignableFrom(type)) {
      return new KryoSerializer(conf);
    }
    try {
      return (KryoSerializer) type.getConstructor(SparkConf.class).newInstance(conf);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot make " + type.getName() + " of a SparkConf", e);
    }
  }

  private static Class<?> serializerClass(SparkConf conf) {
    String name = conf.get(SERIALIZER, JavaSerializer.class.getName()).trim();
    try {
      return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException("spark.serializer is not on the classpath", e);
    }
  }
}
