package kryopp.differential;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import kryopp.differential.Oracle.Trip;
import kryopp.differential.Program.Disagreement;

/** Records under one source and one target, which share each launch of kryopp. */
final class Batch {
  /** {@code migrated} is what the JVM read under the source, taken through the target. */
  private record Sample(byte[] source, byte[] target, Trip migrated) {}

  private final Settings source;
  private final Settings target;
  private final Oracle sourceJvm;
  private final Oracle targetJvm;
  private final Oracle comparer;
  private final boolean bytesAreSettled;
  private final List<Sample> samples = new ArrayList<>();

  Batch(Settings source, Settings target, ClassLoader loader, boolean hasOuters) {
    this.source = source;
    this.target = target;
    sourceJvm = new Oracle(source, loader);
    targetJvm = new Oracle(target, loader);
    boolean addsReferences = target.references() && !source.references();
    comparer = addsReferences ? new Oracle(target.withReferences(false), loader) : targetJvm;
    // The bytes are not settled where the target writes what the source may have left out.
    boolean addsOuters = hasOuters && target.engine() == Settings.Engine.SPARK;
    bytesAreSettled = !addsReferences && !source.uses("tagged") && !addsOuters;
  }

  /** False if the JVM itself cannot take the record through both settings. */
  boolean add(Object record) {
    Trip written = sourceJvm.roundTrip(record);
    Trip direct = written == null ? null : targetJvm.roundTrip(record);
    Trip migrated = direct == null ? null : targetJvm.roundTrip(written.copy());
    if (migrated == null || comparer.roundTrip(migrated.copy()) == null) {
      return false;
    }
    return samples.add(new Sample(written.bytes(), direct.bytes(), migrated));
  }

  /** Reports the smallest record that fails alone, or else the whole batch. */
  void check(Program kryopp) throws IOException, InterruptedException, Disagreement {
    try {
      check(kryopp, samples);
    } catch (Disagreement ofBatch) {
      List<Sample> bySize = new ArrayList<>(samples);
      bySize.sort(Comparator.comparingInt(sample -> sample.source.length));
      for (Sample sample : bySize) {
        check(kryopp, List.of(sample));
      }
      check(kryopp, samples);
      throw ofBatch;
    }
  }

  private void check(Program kryopp, List<Sample> some)
      throws IOException, InterruptedException, Disagreement {
    byte[] input = joined(some, Sample::source);
    List<String> options = source.options("--");
    if (!Arrays.equals(kryopp.run("convert", input, options), input)) {
      throw kryopp.disagreement("the rewritten bytes differ from", input);
    }
    kryopp.run("dump", input, options);
    options.addAll(target.options("--to-"));
    byte[] converted = kryopp.run("convert", input, options);
    byte[] expected = joined(some, Sample::target);
    if (Arrays.equals(converted, expected)) {
      return;
    }
    if (bytesAreSettled) {
      throw kryopp.disagreement("the converted bytes differ from", expected);
    }
    if (!readsBackEqual(converted, some)) {
      throw kryopp.disagreement(
          "the JVM reads other values than from", joined(some, sample -> sample.migrated.bytes()));
    }
  }

  /** Two graphs are equal if the JVM writes them alike. */
  private boolean readsBackEqual(byte[] converted, List<Sample> some) {
    List<Object> records = targetJvm.readAll(converted);
    if (records == null || records.size() != some.size()) {
      return false;
    }
    for (int i = 0; i < some.size(); i++) {
      Trip ours = comparer.roundTrip(records.get(i));
      Trip theirs = comparer.roundTrip(some.get(i).migrated.copy());
      if (ours == null || !Arrays.equals(ours.bytes(), theirs.bytes())) {
        return false;
      }
    }
    return true;
  }

  private static byte[] joined(List<Sample> some, Function<Sample, byte[]> part) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    some.forEach(sample -> bytes.writeBytes(part.apply(sample)));
    return bytes.toByteArray();
  }
}
