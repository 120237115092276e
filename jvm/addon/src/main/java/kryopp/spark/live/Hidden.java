package kryopp.spark.live;

import java.lang.reflect.Field;

/** A field of Kryo 4 that has no accessor. */
final class Hidden<T> {
  private final Field field;

  Hidden(Class<?> owner, String name) {
    try {
      field = owner.getDeclaredField(name);
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(
          owner.getName() + " is not that of Kryo 4.0. Take other Kryo jars off the classpath.", e);
    }
    field.setAccessible(true);
  }

  @SuppressWarnings("unchecked")
  T of(Object owner) {
    try {
      return (T) field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  void set(Object owner, T value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
