package kryopp.shuffle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kryopp.spark.codec.Decoder;
import kryopp.spark.codec.Encoder;
import kryopp.spark.codec.KryoSource;
import kryopp.spark.codec.ScannedPair;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.serializer.SerializationStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.reflect.ClassTag$;

/** The serializer by itself, beside Spark's. */
@Tag("quick")
final class SerializerTest {
  private static final Streams USUAL = streams();

  private static Streams streams(String... settings) {
    return new Streams(Application.conf(settings));
  }

  private static Streams withRegistrator(Class<?> registrator) {
    return streams("spark.kryo.registrator=" + registrator.getName());
  }

  private static List<Object> records(Values kind, int count) {
    SplittableRandom random = new SplittableRandom(kind.ordinal());
    return Stream.generate(() -> kind.make(random)).limit(count).toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void agreesWithSpark(boolean isUnsafe) {
    Streams streams = streams("spark.kryo.unsafe=" + isUnsafe);
    for (Values kind : Values.values()) {
      streams.assertAgreeOn(records(kind, 400), kind.name());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLAT", "NUMBERS", "TEXT", "CONTAINERS", "SCALA"})
  void compilesTheUsualClasses(Values kind) {
    KryoSource source = new KryoSource(USUAL.ours(), UUID.randomUUID());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Encoder encoder = new Encoder(source, bytes);
    records(kind, 300).forEach(encoder::write);
    encoder.drain();
    assertEquals(0, encoder.recordsByKryo());
    Decoder decoder = new Decoder(source, new ByteArrayInputStream(bytes.toByteArray()));
    for (int left = 100; left > 0; left--) {
      decoder.read();
      assertTrue(decoder.scan(new ScannedPair()));
    }
    assertTrue(decoder.isAtEnd());
    assertEquals(0, decoder.recordsByKryo());
  }

  @Test
  void largeRecordsAmongSmallOnes() {
    List<Object> many = new ArrayList<>(records(Values.FLAT, 3000));
    many.addAll(many.subList(0, 500).stream().toList());
    List<Object> tooLarge = new ArrayList<>(List.of(new long[1 << 20], new byte[9 << 20], "end"));
    byte[] bytes = USUAL.assertAgreeOn(List.of(1, many, "a", tooLarge, many, 2), "large records");
    assertTrue(bytes.length > 17 << 20);
  }

  @Test
  void aRecordThatIsCutOffIsAnError() {
    byte[] bytes = Streams.write(USUAL.ours(), List.of(new Model.Flat(1, "a name")));
    for (int length = 1; length < bytes.length; length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThrows(KryoException.class, () -> Streams.read(USUAL.ours(), cut));
    }
  }

  /** A changed byte may claim any length, so this keeps to classes that claim no memory. */
  @Test
  void damagedBytesReadAsInSparkOrFail() {
    SplittableRandom random = new SplittableRandom(1);
    Model.Flat flat = new Model.Flat(1, "näme");
    flat.alias = flat.name;
    byte[] sound = Streams.write(USUAL.ours(), List.of(flat, "text", 3L, flat));
    int read = 0;
    for (int round = 0; round < 1000; round++) {
      byte[] bytes = sound.clone();
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(12);
      List<Object> ours;
      try {
        ours = Streams.read(USUAL.ours(), bytes);
      } catch (RuntimeException refused) {
        continue;
      }
      List<Object> sparks = Streams.read(USUAL.sparks(), bytes);
      assertEquals(sparks.size(), ours.size());
      read++;
    }
    assertTrue(read > 100);
  }

  @Test
  void anUnregisteredClassIsRefusedInKryosWords() {
    Streams strict = streams("spark.kryo.registrationRequired=true");
    List<Object> records = List.of((Object) new Object[] {new Model.Node(1)});
    assertEquals(
        assertThrows(RuntimeException.class, () -> Streams.write(strict.sparks(), records))
            .getMessage(),
        assertThrows(RuntimeException.class, () -> Streams.write(strict.ours(), records))
            .getMessage());
    strict.assertAgreeOn(records(Values.FLAT, 10), "after a failure");
  }

  /** Counts the Kryos that are made. */
  public static final class Counting implements KryoRegistrator {
    private static final AtomicInteger CALLS = new AtomicInteger();

    @Override
    public void registerClasses(Kryo kryo) {
      CALLS.incrementAndGet();
    }
  }

  @Test
  void copiesOfTheSerializerShareOneKryo() {
    Streams streams = withRegistrator(Counting.class);
    for (int task = 0; task < 5; task++) {
      var copy = SerializationUtils.clone(streams.ours());
      assertTrue(copy.supportsRelocationOfSerializedObjects());
      assertEquals(List.of("a"), Streams.read(copy, Streams.write(copy, List.of("a"))));
    }
    assertEquals(1, Counting.CALLS.get());
  }

  /** Lets records refer to earlier ones. */
  public static final class NoReset implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.setAutoReset(false);
    }
  }

  @Test
  void aKryoWithoutAutoResetStaysSparks() {
    Streams streams = withRegistrator(NoReset.class);
    streams.assertAgreeOn(Collections.nCopies(3, new Model.Flat(1, "a")), "one object thrice");
    assertFalse(streams.ours().supportsRelocationOfSerializedObjects());
  }

  /** Registers a class, and uses the serializer again, in the middle of a record. */
  private static final class Meddler implements KryoSerializable {
    @Override
    public void write(Kryo kryo, Output output) {
      kryo.register(Model.Caseless.class);
      output.writeInt(Streams.write(USUAL.ours(), records(Values.CUSTOM, 3)).length);
    }

    @Override
    public void read(Kryo kryo, Input input) {
      input.readInt();
    }
  }

  @Test
  void whatASerializerDoesToItsKryoDoesNotReachOtherStreams() {
    ByteArrayOutputStream beside = new ByteArrayOutputStream();
    SerializationStream open = USUAL.ours().newInstance().serializeStream(beside);
    String shared = "shared";
    Object[] record = {shared, new Meddler(), shared};
    byte[] bytes = Streams.write(USUAL.ours(), List.of((Object) record));
    Object[] copy = (Object[]) Streams.read(USUAL.sparks(), bytes).get(0);
    assertTrue(copy[0] == copy[2]);
    List<Object> keys = List.of(new Model.Caseless("a"));
    open.writeObject(keys.get(0), ClassTag$.MODULE$.Any()).close();
    assertEquals(keys, Streams.read(USUAL.sparks(), beside.toByteArray()));
    USUAL.assertAgreeOn(keys, "a class that was registered meanwhile");
  }

  @Test
  void oneStreamCanMoveBetweenThreads() throws InterruptedException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Encoder encoder = new Encoder(new KryoSource(USUAL.ours(), UUID.randomUUID()), bytes);
    encoder.write(0);
    Thread other = new Thread(() -> encoder.write(1));
    other.start();
    other.join();
    encoder.write(2);
    encoder.drain();
    assertEquals(
        IntStream.range(0, 3).boxed().toList(), Streams.read(USUAL.sparks(), bytes.toByteArray()));
  }
}
