package kryopp.exchange;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.serializer.KryoRegistrator;

/** One way to set up Kryo: through Spark, or as a plain {@code new Kryo()}. */
record Setting(
    boolean spark, boolean unsafe, boolean references, boolean autoReset, Classes classes) {

  /** How classes are registered. */
  enum Classes {
    UNREGISTERED,
    LISTED,
    REQUIRED,
    EXPLICIT_IDS,
    LAYOUTS
  }

  /** Every combination. */
  static List<Setting> all() {
    List<Setting> settings = new ArrayList<>();
    for (Classes classes : Classes.values()) {
      for (int bits = 0; bits < 16; bits++) {
        settings.add(
            new Setting(
                (bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0, classes));
      }
    }
    return settings;
  }

  String name() {
    return String.join(
        "-",
        spark ? "spark" : "kryo4",
        unsafe ? "unsafe" : "safe",
        references ? "references" : "copies",
        autoReset ? "reset" : "continuous",
        classes.name().toLowerCase(Locale.ROOT));
  }

  List<Class<?>> classesToRegister() {
    return switch (classes) {
      case LISTED -> modelClasses().toList();
      case REQUIRED -> Stream.concat(modelClasses(), otherClasses()).toList();
      default -> List.of();
    };
  }

  List<KryoRegistrator> registrators() {
    List<KryoRegistrator> registrators = new ArrayList<>();
    if (classes == Classes.EXPLICIT_IDS) {
      registrators.add(new Registrators.ExplicitIds());
    }
    if (classes == Classes.LAYOUTS) {
      registrators.add(new Registrators.Layouts());
    }
    if (!autoReset) {
      registrators.add(new Registrators.NoAutoReset());
    }
    return registrators;
  }

  /** As Spark settings, which is also how C++ learns of a plain Kryo's. */
  Map<String, String> properties() {
    return new TreeMap<>(
        Map.of(
            "exchange.system", spark ? "spark" : "kryo4",
            "spark.kryo.unsafe", String.valueOf(unsafe),
            "spark.kryo.referenceTracking", String.valueOf(references),
            "spark.kryo.registrationRequired", String.valueOf(classes == Classes.REQUIRED),
            "spark.kryo.classesToRegister", names(classesToRegister().stream()),
            "spark.kryo.registrator", names(registrators().stream().map(Object::getClass))));
  }

  private static String names(Stream<? extends Class<?>> types) {
    return types.map(Class::getName).collect(Collectors.joining(","));
  }

  private static Stream<Class<?>> modelClasses() {
    return Stream.of(Model.class.getDeclaredClasses()).sorted(Comparator.comparing(Class::getName));
  }

  private Stream<Class<?>> otherClasses() {
    Stream<Class<?>> arrays =
        modelClasses()
            .flatMap(type -> Values.fieldsOf(type).stream())
            .<Class<?>>map(field -> field.getType())
            .filter(Class::isArray)
            .distinct();
    Stream<Class<?>> library =
        Stream.of(
            java.time.Instant.class,
            ArrayList.class,
            java.util.LinkedList.class,
            java.util.HashSet.class,
            java.util.LinkedHashSet.class,
            java.util.TreeSet.class,
            java.util.HashMap.class,
            java.util.LinkedHashMap.class,
            TreeMap.class,
            Arrays.asList().getClass(),
            Collections.emptyList().getClass(),
            Collections.emptyMap().getClass(),
            Collections.singletonList(1).getClass(),
            Collections.singletonMap(1, 1).getClass());
    return Stream.of(
            arrays, library, spark ? ScalaCases.unregisteredClasses() : Stream.<Class<?>>empty())
        .flatMap(types -> types);
  }
}
