package kryopp.spark.live;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import scala.Tuple2;

/**
 * Compares records with their copies, field by field. A class's own {@code equals} would not do: it
 * may be missing, or pass over the very field that was lost.
 */
final class Difference {
  /** Their order follows from their history, which no serializer keeps. */
  private static final Pattern UNORDERED =
      Pattern.compile("\\.(Concurrent|Identity|Weak|Open)?Hash(Map|Set|table)|AnyRefMap|LongMap");

  /** Scala picks among these by size. */
  private static final Pattern SIZED =
      Pattern.compile(
          "scala\\.collection\\.immutable\\.(?:Hash)?(Map|Set)(\\$.*(Map|Set)\\d?\\$?)?");

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<Shape>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return new Shape(type);
        }
      };

  /** Most records have fewer objects, and those of a larger one may form a cycle. */
  private static final int UNREMEMBERED_OBJECTS = 32;

  private final Deque<Pair> open = new ArrayDeque<>();
  private Set<Object> seen;
  private int objectsOfRecord;

  private static final class Pair {
    final Object original;
    final Object copy;
    final Pair owner;

    /** Null for an element. */
    final Field field;

    Pair(Object original, Object copy, Pair owner, Field field) {
      this.original = original;
      this.copy = copy;
      this.owner = owner;
      this.field = field;
    }
  }

  /** How the objects of one class are compared. */
  private static final class Shape {
    final boolean isOfJdk;
    final boolean isScalaCollection;
    final boolean isUnordered;

    /** Asking each object for these interfaces would take most of the time. */
    final boolean mayHaveParts;

    final boolean mayHaveMode;

    /** It stands for one shared instance, by {@code readResolve} or as a Scala object. */
    boolean isCanonical;

    /** The JDK's fields are closed, so its {@code equals} must speak for them. */
    boolean hasEqualsOfJdk;

    final List<Field> fields = new ArrayList<>();

    Shape(Class<?> type) {
      isOfJdk = ClassFiles.isOfJdk(type);
      isScalaCollection =
          type.getName().startsWith("scala.collection.")
              && scala.collection.Iterable.class.isAssignableFrom(type);
      mayHaveParts =
          isScalaCollection
              || isAny(type, Object[].class, Map.class, Collection.class, Map.Entry.class)
              || isAny(type, Optional.class, AtomicReference.class);
      mayHaveMode = isAny(type, Properties.class, BlockingQueue.class, LinkedHashMap.class);
      boolean isHashed = false;
      for (Class<?> each = type;
          each != null && each != Object.class;
          each = each.getSuperclass()) {
        isHashed |= UNORDERED.matcher(each.getName()).find();
        if (ClassFiles.isOfJdk(each)) {
          hasEqualsOfJdk |= declares(each, "equals") && !each.getName().equals("java.lang.Record");
        } else if (!isScalaCollection) {
          addMembers(each);
        }
      }
      isUnordered =
          isHashed
              && !LinkedHashMap.class.isAssignableFrom(type)
              && !LinkedHashSet.class.isAssignableFrom(type);
    }

    private void addMembers(Class<?> type) {
      isCanonical |= declares(type, "readResolve");
      for (Field field : type.getDeclaredFields()) {
        isCanonical |= field.getName().equals("MODULE$");
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          fields.add(field);
        }
      }
    }

    private static boolean isAny(Class<?> type, Class<?>... bases) {
      return Arrays.stream(bases).anyMatch(base -> base.isAssignableFrom(type));
    }

    private static boolean declares(Class<?> type, String method) {
      return Arrays.stream(type.getDeclaredMethods()).map(Method::getName).anyMatch(method::equals);
    }
  }

  private Difference() {}

  /** A clause on the first difference, or null. It names classes and fields, and never a value. */
  static String between(List<Object> originals, List<Object> copies) {
    if (originals.size() != copies.size()) {
      return "it reads back " + copies.size() + " of " + originals.size() + " objects";
    }
    Difference walk = new Difference();
    for (int i = 0; i < originals.size(); i++) {
      walk.seen = null;
      walk.objectsOfRecord = 0;
      walk.add(originals.get(i), copies.get(i), null, null);
      while (!walk.open.isEmpty()) {
        Pair pair = walk.open.pop();
        String change = walk.compare(pair);
        if (change != null) {
          return placeOf(pair) + " comes back " + change;
        }
      }
    }
    return null;
  }

  private static String placeOf(Pair pair) {
    if (pair.owner == null) {
      return "a " + (pair.original == null ? "null" : pair.original.getClass().getTypeName());
    }
    if (pair.field != null && !pair.field.getDeclaringClass().getName().startsWith("scala.")) {
      return pair.field.getDeclaringClass().getTypeName() + "." + pair.field.getName();
    }
    Pair outer = pair.owner;
    while (outer.owner != null && outer.field == null) {
      outer = outer.owner;
    }
    return "a part of " + placeOf(outer).replaceFirst("^a part of ", "");
  }

  private void add(Object original, Object copy, Pair owner, Field field) {
    boolean isPlain =
        original instanceof String
            || original instanceof Long
            || original instanceof Integer
            || original instanceof Double;
    if (original != copy && !(isPlain && original.equals(copy))) {
      open.push(new Pair(original, copy, owner, field));
    }
  }

  private String compare(Pair pair) {
    Object original = pair.original;
    Object copy = pair.copy;
    if (original == null || copy == null) {
      return copy == null ? "as null" : "not null";
    }
    Class<?> type = original.getClass();
    if (type != copy.getClass() && !familyOf(type).equals(familyOf(copy.getClass()))) {
      return "as a " + copy.getClass().getTypeName() + ", not a " + type.getTypeName();
    }
    if (type.isArray() && type.getComponentType().isPrimitive()) {
      return Objects.deepEquals(original, copy) ? null : "changed";
    }
    Shape shape = SHAPES.get(type);
    List<Object> parts = shape.mayHaveParts ? partsOf(original, shape) : null;
    if (parts == null && (shape.isOfJdk || original instanceof Enum)) {
      return isSameValue(original, copy, shape) ? null : "changed";
    }
    if (parts == null && (shape.isCanonical || shape.hasEqualsOfJdk) && !original.equals(copy)) {
      return shape.isCanonical ? "as a copy, since Kryo does not call readResolve" : "unequal";
    }
    if (pair.owner != null && !isNew(original)) {
      return null;
    }
    if (shape.mayHaveMode && !Objects.equals(modeOf(original), modeOf(copy))) {
      if (original instanceof Properties) {
        return "without its defaults";
      }
      return original instanceof BlockingQueue
          ? "without the bound of its queue"
          : "without the access order of its LinkedHashMap";
    }
    addFields(pair, shape);
    return parts == null ? null : addParts(pair, parts, partsOf(copy, shape), shape.isUnordered);
  }

  /** What decides how a container of the JDK behaves, apart from its elements and comparator. */
  private static Object modeOf(Object container) {
    if (container instanceof Properties) {
      return ((Properties) container).stringPropertyNames();
    }
    if (container instanceof BlockingQueue) {
      return ((BlockingQueue<?>) container).remainingCapacity();
    }
    try {
      return container instanceof LinkedHashMap
          ? FieldUtils.readField(container, "accessOrder", true)
          : null;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String familyOf(Class<?> type) {
    return SIZED.matcher(type.getName()).replaceFirst("$1");
  }

  private boolean isNew(Object original) {
    if (++objectsOfRecord <= UNREMEMBERED_OBJECTS) {
      return true;
    }
    if (seen == null) {
      seen = Collections.newSetFromMap(new IdentityHashMap<>());
    }
    return seen.add(original);
  }

  private static boolean isSameValue(Object original, Object copy, Shape shape) {
    if (shape.hasEqualsOfJdk) {
      return original.equals(copy);
    }
    // A builder's serialized form has its spare room too.
    if (original instanceof CharSequence) {
      return original.toString().equals(copy.toString());
    }
    return !(original instanceof Serializable)
        || Arrays.equals(
            SerializationUtils.serialize((Serializable) original),
            SerializationUtils.serialize((Serializable) copy));
  }

  private void addFields(Pair pair, Shape shape) {
    try {
      for (Field field : shape.fields) {
        Object value = field.get(pair.original);
        // Kryo runs constructors, which may fill in what Java serialization leaves empty.
        if (value != null || !Modifier.isTransient(field.getModifiers())) {
          add(value, field.get(pair.copy), pair, field);
        }
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private String addParts(Pair pair, List<Object> parts, List<Object> copies, boolean isUnordered) {
    if (parts.size() != copies.size()) {
      return "with " + copies.size() + " of its " + parts.size() + " elements";
    }
    Map<Object, Object> byKey = isUnordered ? new HashMap<>() : null;
    if (isUnordered) {
      copies.forEach(copy -> byKey.put(keyOf(copy, pair.copy), copy));
    }
    for (int i = 0; i < parts.size(); i++) {
      Object copy = copies.get(i);
      Object part = parts.get(i);
      add(
          part,
          isUnordered ? byKey.getOrDefault(keyOf(part, pair.original), copy) : copy,
          pair,
          null);
    }
    return null;
  }

  private static Object keyOf(Object part, Object container) {
    boolean isMap = container instanceof Map || container instanceof scala.collection.Map;
    return isMap ? ((Tuple2<?, ?>) part)._1() : part;
  }

  /** What a container holds, with a map's entries as tuples. Null for any other object. */
  private static List<Object> partsOf(Object object, Shape shape) {
    if (object instanceof Object[]) {
      return Arrays.asList((Object[]) object);
    }
    if (object.getClass() == ArrayList.class) {
      return Collections.unmodifiableList((ArrayList<?>) object);
    }
    List<Object> parts = new ArrayList<>();
    if (shape.isScalaCollection) {
      Scala.iterator(((scala.collection.Iterable<?>) object).iterator())
          .forEachRemaining(parts::add);
    } else if (object instanceof Map) {
      ((Map<?, ?>) object).forEach((key, value) -> parts.add(new Tuple2<>(key, value)));
      if (object instanceof SortedMap) {
        parts.add(((SortedMap<?, ?>) object).comparator());
      }
    } else if (object instanceof Collection) {
      parts.addAll((Collection<?>) object);
      if (object instanceof SortedSet) {
        parts.add(((SortedSet<?>) object).comparator());
      } else if (object instanceof PriorityQueue) {
        parts.add(((PriorityQueue<?>) object).comparator());
      } else if (object instanceof PriorityBlockingQueue) {
        parts.add(((PriorityBlockingQueue<?>) object).comparator());
      }
    } else if (object instanceof Map.Entry && shape.isOfJdk) {
      parts.add(((Map.Entry<?, ?>) object).getKey());
      parts.add(((Map.Entry<?, ?>) object).getValue());
    } else if (object instanceof Optional) {
      parts.add(((Optional<?>) object).orElse(null));
    } else if (object instanceof AtomicReference) {
      parts.add(((AtomicReference<?>) object).get());
    } else {
      return null;
    }
    return parts;
  }
}
