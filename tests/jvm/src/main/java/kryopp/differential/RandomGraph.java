package kryopp.differential;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objenesis.ObjenesisStd;

/** One record: a random graph of a model's objects, true to their generic types. */
final class RandomGraph {
  private static final int MAX_DEPTH = 6;
  private static final ObjenesisStd ALLOCATOR = new ObjenesisStd(false);
  private static final List<Class<?>> CONTAINERS =
      List.of(List.class, Set.class, Map.class, Optional.class, Object[].class, int[].class);

  private final Dice dice;
  private final Model model;
  private final Features features;
  private final Map<Shape, List<Object>> shareable = new HashMap<>();
  private int objectsLeft = 60;

  /** What a graph may hold. {@code outers} are the enclosing objects of inner classes. */
  record Features(boolean cycles, boolean scala, boolean outers, boolean optionals) {}

  RandomGraph(Dice dice, Model model, Features features) {
    this.dice = dice;
    this.model = model;
    this.features = features;
  }

  Object make() {
    return value(dice.oneIn(4) ? Shape.ANY : withArguments(dice.pick(model.classes())), 0);
  }

  private Shape withArguments(Class<?> raw) {
    if (raw.isArray()) {
      return Shape.of(raw);
    }
    return new Shape(
        raw,
        Stream.of(raw.getTypeParameters())
            .map(unused -> dice.oneIn(2) ? Shape.ANY : anyShape())
            .toList());
  }

  private Shape anyShape() {
    return switch (dice.below(features.scala ? 6 : 5)) {
      case 0, 1 -> Shape.of(dice.pick(Leaves.CLASSES));
      case 2, 3 -> withArguments(dice.pick(model.classes()));
      case 4 -> withArguments(dice.pick(CONTAINERS));
      default -> withArguments(dice.pick(ScalaValues.CLASSES));
    };
  }

  private Object value(Shape declared, int depth) {
    if (declared.raw().isPrimitive()) {
      return Leaves.make(declared.raw(), dice);
    }
    if (depth > 0 && dice.oneIn(8)) {
      return null;
    }
    Shape shape = declared.raw() == Object.class ? anyShape() : declared;
    List<Object> earlier = shareable.computeIfAbsent(shape, unused -> new ArrayList<>());
    if (!earlier.isEmpty() && dice.oneIn(4)) {
      return dice.pick(earlier);
    }
    Object made = Leaves.make(shape.raw(), dice);
    if (made == null && depth < MAX_DEPTH && objectsLeft-- > 0) {
      made = composite(shape, depth + 1);
    }
    // Kryo 5 reads a second reference to an Arrays.asList as another list.
    if (made != null && !made.getClass().getName().equals("java.util.Arrays$ArrayList")) {
      earlier.add(made);
    }
    return made;
  }

  private Object composite(Shape shape, int depth) {
    Class<?> raw = shape.raw();
    if (raw.isArray()) {
      Class<?> component = raw.getComponentType();
      int length = component.isPrimitive() ? dice.length() : dice.below(4);
      Object array = Array.newInstance(component, length);
      for (int i = 0; i < length; i++) {
        Array.set(array, i, value(shape.argument(0), depth));
      }
      return array;
    }
    if (raw == Optional.class) {
      return features.optionals ? Optional.ofNullable(value(shape.argument(0), depth)) : null;
    }
    if (Collection.class.isAssignableFrom(raw)) {
      return collection(shape, depth);
    }
    if (Map.class.isAssignableFrom(raw)) {
      return map(shape, depth);
    }
    if (ScalaValues.CLASSES.contains(raw)) {
      return ScalaValues.make(
          raw, dice, index -> value(shape.argument(index), depth), () -> key(shape.argument(0)));
    }
    try {
      return raw.isRecord() ? record(shape, depth) : object(shape, depth);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A leaf or null, since a hash code must neither follow a cycle nor depend on an address. */
  private Object key(Shape shape) {
    Shape leaf = shape.raw() == Object.class ? Shape.of(dice.pick(Leaves.CLASSES)) : shape;
    return Leaves.CLASSES.contains(leaf.raw()) ? value(leaf, 1) : null;
  }

  /** Kryo 5 sizes a table to fit as it reads, so the order of its entries cannot be compared. */
  private boolean mayBeHashed(int size) {
    return size < 2
        || (size < 8 && !model.hasRecords() && !model.hasSerializers() && dice.oneIn(2));
  }

  private Object collection(Shape shape, int depth) {
    boolean isSet = shape.raw() == Set.class;
    List<Object> items = new ArrayList<>();
    for (int left = dice.below(dice.oneIn(30) ? 140 : 5); left > 0; left--) {
      items.add(isSet ? key(shape.argument(0)) : value(shape.argument(0), depth));
    }
    if (isSet) {
      if (items.stream().allMatch(String.class::isInstance) && dice.oneIn(2)) {
        return new TreeSet<>(items);
      }
      return mayBeHashed(items.size()) ? new HashSet<>(items) : new LinkedHashSet<>(items);
    }
    if (shape.raw() == ArrayList.class || dice.oneIn(2)) {
      return items;
    }
    return switch (items.size()) {
      case 0 -> Collections.emptyList();
      case 1 -> Collections.singletonList(items.get(0));
      default -> dice.oneIn(8) ? Arrays.asList(items.toArray()) : new LinkedList<>(items);
    };
  }

  private Object map(Shape shape, int depth) {
    Map<Object, Object> entries = new LinkedHashMap<>();
    for (int left = dice.below(4); left > 0; left--) {
      entries.put(key(shape.argument(0)), value(shape.argument(1), depth));
    }
    if (shape.raw() == LinkedHashMap.class || dice.oneIn(3)) {
      return entries;
    }
    if (entries.keySet().stream().allMatch(String.class::isInstance) && dice.oneIn(2)) {
      return new TreeMap<>(entries);
    }
    Map<Object, Object> hashed = new HashMap<>();
    entries.forEach(hashed::put);
    return mayBeHashed(entries.size()) ? hashed : entries;
  }

  private Object record(Shape shape, int depth) throws ReflectiveOperationException {
    List<Object> parts = new ArrayList<>();
    for (RecordComponent component : shape.raw().getRecordComponents()) {
      parts.add(value(shape.resolve(component.getGenericType()), depth));
    }
    return shape.raw().getConstructors()[0].newInstance(parts.toArray());
  }

  private Object object(Shape declared, int depth) throws ReflectiveOperationException {
    List<Shape> candidates =
        model.classes().stream()
            .filter(declared.raw()::isAssignableFrom)
            .filter(raw -> !Modifier.isAbstract(raw.getModifiers()))
            .map(raw -> new Shape(raw, declared.arguments()))
            .filter(shape -> shape.isSubtypeOf(declared))
            .toList();
    if (candidates.isEmpty()) {
      return null;
    }
    Shape actual = dice.pick(candidates);
    Object object = ALLOCATOR.newInstance(actual.raw());
    if (features.cycles) {
      shareable.get(declared).add(object);
    }
    for (Shape level = actual; level.raw() != Object.class; level = level.parent()) {
      for (Field field : level.raw().getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers())) {
          continue;
        }
        Shape shape = level.resolve(field.getGenericType());
        Object part = field.isSynthetic() && !features.outers ? null : value(shape, depth);
        while (part == null && field.isAnnotationPresent(com.esotericsoftware.kryo.NotNull.class)) {
          part = value(shape, depth);
        }
        field.setAccessible(true);
        field.set(object, part);
      }
    }
    return object;
  }
}
