package kryopp.tables;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.factories.SerializerFactory;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.io.UnsafeOutput;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.serializer.KryoSerializer;

/** What Spark's {@code KryoSerializer} registers around a job's classes, found by watching it. */
public final class RegistrationTable {
  private static final Kryo STOCK = new KryoSerializer(new SparkConf(false)).newKryo();
  private static final Serializer<?> MARKER = new DefaultSerializers.VoidSerializer();
  private static int firstJobId;

  private RegistrationTable() {}

  /** Plays a job that claims every class, to see which of them Spark takes back afterwards. */
  public static final class Probe implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      firstJobId = kryo.getNextRegistrationId();
      for (Registration registration : registrations()) {
        kryo.register(registration.getType(), MARKER);
      }
    }
  }

  /** Spark's registrations in order of id, without those of a plain {@code new Kryo()}. */
  static List<Registration> registrations() {
    List<Registration> all = new ArrayList<>();
    for (int id = new Kryo().getNextRegistrationId(); id < STOCK.getNextRegistrationId(); id++) {
      all.add(STOCK.getRegistration(id));
    }
    return all;
  }

  /** The rows that docs/architecture.md describes. */
  static List<String> rows() throws ReflectiveOperationException {
    SparkConf probing = new SparkConf(false).set("spark.kryo.registrator", Probe.class.getName());
    Kryo probed = new KryoSerializer(probing).newKryo();
    List<String> beforeJob = new ArrayList<>();
    List<String> afterJob = new ArrayList<>();
    for (Registration registration : registrations()) {
      Class<?> type = registration.getType();
      String entry = type.getName() + "\t" + nameOf(registration.getSerializer(), type);
      boolean forced = probed.getSerializer(type) != MARKER;
      if (registration.getId() < firstJobId) {
        beforeJob.add("register\t" + entry);
      }
      if (forced || registration.getId() >= firstJobId) {
        afterJob.add((forced ? "force\t" : "register\t") + entry);
      }
    }
    Output output = new KryoSerializer(new SparkConf(false)).newKryoOutput();
    List<String> rows = new ArrayList<>(List.of("unsafe\t" + (output instanceof UnsafeOutput)));
    rows.addAll(beforeJob);
    rows.add("job");
    rows.addAll(addedDefaults());
    rows.addAll(afterJob);
    return rows;
  }

  /** The default serializers that chill puts ahead of Kryo's, in order of precedence. */
  private static List<String> addedDefaults() throws ReflectiveOperationException {
    List<?> entries = (List<?>) read(STOCK, Kryo.class, "defaultSerializers");
    int kryosOwn = (Integer) read(STOCK, Kryo.class, "lowPriorityDefaultSerializerCount");
    List<String> rows = new ArrayList<>();
    for (Object entry : entries.subList(0, entries.size() - kryosOwn)) {
      Class<?> type = (Class<?>) read(entry, entry.getClass(), "type");
      SerializerFactory factory =
          (SerializerFactory) read(entry, entry.getClass(), "serializerFactory");
      rows.add(
          "default\t" + type.getName() + "\t" + nameOf(factory.makeSerializer(STOCK, type), type));
    }
    return rows;
  }

  /** An anonymous serializer's number changes between releases, so it goes by what it writes. */
  private static String nameOf(Serializer<?> serializer, Class<?> type) {
    String name = serializer.getClass().getName();
    return name.contains("$$anon")
        ? "anonymous:" + type.getName()
        : name.replaceFirst("^com\\.esotericsoftware\\.kryo\\.serializers\\.(\\w+\\$)?", "")
            .replaceFirst("^com\\.twitter\\.", "");
  }

  private static Object read(Object owner, Class<?> declaring, String name)
      throws ReflectiveOperationException {
    Field field = declaring.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }
}
