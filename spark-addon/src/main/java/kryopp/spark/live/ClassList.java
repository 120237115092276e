package kryopp.spark.live;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;

/** The job's {@code classesToRegister}, with those classes added that it is safe to add. */
final class ClassList {
  static final String KEY = "spark.kryo.classesToRegister";

  /**
   * Lambdas have no lasting name, and Spark makes its first Kryo before a shell defines a class.
   */
  private static final Pattern UNLISTABLE =
      Pattern.compile("\\$\\$Lambda|\\$line\\d|\\$\\$iw|\\$Proxy\\d|^(\\[+L)?ammonite\\.|[,\\s]");

  private final SparkConf job;
  private final List<Class<?>> added = new ArrayList<>();
  private final Kryo before;
  private Kryo after;

  ClassList(SparkConf job, Collection<Class<?>> unregistered) {
    this.job = job;
    before = JobKryo.serializer(job).newKryo();
    added.addAll(unregistered);
    added.removeIf(type -> UNLISTABLE.matcher(type.getName()).find());
    // Spark applies the list before the default serializers of chill and of the job's registrator.
    Kryo early = new Kryo();
    added.removeIf(type -> !canRegister(early, type));
    after = kryoWithList();
    if (added.removeIf(type -> !hasSameSerializer(type))) {
      after = kryoWithList();
    }
  }

  boolean addsClasses() {
    return !added.isEmpty();
  }

  String setting() {
    List<String> names = Settings.list(job, KEY);
    added.forEach(type -> names.add(type.getName()));
    return String.join(",", names);
  }

  /** Null unless a registrator gives out ids of its own, which the list would take first. */
  String problem() {
    for (Registration each : new KryoState(after).registered) {
      Class<?> type = each.getType();
      if (!keepsId(after, type) && (added.contains(type) || keepsId(before, type))) {
        return type.getName() + " would have the id that the job's registrator gives another class";
      }
    }
    return null;
  }

  private static boolean keepsId(Kryo kryo, Class<?> type) {
    Registration registration = kryo.getClassResolver().getRegistration(type);
    return registration != null && kryo.getRegistration(registration.getId()) == registration;
  }

  /** Registering makes a serializer at once, which fails on the fields of a closed module. */
  private static boolean canRegister(Kryo kryo, Class<?> type) {
    try {
      kryo.register(type);
      return true;
    } catch (RuntimeException | LinkageError closed) {
      return false;
    }
  }

  private boolean hasSameSerializer(Class<?> type) {
    return after.getSerializer(type).getClass() == before.getDefaultSerializer(type).getClass();
  }

  private Kryo kryoWithList() {
    return JobKryo.serializer(job.clone().set(KEY, setting())).newKryo();
  }
}
