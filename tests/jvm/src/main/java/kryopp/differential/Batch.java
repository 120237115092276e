package kryopp.differential;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import kryopp.differential.Oracle.Trip;
import kryopp.differential.Program.Disagreement;
import kryopp.differential.Settings.Engine;

/** Records under one source and one target, which share each launch of kryopp. */
final class Batch {
  /** {@code read} is what the JVM reads under the source; the target then gives the fingerprint. */
  private record Sample(Object record, int size, Object read, byte[] fingerprint) {}

  private final Settings source;
  private final Settings target;
  private final Oracle sourceJvm;
  private final Oracle targetJvm;
  private final Oracle comparer;
  private final Model model;
  private final boolean bytesAreSettled;
  private final List<Sample> samples = new ArrayList<>();

  Batch(Settings source, Settings target, Model model, boolean hasOuters) {
    this.source = source;
    this.target = target;
    this.model = model;
    sourceJvm = new Oracle(source, model.loader());
    targetJvm = new Oracle(target, model.loader());
    Engine comparing = model.hasRecords() ? Engine.KRYO5 : Engine.SPARK;
    boolean keepsSharing = source.references() && target.references();
    comparer =
        new Oracle(new Settings(comparing, false, keepsSharing, List.of(), 0), model.loader());
    bytesAreSettled = settlesTarget(hasOuters);
  }

  /** False where the target writes what the source may have left out. */
  private boolean settlesTarget(boolean hasOuters) {
    if (source.engine().isJava() && target.engine().isJava()) {
      return source.resetEvery() == target.resetEvery();
    }
    return !target.hasJava()
        && !source.uses("java")
        && !source.uses("tagged")
        && (source.references() || !target.references())
        && !(hasOuters && target.engine() == Engine.SPARK);
  }

  /** False if the JVM itself cannot take the record through both settings. */
  boolean add(Object record) {
    Trip written = sourceJvm.roundTrip(record);
    Trip direct = written == null ? null : targetJvm.roundTrip(record);
    Trip migrated = direct == null ? null : targetJvm.roundTrip(written.copy());
    byte[] fingerprint = migrated == null ? null : comparer.fingerprint(migrated.copy());
    return fingerprint != null
        && samples.add(new Sample(record, written.size(), written.copy(), fingerprint));
  }

  /** Reports the smallest record that fails alone, or else the whole batch. */
  void check(Program kryopp) throws IOException, InterruptedException, Disagreement {
    try {
      check(kryopp, samples);
    } catch (Disagreement ofBatch) {
      List<Sample> bySize = new ArrayList<>(samples);
      bySize.sort(Comparator.comparingInt(Sample::size));
      for (Sample sample : bySize) {
        check(kryopp, List.of(sample));
      }
      check(kryopp, samples);
      throw ofBatch;
    }
  }

  private void check(Program kryopp, List<Sample> some)
      throws IOException, InterruptedException, Disagreement {
    byte[] input = sourceJvm.write(each(some, Sample::record));
    List<String> options = source.options("--");
    if (!Arrays.equals(kryopp.run("convert", input, options), input)) {
      throw kryopp.disagreement("the rewritten bytes differ from", input);
    }
    checkExactView(kryopp, input);
    byte[] shown = kryopp.run("dump", input, options);
    if (source.byCode()) {
      checkValues(kryopp, some, input, shown);
    }
    options.addAll(target.options("--to-"));
    options.add("--allow-loss");
    byte[] converted = kryopp.run("convert", input, options);
    for (String warning : kryopp.warnings()) {
      if (!isRealLoss(warning) && !warning.contains("asks for Model$No,")) {
        throw kryopp.disagreement("nothing should be lost, but " + warning);
      }
    }
    byte[] expected = targetJvm.write(each(some, Sample::record));
    if (Arrays.equals(converted, expected)) {
      return;
    }
    if (bytesAreSettled) {
      throw kryopp.disagreement("the converted bytes differ from", expected);
    }
    if (!readsBackEqual(converted, some)) {
      throw kryopp.disagreement(
          "the JVM reads other values than from", targetJvm.write(each(some, Sample::read)));
    }
  }

  private void checkExactView(Program kryopp, byte[] input)
      throws IOException, InterruptedException, Disagreement {
    List<String> options = source.options("--");
    options.add("--exact");
    byte[] exact = kryopp.run("dump", input, options);
    if (!Arrays.equals(kryopp.run("encode", exact, source.options("--")), input)) {
      throw kryopp.disagreement("the bytes of the exact view differ from", input);
    }
  }

  /** What the code has read must show as what the JVM has read does when it goes field by field. */
  private void checkValues(Program kryopp, List<Sample> some, byte[] input, byte[] shown)
      throws IOException, InterruptedException, Disagreement {
    Settings plain = source.byField(model);
    byte[] byField = new Oracle(plain, model.loader()).write(each(some, Sample::read));
    byte[] expected = kryopp.run("dump", byField, plain.options("--"));
    if (!SameValues.inDumps(shown, expected)) {
      kryopp.run("dump", input, source.options("--"));
      throw kryopp.disagreement("the values differ from", expected);
    }
    List<String> options = source.options("--");
    options.add("--json");
    kryopp.run("profile", input, options);
  }

  /** The JVM drops untagged fields, an outer object, and the offset of an hour that comes twice. */
  private boolean isRealLoss(String warning) {
    return warning.endsWith("which the target does not write.")
        && (target.uses("tagged")
            || warning.contains("the field this$0 of")
            || warning.contains("the field totalSeconds of"));
  }

  private boolean readsBackEqual(byte[] converted, List<Sample> some) {
    List<Object> records = targetJvm.readAll(converted);
    if (records == null || records.size() != some.size()) {
      return false;
    }
    for (int i = 0; i < some.size(); i++) {
      if (!Arrays.equals(comparer.fingerprint(records.get(i)), some.get(i).fingerprint)) {
        return false;
      }
    }
    return true;
  }

  private static List<Object> each(List<Sample> some, Function<Sample, Object> part) {
    return some.stream().map(part).toList();
  }
}
