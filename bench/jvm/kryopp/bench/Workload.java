package kryopp.bench;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** The records of one stream, and how to sum one of them. */
record Workload<T>(Class<T> type, List<T> records, ToLongFunction<T> checksum) {
  /** In the order of registration, which decides the class ids. The C++ side must match it. */
  static final List<Class<?>> CLASSES =
      List.of(
          Click.class,
          UserAction.class,
          UserSession.class,
          Event.class,
          Doubles.class,
          Ints.class,
          Text.class,
          Node.class,
          ArrayList.class,
          HashMap.class,
          Instant.class,
          Order.class,
          Order.Customer.class,
          Order.Item.class,
          Order.Status.class,
          LinkedHashMap.class);

  static Workload<?> named(String name) {
    Records make = new Records();
    return switch (name) {
      case "orders" -> of(Order.class, 300_000, make::order, Checksums::order);
      case "click" -> of(Click.class, 10_000, make::click, Checksums::click);
      case "action" -> of(UserAction.class, 10_000, make::action, Checksums::action);
      case "session" -> of(UserSession.class, 1000, make::session, Checksums::session);
      case "doubles" -> of(Doubles.class, 256, i -> make.doubles(), Checksums::doubles);
      case "ints" -> of(Ints.class, 256, i -> make.ints(), Checksums::ints);
      case "text-ascii" -> of(Text.class, 1000, i -> make.asciiText(), Checksums::text);
      case "text-cjk" -> of(Text.class, 1000, i -> make.cjkText(), Checksums::text);
      case "graph" -> of(Node.class, 32, i -> make.graph(), Checksums::graph);
      default -> throw new IllegalArgumentException("unknown workload: " + name);
    };
  }

  private static <T> Workload<T> of(
      Class<T> type, int count, IntFunction<T> make, ToLongFunction<T> checksum) {
    return new Workload<>(type, IntStream.rangeClosed(1, count).mapToObj(make).toList(), checksum);
  }

  boolean hasCycles() {
    return type == Node.class;
  }

  long checksumOf(Object record) {
    return checksum.applyAsLong(type.cast(record));
  }

  long expectedChecksum() {
    return records.stream().mapToLong(checksum).sum();
  }
}
