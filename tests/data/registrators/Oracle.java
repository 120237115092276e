import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.IntMap;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;

/**
 * Prints the rows of expected.tsv: {@code Oracle SYSTEM CASE...}. The system is a release of Spark, whose cases
 * are registrators, or 5, whose cases are methods of Factories.
 */
public class Oracle {
  public static void main(String[] arguments) throws Exception {
    for (String name : List.of(arguments).subList(1, arguments.length)) {
      Kryo kryo = arguments[0].equals("5") ? ofFactory(name) : ofSpark(name);
      Field field = DefaultClassResolver.class.getDeclaredField("idToRegistration");
      field.setAccessible(true);
      TreeMap<Integer, String> ids = new TreeMap<>();
      for (Object each : ((IntMap<?>) field.get(kryo.getClassResolver())).values()) {
        Registration type = (Registration) each;
        ids.put(type.getId(), type.getId() + "=" + type.getType().getName());
      }
      // Spark's own ids would fill the file, and its last one says how many there are.
      int last = kryo.getNextRegistrationId() - 1;
      ids.keySet().removeIf(id -> id < last && (arguments[0].equals("5") ? id < 9 : id < 44 || id > 75));
      Output output = new Output(1000);
      kryo.writeClassAndObject(output, reg.Model.Parcel.sample());
      System.out.println(String.join(
          "\t", arguments[0], name, HexFormat.of().formatHex(output.toBytes()), String.join(" ", ids.values())));
    }
  }

  static Kryo ofSpark(String registrator) throws Exception {
    Class<?> settings = Class.forName("org.apache.spark.SparkConf");
    Object conf = settings.getConstructor().newInstance();
    settings.getMethod("set", String.class, String.class).invoke(conf, "spark.kryo.registrator", registrator);
    Class<?> serializer = Class.forName("org.apache.spark.serializer.KryoSerializer");
    return (Kryo) serializer.getMethod("newKryo").invoke(serializer.getConstructor(settings).newInstance(conf));
  }

  static Kryo ofFactory(String name) throws Exception {
    Class<?> factories = Class.forName("reg.Factories");
    for (Method method : factories.getDeclaredMethods()) {
      if (!method.getName().equals(name)) continue;
      method.setAccessible(true);
      Object self = factories.getConstructor().newInstance();
      if (method.getParameterCount() == 0) return (Kryo) method.invoke(self);
      Kryo kryo = new Kryo();
      method.invoke(self, kryo);
      return kryo;
    }
    throw new NoSuchMethodException(name);
  }
}
