package kryopp.tables;

import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.util.Arrays;

/** What Java serialization needs of a class; docs/architecture.md has the format. */
final class SerialCell {
  private SerialCell() {}

  static String of(Class<?> type) {
    ObjectStreamClass descriptor = ObjectStreamClass.lookup(type);
    if (descriptor == null) {
      return "";
    }
    boolean persistent =
        Arrays.stream(type.getDeclaredFields())
            .anyMatch(field -> field.getName().equals("serialPersistentFields"));
    String flags =
        (declares(type, "writeObject", ObjectOutputStream.class) ? "w" : "")
            + (declares(type, "writeReplace") ? "r" : "")
            + (persistent ? "p" : "");
    StringBuilder cell = new StringBuilder(Long.toHexString(descriptor.getSerialVersionUID()));
    cell.append(flags.isEmpty() ? "" : ":" + flags);
    if (persistent) {
      for (ObjectStreamField field : descriptor.getFields()) {
        cell.append(' ').append(field.getName()).append(':').append(field.getType().getName());
      }
    }
    return cell.toString();
  }

  private static boolean declares(Class<?> type, String name, Class<?>... parameters) {
    return Arrays.stream(type.getDeclaredMethods())
        .anyMatch(
            method ->
                method.getName().equals(name)
                    && Arrays.equals(method.getParameterTypes(), parameters));
  }
}
