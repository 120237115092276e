package reg;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import java.io.File;
import java.util.*;
import org.apache.spark.serializer.KryoRegistrator;
import reg.Model.*;

/** Registrators whose calls cannot be known from a jar. */
public final class Refused {
  public static class Environment implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      if (System.getenv("AUDIT") != null) kryo.register(A.class);
    }
  }

  public static class Files implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      if (new File("audit").delete()) return;
      kryo.register(A.class);
    }
  }

  public static class HashOrder implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      new HashSet<Class<?>>(List.of(A.class, B.class)).forEach(kryo::register);
    }
  }

  public static class MissingHelper implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      Absent.use(new Object[] {kryo});
    }
  }

  public static class SetByTheJob implements KryoRegistrator {
    static Class<?> type;

    public void registerClasses(Kryo kryo) {
      if (type != null) kryo.register(type);
    }
  }

  public static class FilledByTheJob implements KryoRegistrator {
    static final List<Class<?>> TYPES = new ArrayList<>();

    public void registerClasses(Kryo kryo) {
      for (Class<?> type : TYPES) kryo.register(type);
    }
  }

  public static class FilledByACallback implements KryoRegistrator {
    static final List<Class<?>> TYPES = new ArrayList<>(List.of(A.class));

    public void registerClasses(Kryo kryo) {
      ServiceLoader.load(Runnable.class).forEach(plugin -> TYPES.add(plugin.getClass()));
      TYPES.forEach(kryo::register);
    }
  }

  public static class FilledInABranch implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      List<Class<?>> first = new ArrayList<>();
      List<Class<?>> chosen = System.nanoTime() > 0 ? first : new ArrayList<>();
      chosen.add(A.class);
      first.forEach(kryo::register);
    }
  }

  public static class Probe implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      try {
        A.class.getMethod("audit");
        kryo.register(A.class);
      } catch (NoSuchMethodException e) {
        kryo.register(B.class);
      }
    }
  }

  public static class Bundled implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      try {
        kryo.register(Class.forName("org.apache.avro.util.Utf8"));
      } catch (ClassNotFoundException e) {
        kryo.register(B.class);
      }
    }
  }

  public static class AskedForTooEarly implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      kryo.getSerializer(A.class);
      kryo.register(A.class);
    }
  }

  public static class Throwing implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      throw new IllegalStateException("not \u001b today");
    }
  }

  public static class Endless implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      while (true) {}
    }
  }

  public static class Recursive implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      registerClasses(kryo);
    }
  }

  public static class Greedy implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      for (String text = "x"; ; ) text += text;
    }
  }

  /** The ids are known, but not how a Parcel is written. */
  public static class SerializerInDoubt implements KryoRegistrator {
    public void registerClasses(Kryo kryo) {
      FieldSerializer<Parcel> fields = new FieldSerializer<>(kryo, Parcel.class);
      kryo.register(Parcel.class, fields);
      Absent.use(fields);
    }
  }
}
