package kryopp.tables;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Library classes as rows of text, so that a reader needs only the application's own jar. */
final class ClassTable {
  private static final int KEPT_MODIFIERS =
      Modifier.PUBLIC | Modifier.FINAL | Modifier.INTERFACE | Modifier.ABSTRACT;
  private static final int SYNTHETIC = 0x1000;
  private static final int ENUM = 0x4000;

  private final Map<String, Class<?>> classes = new TreeMap<>();

  /** Adds a class with its supertypes, and with the types of its fields if asked. */
  void add(Class<?> type, boolean withFieldTypes) {
    if (type == null || type.isPrimitive()) {
      return;
    }
    if (type.isArray()) {
      add(type.getComponentType(), withFieldTypes);
      return;
    }
    if (classes.put(type.getName(), type) != null && !withFieldTypes) {
      return;
    }
    add(type.getSuperclass(), withFieldTypes);
    for (Class<?> implemented : type.getInterfaces()) {
      add(implemented, false);
    }
    if (withFieldTypes) {
      for (Field field : fieldsOf(type)) {
        add(field.getType(), false);
      }
    }
  }

  /** Sorted by name, which the reader's binary search relies on. */
  List<String> rows(Predicate<String> wanted) {
    return classes.values().stream()
        .filter(type -> wanted.test(type.getName()))
        .map(ClassTable::row)
        .collect(Collectors.toList());
  }

  /**
   * Its rows that are not among these, after it has been given all their classes that exist here.
   */
  List<String> differences(Set<String> known, Predicate<String> wanted) {
    known.forEach(row -> add(loaded(row.split("\t")[0]), false));
    return rows(wanted).stream().filter(row -> !known.contains(row)).collect(Collectors.toList());
  }

  /** Null if this JVM does not have it. */
  static Class<?> loaded(String name) {
    try {
      return Class.forName(name, false, ClassTable.class.getClassLoader());
    } catch (ClassNotFoundException absent) {
      return null;
    }
  }

  private static String row(Class<?> type) {
    List<String> cells = new ArrayList<>();
    cells.add(type.getName());
    cells.add(Integer.toHexString(type.getModifiers() & (KEPT_MODIFIERS | ENUM)));
    cells.add(type.getSuperclass() == null ? "" : type.getSuperclass().getName());
    cells.add(
        Arrays.stream(type.getInterfaces()).map(Class::getName).collect(Collectors.joining(" ")));
    cells.add(fieldsOf(type).stream().map(ClassTable::cell).collect(Collectors.joining(" ")));
    cells.add(SerialCell.of(type));
    if (type.isEnum()) {
      cells.add(
          Arrays.stream(type.getEnumConstants())
              .map(constant -> cell((Enum<?>) constant))
              .collect(Collectors.joining(" ")));
    }
    return String.join("\t", cells).trim();
  }

  /** The fields that can reach the wire, and the one that marks a Scala object. */
  private static List<Field> fieldsOf(Class<?> type) {
    return Arrays.stream(type.getDeclaredFields())
        .filter(
            field ->
                (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                    || field.getName().equals("MODULE$"))
        .collect(Collectors.toList());
  }

  private static String cell(Field field) {
    int flags = field.getModifiers() & (Modifier.STATIC | SYNTHETIC);
    String cell = field.getName() + ":" + field.getType().getName();
    return flags == 0 ? cell : cell + ":" + Integer.toHexString(flags);
  }

  private static String cell(Enum<?> constant) {
    boolean hasBody = constant.getClass() != constant.getDeclaringClass();
    return hasBody ? constant.name() + ":" + constant.getClass().getName() : constant.name();
  }
}
