package kryopp.spark.internal;

import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.IntMap;
import java.lang.reflect.Field;

/** A field of Kryo 4 or of Spark that has no accessor. */
public final class Hidden<T> {
  public static final Hidden<IntMap<Registration>> BY_ID =
      new Hidden<>(DefaultClassResolver.class, "idToRegistration");

  private final Field field;

  public Hidden(Class<?> owner, String name) {
    try {
      field = owner.getDeclaredField(name);
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(
          owner.getName()
              + " has no "
              + name
              + ". Take other jars with that class off the classpath.",
          e);
    }
    field.setAccessible(true);
  }

  @SuppressWarnings("unchecked")
  public T of(Object owner) {
    try {
      return (T) field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  public void set(Object owner, T value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
