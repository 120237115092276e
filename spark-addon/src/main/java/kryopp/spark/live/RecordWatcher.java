package kryopp.spark.live;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * Sees each record that one Kryo writes or reads.
 *
 * <p>Spark always writes a record's class first, and Kryo then uses whatever serializer the class
 * resolver has answered with. So this resolver answers with a {@link RootSerializer} for the root
 * of a record, and with the truth for all else. No registration changes, and it does not matter
 * which are made before or after.
 */
@SuppressWarnings("rawtypes")
public final class RecordWatcher extends ReplacementResolver {
  final Monitor monitor = Monitor.get();

  boolean inRecord;

  /** The offset of the current record in its stream. */
  long start;

  private RootSerializer key;
  private RootSerializer value;
  private Map<Registration, RootSerializer> roots;

  private RecordWatcher() {}

  /** Starts to watch a Kryo, unless that has been done. */
  public static void watch(Kryo kryo) {
    new RecordWatcher().replaceIn(kryo);
  }

  @Override
  public Registration writeClass(Output output, Class type) {
    if (inRecord || kryo.getDepth() != 1) {
      return super.writeClass(output, type);
    }
    start = output.total();
    return rootFor(super.writeClass(output, type)).begin(Figures.WRITTEN);
  }

  @Override
  public Registration readClass(Input input) {
    if (inRecord || kryo.getDepth() != 1) {
      return super.readClass(input);
    }
    start = input.total();
    return rootFor(super.readClass(input)).begin(Figures.READ);
  }

  // A stream seldom has more classes at its root than those of a key and a value.
  private RootSerializer rootFor(Registration registration) {
    if (key != null && key.real == registration) {
      return key;
    }
    if (value != null && value.real == registration) {
      return value;
    }
    if (roots == null) {
      roots = new IdentityHashMap<>(4);
    }
    key = value;
    value = roots.computeIfAbsent(registration, each -> new RootSerializer(this, each));
    return value;
  }
}
