package kryopp.spark.shuffle;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kryopp.spark.internal.Hidden;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.scheduler.MapStatus$;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.shuffle.api.ShuffleExecutorComponents;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.util.collection.ExternalSorter;
import org.objenesis.Objenesis;
import org.objenesis.ObjenesisStd;
import scala.Option;
import scala.math.Ordering;

/** All that the shuffle needs of Spark and that is private, or differs between releases. */
final class SparkInternals {
  private static final Objenesis ALLOCATOR = new ObjenesisStd();
  private static final List<Field> DEPENDENCY_FIELDS = fieldsOf(ShuffleDependency.class);
  private static final Hidden<Object> SERIALIZER = ofDependency("serializer");
  private static final Hidden<Object> AGGREGATOR = ofDependency("aggregator");
  private static final Hidden<Object> KEY_ORDERING = ofDependency("keyOrdering");
  private static final Method COMPONENTS =
      methodOf(SortShuffleManager.class, "shuffleExecutorComponents");

  // Spark 4.1 gave these two a further parameter, for the checksums of a DataFrame's rows.
  private static final Method NEW_STATUS = methodOf(MapStatus$.class, "apply");
  private static final Object[] STATUS_DEFAULTS =
      defaults(MapStatus$.MODULE$, MapStatus$.class, "apply", 3, NEW_STATUS.getParameterCount());
  private static final Constructor<?> NEW_SORTER = ExternalSorter.class.getConstructors()[0];
  private static final Object[] SORTER_DEFAULTS =
      defaults(null, ExternalSorter.class, "$lessinit$greater", 5, NEW_SORTER.getParameterCount());

  private SparkInternals() {}

  private interface Call {
    Object run() throws ReflectiveOperationException;
  }

  static ShuffleExecutorComponents components(SortShuffleManager manager) {
    return (ShuffleExecutorComponents) call(() -> COMPONENTS.invoke(manager));
  }

  static MapStatus newStatus(long[] lengths, long mapId) {
    Object server = SparkEnv.get().blockManager().shuffleServerId();
    Object[] arguments = before(STATUS_DEFAULTS, server, lengths, mapId);
    return (MapStatus) call(() -> NEW_STATUS.invoke(MapStatus$.MODULE$, arguments));
  }

  @SuppressWarnings("unchecked")
  static ExternalSorter<Object, Object, Object> newSorter(
      TaskContext context, Ordering<Object> ordering, Serializer serializer) {
    Object none = Option.empty();
    Object[] arguments =
        before(SORTER_DEFAULTS, context, none, none, Option.apply(ordering), serializer);
    return (ExternalSorter<Object, Object, Object>) call(() -> NEW_SORTER.newInstance(arguments));
  }

  static boolean hasRowChecksums(ShuffleDependency<?, ?, ?> dependency) {
    return DEPENDENCY_FIELDS.stream()
        .filter(field -> field.getName().equals("rowBasedChecksums"))
        .anyMatch(field -> ((Object[]) call(() -> field.get(dependency))).length > 0);
  }

  /**
   * A copy to show to Spark's reader. Only the driver can construct a dependency, and that would
   * register another shuffle.
   */
  @SuppressWarnings("unchecked")
  static <K, V, C> ShuffleDependency<K, V, C> withSerializer(
      ShuffleDependency<K, V, C> dependency, Serializer serializer) {
    ShuffleDependency<K, V, C> copy = ALLOCATOR.newInstance(ShuffleDependency.class);
    for (Field field : DEPENDENCY_FIELDS) {
      call(
          () -> {
            field.set(copy, field.get(dependency));
            return null;
          });
    }
    SERIALIZER.set(copy, serializer);
    return copy;
  }

  /** Has the reader of such a copy give the records as they come. */
  static void removeGroupingAndOrder(ShuffleDependency<?, ?, ?> copy) {
    AGGREGATOR.set(copy, Option.empty());
    KEY_ORDERING.set(copy, Option.empty());
  }

  private static Hidden<Object> ofDependency(String name) {
    return new Hidden<>(ShuffleDependency.class, name);
  }

  private static List<Field> fieldsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>(Arrays.asList(type.getDeclaredFields()));
    fields.removeIf(field -> Modifier.isStatic(field.getModifiers()));
    fields.forEach(field -> field.setAccessible(true));
    return fields;
  }

  private static Method methodOf(Class<?> type, String name) {
    Method[] found =
        Arrays.stream(type.getDeclaredMethods())
            .filter(method -> method.getName().equals(name))
            .toArray(Method[]::new);
    if (found.length != 1) {
      throw new IllegalStateException(type.getName() + " has not exactly one " + name);
    }
    found[0].setAccessible(true);
    return found[0];
  }

  /** Arguments for a Scala method, with the default values of all but the first few. */
  private static Object[] defaults(Object owner, Class<?> type, String name, int given, int all) {
    Object[] arguments = new Object[all];
    for (int i = given; i < all; i++) {
      Method getter = methodOf(type, name + "$default$" + (i + 1));
      arguments[i] = call(() -> getter.invoke(owner));
    }
    return arguments;
  }

  private static Object[] before(Object[] defaults, Object... given) {
    Object[] arguments = defaults.clone();
    System.arraycopy(given, 0, arguments, 0, given.length);
    return arguments;
  }

  private static Object call(Call call) {
    try {
      return call.run();
    } catch (ReflectiveOperationException failure) {
      if (failure instanceof InvocationTargetException) {
        Platform.throwException(failure.getCause());
      }
      throw new IllegalStateException(failure);
    }
  }
}
