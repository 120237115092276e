package reg;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import com.esotericsoftware.kryo.serializers.CompatibleFieldSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import java.nio.charset.Charset;
import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.serializer.KryoRegistrator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reg.Model.*;

/** Registrators that kryopp must follow. expected.tsv has what the JVM makes of each. */
public final class Followed {
  public static class Loops implements KryoRegistrator {
    private static final Class<?>[] TYPES = {A.class, B[].class, int[][].class};
    private final Map<Class<?>, Integer> ids = new LinkedHashMap<>();

    public Loops() {
      ids.put(D.class, 500);
      ids.put(C.class, 501);
      ids.put(D.class, 502);
    }

    public void registerClasses(Kryo kryo) {
      for (Class<?> type : TYPES) kryo.register(type);
      for (Map.Entry<Class<?>, Integer> each : ids.entrySet()) kryo.register(each.getKey(), each.getValue());
      for (Colour colour : Colour.values()) kryo.register(colour.getClass(), new Codec(colour.name()), 600 + colour.ordinal());
      for (Class<?> type = Parcel[][].class; type != null; type = type.getComponentType()) kryo.register(type);
      kryo.register(new Registration(E.class, new FieldSerializer<>(kryo, E.class), kryo.getNextRegistrationId() + 1));
      kryo.register(Label.class, kryo.getRegistration(A.class).getId() + 700);
    }
  }

