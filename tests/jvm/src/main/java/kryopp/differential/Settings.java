package kryopp.differential;

import java.util.ArrayList;
import java.util.List;

/**
 * How a writer is set up, and the options that tell kryopp so. With {@code byCode}, the model's
 * class {@code Setup} makes the calls.
 */
record Settings(
    Engine engine,
    boolean unsafe,
    boolean references,
    List<Entry> entries,
    int resetEvery,
    boolean byCode) {
  Settings(Engine engine, boolean unsafe, boolean references, List<Entry> entries, int resetEvery) {
    this(engine, unsafe, references, entries, resetEvery, false);
  }

  enum Engine {
    KRYO4,
    KRYO5,
    SPARK,
    SPARK_JAVA,
    JAVA;

    boolean isJava() {
      return this == SPARK_JAVA || this == JAVA;
    }
  }

  private static final int NEVER = -1;

  /** A call of {@code register}. An id of 0 and an empty serializer leave the choice to Kryo. */
  record Entry(Class<?> type, int id, String serializer) {
    String option() {
      return type.getName()
          + (id == 0 ? "" : "=" + id)
          + (serializer.isEmpty() ? "" : "@" + serializer);
    }
  }

  static Settings random(Dice dice, Engine engine, Model model) {
    if (engine.isJava()) {
      int resetEvery = engine == Engine.JAVA ? NEVER : dice.pick(List.of(100, 100, 7, NEVER));
      return new Settings(engine, false, true, List.of(), resetEvery);
    }
    List<String> serializers = new ArrayList<>(List.of(""));
    if (!dice.oneIn(3)) {
      serializers.addAll(List.of("field", "compatible", "version"));
      serializers.add(engine == Engine.KRYO5 ? "compatible-chunked" : "compatible");
      if (dice.oneIn(2)) {
        serializers.add("tagged");
      }
      if (dice.oneIn(4)) {
        serializers.add("java");
      }
    }
    List<Entry> entries = new ArrayList<>();
    int quarters = dice.below(5);
    for (Class<?> type : model.classes()) {
      if (dice.below(4) < quarters) {
        int id = dice.oneIn(3) ? 300 + entries.size() * 1500 + dice.below(1500) : 0;
        boolean hasFields = !type.isEnum() && !type.isRecord();
        String serializer = hasFields ? dice.pick(serializers) : "";
        if (serializer.startsWith("compatible") && hidesField(type)) {
          serializer = "";
        }
        entries.add(dice.below(entries.size() + 1), new Entry(type, id, serializer));
      }
    }
    return new Settings(engine, dice.oneIn(2), dice.oneIn(2), entries, NEVER);
  }

  static Settings ofCode(Dice dice, Engine engine) {
    return new Settings(engine, dice.oneIn(2), dice.oneIn(2), List.of(), NEVER, true);
  }

  /** The same, but every class of the model goes field by field. */
  Settings byField(Model model) {
    List<Entry> all =
        model.classes().stream()
            .map(type -> new Entry(type, 0, type.isEnum() ? "" : "field"))
            .toList();
    return new Settings(engine, unsafe, references, all, NEVER);
  }

  /** Lets the model's own code set up a plain Kryo. */
  void configure(Object kryo, ClassLoader loader) {
    try {
      if (byCode) {
        var method = loader.loadClass("Setup").getMethod("configure", kryo.getClass());
        method.setAccessible(true);
        method.invoke(null, kryo);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The compatible serializer knows a field by its name alone, so it misreads such a class. */
  private static boolean hidesField(Class<?> type) {
    List<String> names = new ArrayList<>();
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      List.of(level.getDeclaredFields()).forEach(field -> names.add(field.getName()));
    }
    names.removeIf("serialVersionUID"::equals);
    return names.stream().distinct().count() < names.size();
  }

  /** Whether any object may go through Java serialization. */
  boolean hasJava() {
    return engine.isJava() || uses("java");
  }

  boolean uses(String serializer) {
    return entries.stream().anyMatch(entry -> entry.serializer.equals(serializer));
  }

  /** {@code prefix} is "--" for the source and "--to-" for the target. */
  List<String> options(String prefix) {
    List<String> options = new ArrayList<>();
    String spark = prefix + "spark=" + org.apache.spark.package$.MODULE$.SPARK_VERSION();
    if (engine == Engine.JAVA && prefix.equals("--")) {
      return options;
    }
    if (engine.isJava()) {
      options.add(spark);
      options.add(prefix + "conf=spark.serializer=org.apache.spark.serializer.JavaSerializer");
      options.add(prefix + "conf=spark.serializer.objectStreamReset=" + resetEvery);
    } else if (engine == Engine.SPARK) {
      options.add(spark);
      options.add(prefix + "conf=spark.kryo.unsafe=" + unsafe);
      options.add(prefix + "conf=spark.kryo.referenceTracking=" + references);
    } else {
      options.add(prefix + "kryo=" + (engine == Engine.KRYO4 ? 4 : 5));
      options.add(prefix + "unsafe=" + unsafe);
      options.add(prefix + "references=" + references);
    }
    if (byCode) {
      options.add(
          prefix
              + (engine == Engine.SPARK
                  ? "conf=spark.kryo.registrator=Setup$Registrator"
                  : "configured-by=Setup.configure"));
    }
    entries.forEach(entry -> options.add(prefix + "register=" + entry.option()));
    return options;
  }
}
