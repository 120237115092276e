package kryopp.spark.live;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.SparkConf;

/** Finds the classes of records, by writing them into nothing. */
@SuppressWarnings("rawtypes")
final class ClassCensus {
  private static final OutputStream NOWHERE =
      new OutputStream() {
        @Override
        public void write(int each) {}

        @Override
        public void write(byte[] bytes, int offset, int length) {}
      };

  private final SparkConf conf;
  private final Map<Class<?>, Long> namedInBytes = new HashMap<>();
  private final Set<Class<?>> serializedByJava = new HashSet<>();
  private Set<Class<?>> met = new HashSet<>();
  private boolean countsNames;
  private Kryo kryo;

  ClassCensus(SparkConf conf) {
    this.conf = conf;
  }

  /** Notes the classes that Kryo meets, and those that Java serialization does if it is asked. */
  void add(List<Object> objects, boolean isJava, boolean isTried, boolean isSerialized)
      throws IOException {
    if (isJava) {
      addWithJava(objects);
      if (isTried) {
        serializedByJava.addAll(met);
      }
    }
    if (kryo == null) {
      kryo = JobKryo.serializer(conf).newKryo();
      kryo.setRegistrationRequired(false);
      new Noter().replaceIn(kryo);
    }
    countsNames = isSerialized;
    Output output = new Output(NOWHERE);
    try {
      objects.forEach(object -> kryo.writeClassAndObject(output, object));
    } catch (RuntimeException | StackOverflowError failure) {
      // The trial of Kryo meets this again, and reports it.
      kryo = null;
    }
  }

  /** What it takes to open the records that were added since the last call. */
  ClassFiles takeClassFiles() {
    ClassFiles files = new ClassFiles(conf, met);
    met = new HashSet<>();
    return files;
  }

  /** The classes of the records in Java serialization on which other settings are tried. */
  Set<Class<?>> serializedByJava() {
    return serializedByJava;
  }

  /** Those that Kryo writes by name. The commonest come first, as low ids take one byte. */
  List<Class<?>> unregistered() {
    List<Class<?>> classes = new ArrayList<>(namedInBytes.keySet());
    classes.sort(
        Comparator.<Class<?>, Long>comparing(type -> -namedInBytes.get(type))
            .thenComparing(Class::getName));
    return classes;
  }

  private void addWithJava(List<Object> objects) throws IOException {
    try (ObjectOutputStream stream =
        new ObjectOutputStream(NOWHERE) {
          @Override
          protected void annotateClass(Class<?> type) {
            met.add(type);
          }
        }) {
      for (Object object : objects) {
        stream.writeObject(object);
      }
    }
  }

  private final class Noter extends ReplacementResolver {
    @Override
    public Registration getRegistration(Class type) {
      met.add(type);
      Registration registration = super.getRegistration(type);
      if (registration != null) {
        met.add(registration.getSerializer().getClass());
      }
      return registration;
    }

    @Override
    public Registration writeClass(Output output, Class type) {
      Registration registration = super.writeClass(output, type);
      if (countsNames
          && registration != null
          && registration.getId() == DefaultClassResolver.NAME) {
        namedInBytes.merge(registration.getType(), 1L, Long::sum);
      }
      return registration;
    }
  }
}