  public static class Lambdas implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      AtomicInteger next = new AtomicInteger(400);
      Set<Class<?>> seen = new HashSet<>();
      Stream.of(A.class, B.class, A.class, C.class)
          .filter(seen::add)
          .map(type -> kryo.register(type).getType())
          .flatMap(type -> Stream.of(java.lang.reflect.Array.newInstance(type, 0).getClass()))
          .forEach(kryo::register);
      Stream.of(E.class).map(kryo::register); // Nothing asks for its elements.
      List<Class<?>> more = Stream.<Class<?>>of(D.class, Label.class).collect(Collectors.toList());
      IntStream.range(0, more.size()).forEach(i -> kryo.register(more.get(i), next.getAndIncrement()));
      Optional.of(Parcel.class).ifPresent(new Consumer<>() {
        public void accept(Class<Parcel> type) {
          kryo.register(type);
        }
      });
    }
  }

  public static class ByName implements KryoRegistrator {
    private static final Logger LOG = LoggerFactory.getLogger(ByName.class);

    static boolean has(String name) {
      try {
        Thread.currentThread().getContextClassLoader().loadClass(name);
        return true;
      } catch (ClassNotFoundException | NoClassDefFoundError e) {
        return false;
      }
    }

    public void registerClasses(Kryo kryo) {
      String names = "reg.Model$A, no.Such, org.apache.spark.util.StatCounter, org.apache.spark.util.NoSuch, "
          + "java.util.zip.CRC32, java.util.NoSuch, scala.util.Random, scala.reflect.ClassTag$$anon$1";
      for (String name : names.split(",")) {
        try {
          kryo.register(Class.forName(name.trim()));
          kryo.register(Class.forName(String.format("[L%s;", name.trim())));
          if (LOG.isDebugEnabled()) LOG.debug("{} is before " + kryo.getNextRegistrationId(), name);
        } catch (Exception e) {
          LOG.debug("no " + name + ": " + e, e);
        } finally {
          kryo.register(B.class);
        }
      }
      if (has("reg.Model$C")) kryo.register(C.class);
      if (has("no.Other")) kryo.register(D.class);
      try {
        kryo.register(Absent.class);
        kryo.register(E.class);
      } catch (NoClassDefFoundError e) {
        kryo.register(Label.class);
      }
      try {
        ((KryoRegistrator) Class.forName("reg.Followed$Instances").getConstructor().newInstance()).registerClasses(kryo);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  public static class Instances implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      List<Object> linked = new LinkedList<>();
      for (Object each : new Object[] {
        List.of(), List.of(1), Set.of(1, 2, 3), Map.of(1, 2), Collections.emptySet(), Collections.EMPTY_MAP,
        Collections.singletonMap(1, 2), Collections.singleton(1), Collections.nCopies(2, 1),
        Collections.synchronizedList(linked), Collections.synchronizedList(new ArrayList<>()),
        Collections.synchronizedSortedMap(new TreeMap<>()), new ArrayDeque<>(), Thread.State.NEW, new Label()
      }) kryo.register(each.getClass());
    }
  }

  public static class Library implements KryoRegistrator {
    enum Kind { X, Y }

    record Entry(Class<?> type, int id) {}

    static Optional<Class<?>> find(String name) {
      try {
        return Optional.of(Class.forName(Model.class.getName() + '$' + name.toUpperCase()));
      } catch (Throwable e) {
        return Optional.empty();
      }
    }

    public void registerClasses(Kryo kryo) {
      Stream.of("c", "a", "z").map(Library::find).flatMap(Optional::stream)
          .sorted(Comparator.comparing(Class::getName)).peek(kryo::register).forEach(type -> {});
      Map<String, Entry> sorted = new TreeMap<>();
      sorted.put("b", new Entry(B.class, 400));
      sorted.computeIfAbsent("a", key -> new Entry(B.class, 400 + key.charAt(0)));
      sorted.putIfAbsent("b", new Entry(D.class, 401));
      sorted.values().forEach(entry -> kryo.register(entry.type(), entry.id()));
      Deque<Class<?>> queue = new ArrayDeque<>() {{ add(D.class); add(E.class); }};
      while (!queue.isEmpty()) kryo.register(queue.poll());
      for (Kind kind : EnumSet.allOf(Kind.class)) {
        switch (kind) {
          case X -> kryo.register(new HashMap<>().keySet().getClass());
          case Y -> kryo.register(new ArrayList<>().subList(0, 0).getClass(), 500 + Kind.valueOf("Y").ordinal());
        }
      }
      try {
        kryo.register(A[].class, new Codec("caught"));
        kryo.register(Class.forName("no.Such"));
      } catch (Exception e) {
        kryo.register(Label.class, 600 + Math.abs(Label.class.getSimpleName().hashCode() % 100));
      }
    }
  }

  public static class Property implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      if (Boolean.getBoolean("reg.audit")) kryo.register(A.class);
      kryo.register(B.class, Integer.getInteger("reg.first", 400));
    }
  }

  /** What it cannot follow has no bearing on the calls. */
  public static class Distracted implements KryoRegistrator {
    private static final UUID RUN = UUID.randomUUID();
    private static final Class<?>[] TYPES = {A.class, B.class};

    static String describe() {
      StringBuilder text = new StringBuilder();
      for (String key : System.getenv().keySet()) text.append(key);
      return text.toString();
    }

    public void registerClasses(Kryo kryo) {
      String label = describe().isEmpty() ? "none" : RUN.toString();
      if (label == null) throw new IllegalStateException();
      for (Class<?> type : TYPES) kryo.register(type, new Codec(label));
    }
  }

  static class Codec extends Serializer<Object> {
    private final byte[] label;

    Codec(String label) {
      this.label = label.getBytes(Charset.forName("UTF-8"));
    }

    public void write(Kryo kryo, Output out, Object value) {}

    public Object read(Kryo kryo, Input in, Class<Object> type) {
      return null;
    }
  }

  public static class Configured implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      FieldSerializer<Parcel> fields = new CompatibleFieldSerializer<>(kryo, Parcel.class);
      kryo.register(Parcel.class, fields);
      fields.setFieldsCanBeNull(false);
      fields.removeField("note");
      fields.getField("label").setClass(Label.class);
      kryo.register(ArrayList.class, new CollectionSerializer(String.class, kryo.getSerializer(String.class), false));
    }
  }

  public static class ChangedInPlace implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      ((FieldSerializer<?>) kryo.register(Parcel.class).getSerializer()).removeField("note");
      kryo.setDefaultSerializer(CompatibleFieldSerializer.class);
    }
  }

  /** Parcel's serializer is made before the change, and Label's after it. */
  public static class GlobalConfig implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      kryo.register(Parcel.class);
      kryo.getFieldSerializerConfig().setFieldsCanBeNull(false);
    }
  }

  public static class ReferencesLater implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      kryo.setReferences(false);
      kryo.register(Parcel.class);
      kryo.setReferences(true);
      kryo.register(Label.class);
    }
  }

  /** Kryo constructs the serializer, which takes an id before its own class does. */
  public static class RegisteringSerializer implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      kryo.addDefaultSerializer(Parcel.class, Trimmed.class);
      kryo.register(Parcel.class);
      kryo.register(Annotated.class);
    }
  }

  public static class Trimmed extends FieldSerializer<Object> {
    public Trimmed(Kryo kryo, Class<?> type) {
      super(kryo, type);
      kryo.register(type == Parcel.class ? A.class : B.class);
      removeField("note");
    }
  }

  @DefaultSerializer(Trimmed.class)
  public static class Annotated {
    String note;
  }

  /** Each id is a digest of some instructions' results. */
  public static class Instructions implements KryoRegistrator {
    private long digest;

    void mix(long number) {
      digest = digest * 1_000_003 + number;
    }

    int id() {
      return 1000 + (int) ((digest ^ digest >>> 32) & 0xffffff);
    }

    public void registerClasses(Kryo kryo) {
      int[] ints = {0, 1, -1, 7, -300, 70_000, Integer.MIN_VALUE, Integer.MAX_VALUE};
      long[] longs = {0, 1, -1, 65, 1L << 40, Long.MIN_VALUE, Long.MAX_VALUE};
      for (int a : ints) {
        for (int b : ints) {
          for (int each : new int[] {a + b, a - b, a * b, -a, a << b, a >> b, a >>> b, a & b, a | b, a ^ b}) mix(each);
          mix((byte) a + (char) a + (short) a + (a < b ? 1 : 0) + (a >= b ? 2 : 0) + (a > 0 ? 4 : 0) + (a <= 0 ? 8 : 0));
          try {
            mix(a / b + a % b);
          } catch (ArithmeticException e) {
            mix(e.getMessage().hashCode());
          }
        }
      }
      kryo.register(A.class, id());
      for (long a : longs) {
        for (long b : longs) {
          for (long each : new long[] {a + b, a - b, a * b, -a, a << b, a >> b, a >>> b, a & b, a | b, a ^ b}) mix(each);
          mix((int) a + (b == 0 ? 0 : a / b + a % b) + (a > b ? 1 : 0) + (long) (float) a + (long) (double) b);
        }
      }
      kryo.register(B.class, id());
      double[] reals = {0, 1, -2.5, 0.1, 3e9, -1e300, Double.NaN, Double.POSITIVE_INFINITY};
      for (double a : reals) {
        for (double b : reals) {
          float x = (float) a;
          float y = (float) b;
          for (double each : new double[] {a + b, a - b, a * b, a / b, a % b, -a, x + y, x - y, x * y, x / y, x % y, -x * 2f})
            mix((long) (each * 1e9) + (int) each + (long) (float) each + (int) (float) each);
          mix((a < b ? 1 : 0) + (a > b ? 2 : 0) + (x <= y ? 4 : 0) + (x >= y ? 8 : 0));
        }
      }
      kryo.register(C.class, id());
      long[][] grid = new long[2][3];
      byte[] bytes = {127};
      char[] chars = {'a'};
      for (int i = -1; i < 1300; i += 260) {
        mix(grid[1][2] += i);
        mix(grid[0][1]++ + bytes[0]++ + --chars[0] + digest++);
        switch (i / 260) {
          case 0 -> mix(3);
          case 1, 2 -> mix(5);
          case 3 -> mix(7);
          default -> mix(11);
        }
        switch ("n" + i) {
          case "n259" -> mix(13);
          case "n1299" -> mix(17);
          default -> mix(19);
        }
        try {
          synchronized (this) {
            mix(ints[i / 100]);
            mix(((String) (Object) (i > 300 ? ints : i > 0 ? null : "x")).length());
          }
        } catch (IndexOutOfBoundsException e) {
          mix(23);
        } catch (RuntimeException e) {
          mix(e instanceof ClassCastException ? 29 : 31);
        }
      }
      ToIntFunction<String> length = String::length;
      kryo.register(D.class, id() + length.applyAsInt("four"));
    }
  }
}

/** It is left out of the jar. */
class Absent {
  static void use(Object anything) {}
}
