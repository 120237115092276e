package kryopp.spark.live;

import com.esotericsoftware.kryo.io.UnsafeOutput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.package$;
import org.apache.spark.serializer.KryoSerializer;

/** Settings that a job could take, on top of its own. */
final class Choice {
  private static final String UNSAFE = "spark.kryo.unsafe";

  final String id;
  final String label;
  final Map<String, String> settings = new LinkedHashMap<>();

  /** Why it cannot be taken whatever the records are, or null. */
  String problem;

  /** If it has the add-on's serializer, the id of the same choice without. */
  String base;

  private final SparkConf job;

  private Choice(SparkConf job, String id, String label) {
    this.job = job;
    this.id = id;
    this.label = label;
  }

  static Choice current(SparkConf job) {
    return new Choice(job, "current", "as it is");
  }

  static Choice failed(SparkConf job, String cause) {
    Choice choice = new Choice(job, "kryo", "Kryo");
    choice.problem = "setting it up fails with " + cause;
    return choice;
  }

  /**
   * The changes worth trying, with the easiest to adopt first. Reference tracking stays on, as any
   * record that was not sampled may have a cycle.
   *
   * @param hasJava whether any sample is in Java serialization
   * @param hasKryo whether any is in Kryo
   */
  static List<Choice> changes(
      SparkConf job, ClassList classes, boolean hasJava, boolean hasKryo, long largestResult) {
    List<Choice> choices = new ArrayList<>();
    Choice current = current(job);
    Choice kryo = hasJava ? current.withKryo(largestResult) : current;
    Choice registered = kryo;
    if (hasJava) {
      choices.add(kryo);
    }
    if (classes.addsClasses()) {
      registered = kryo.as("kryo_registered", "Kryo, registered");
      registered.settings.put(ClassList.KEY, classes.setting());
      registered.problem = classes.problem();
      choices.add(registered);
    }
    if (JobKryo.serializer(job).newKryoOutput() instanceof UnsafeOutput) {
      if (hasKryo) {
        choices.add(current.as("kryo_only_safe", "unsafe=false").with(UNSAFE, "false"));
      }
      if (registered != current) {
        String label = registered.label + ", unsafe=false";
        choices.add(registered.as("kryo_safe", label).with(UNSAFE, "false"));
      }
    }
    return choices;
  }

  /** With the serializer that the add-on's shuffle is to have. */
  Choice withAddOn() {
    Choice faster = as(id + "_add_on", (settings.isEmpty() ? "the" : label + ", the") + " add-on");
    faster.base = id;
    return faster.with(JobKryo.SERIALIZER, "kryopp.spark.KryoSerializer");
  }

  SparkConf conf() {
    SparkConf conf = job.clone();
    settings.forEach(conf::set);
    return conf;
  }

  /** Flags and files reach a job as system properties, and its code has the last word. */
  List<String> keysSetInCode() {
    List<String> keys = new ArrayList<>(settings.keySet());
    keys.removeIf(key -> !job.contains(key) || job.get(key).equals(System.getProperty(key)));
    return keys;
  }

  /** Settings that hardly mattered under Java serialization would now apply to all records. */
  private Choice withKryo(long largestResult) {
    Choice kryo = as("kryo", "Kryo").with(JobKryo.SERIALIZER, KryoSerializer.class.getName());
    if (job.getBoolean("spark.kryo.registrationRequired", false)) {
      kryo.with("spark.kryo.registrationRequired", "false");
    }
    if (!job.getBoolean("spark.kryo.referenceTracking", true)) {
      kryo.with("spark.kryo.referenceTracking", "true");
    }
    // Before Spark 3.4 a task's result must fit into the buffer, and Kryo's may be the larger.
    long mebibytes = Math.min(2047, 4 * largestResult >> 20);
    if (package$.MODULE$.SPARK_VERSION().matches("3\\.[0-3]\\..*")
        && mebibytes > job.getSizeAsMb("spark.kryoserializer.buffer.max", "64m")) {
      kryo.with("spark.kryoserializer.buffer.max", mebibytes + "m");
    }
    return kryo;
  }

  private Choice as(String newId, String newLabel) {
    Choice copy = new Choice(job, newId, newLabel);
    copy.settings.putAll(settings);
    copy.problem = problem;
    return copy;
  }

  private Choice with(String key, String value) {
    settings.put(key, value);
    return this;
  }
}
