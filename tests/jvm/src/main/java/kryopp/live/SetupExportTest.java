package kryopp.live;

import static kryopp.testing.MoreAssertions.assertContains;
import static kryopp.testing.MoreAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import com.esotericsoftware.kryo.serializers.CompatibleFieldSerializer;
import com.esotericsoftware.kryo.serializers.DeflateSerializer;
import com.esotericsoftware.kryo.serializers.EnumNameSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import com.esotericsoftware.kryo.serializers.MapSerializer;
import com.esotericsoftware.kryo.serializers.TaggedFieldSerializer;
import com.esotericsoftware.kryo.serializers.VersionFieldSerializer;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import kryopp.live.Model.Account;
import kryopp.live.Model.Click;
import kryopp.live.Model.Money;
import kryopp.live.Model.Place;
import kryopp.spark.live.ExportJob;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.serializer.KryoSerializer;
import org.junit.jupiter.api.Test;
import scala.Some;
import scala.Tuple2;

/** Spark writes under a registrator, and kryopp reads that with the exported setup file alone. */
final class SetupExportTest {
  private static final Object RECORD = new Tuple2<>(new Click(1), new Some<>(Instant.EPOCH));

  private static Consumer<Kryo> calls;

  private final Path setup = Program.FOLDER.resolve("export.json");
  private final Path bytes = Program.FOLDER.resolve("export.bin");
  private final Map<String, String> settings = new HashMap<>();

  /** Makes the calls of the current case. */
  public static final class Registrator implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      calls.accept(kryo);
    }
  }

  /** Changes what Spark has the last word on. */
  public static final class Subclass extends KryoSerializer {
    private static final long serialVersionUID = 1;

    public Subclass(SparkConf conf) {
      super(conf);
    }

    @Override
    public Kryo newKryo() {
      Kryo kryo = super.newKryo();
      kryo.register(Click.class);
      kryo.register(Some.class, new CompatibleFieldSerializer<>(kryo, Some.class));
      return kryo;
    }
  }

  @Test
  void idsAreInTheJobsOrderAndSparksComeAfter() throws Exception {
    with("spark.kryo.classesToRegister", Place.class.getName(), "spark.kryo.unsafe", "false");
    assertReads(
        kryo -> {
          kryo.register(Click.class, 50);
          kryo.register(Tuple2.class);
          kryo.register(Instant.class);
          kryo.register(Model.Device.class, new EnumNameSerializer(kryo, Model.Device.class));
          kryo.register(Click[].class, 100_000);
        },
        "\"page\":\"/p/1\"",
        RECORD,
        new Click[] {new Click(2)},
        new Place());
    // Spark's own classes are left out.
    assertEquals(6, Program.JSON.readTree(setup.toFile()).get("register").size());
  }

  @Test
  void followsSettingsThatARegistratorChanges() throws Exception {
    assertReads(
        kryo -> {
          kryo.setReferences(false);
          kryo.setAutoReset(false);
        },
        "\"page\":\"/p/1\"",
        RECORD,
        RECORD);
  }

  @Test
  void aClassThatWasOnlyAskedAboutMovesSparksIds() throws Exception {
    assertReads(kryo -> kryo.getSerializer(scala.util.Left.class), "\"page\":\"/p/1\"", RECORD);
  }

  @Test
  void followsASubclassOfKryoSerializer() throws Exception {
    with("spark.serializer", Subclass.class.getName());
    assertReads(kryo -> {}, "1970-01-01T00:00:00Z", RECORD);
  }

  @Test
  void followsAFieldSerializersOptions() throws Exception {
    assertReads(
        kryo -> {
          FieldSerializer<Account> fields = new FieldSerializer<>(kryo, Account.class);
          fields.setSerializeTransient(true);
          fields.removeField("note");
          fields.getField("home").setClass(Place.class, new JavaSerializer());
          fields.getField("name").setCanBeNull(false);
          kryo.register(Account.class, fields);
        },
        "\"city\":\"Oslo\"},\"id\":7,\"name\":\"Ada\",\"visits\":3}",
        new Account());
  }

  @Test
  void followsTheEvolvingSerializers() throws Exception {
    assertReads(
        kryo -> {
          kryo.register(Account.class, new TaggedFieldSerializer<>(kryo, Account.class));
          kryo.register(Click.class, new VersionFieldSerializer<>(kryo, Click.class));
          kryo.getFieldSerializerConfig()
              .setCachedFieldNameStrategy(FieldSerializer.CachedFieldNameStrategy.EXTENDED);
          kryo.register(Place.class, new CompatibleFieldSerializer<>(kryo, Place.class));
        },
        "\"id\":7,\"name\":\"Ada\"}",
        new Account(),
        new Click(1),
        new Place());
  }

  @Test
  void keepsSyntheticFieldsAsSparkDoes() throws Exception {
    assertReads(kryo -> kryo.register(Model.Inner.class), "this$0", Model.inner());
  }

  @Test
  void followsBoundElementsAndASubclassThatOnlyCreates() throws Exception {
    assertReads(
        kryo -> {
          MapSerializer map = new MapSerializer();
          map.setKeyClass(String.class, kryo.getSerializer(String.class));
          map.setKeysCanBeNull(false);
          kryo.register(HashMap.class, map);
          Serializer<Place> places =
              new FieldSerializer<>(kryo, Place.class) {
                @Override
                protected Place create(Kryo owner, Input input, Class<Place> type) {
                  return new Place();
                }
              };
          kryo.register(ArrayList.class, new CollectionSerializer(Place.class, places));
        },
        "\"city\":\"Oslo\"}]}",
        new HashMap<>(Map.of("places", new ArrayList<>(List.of(new Place())))));
  }

  @Test
  void defaultsReachOnlyLaterClasses() throws Exception {
    assertReads(
        kryo -> {
          kryo.register(Account.class);
          kryo.addDefaultSerializer(Account.class, TaggedFieldSerializer.class);
          kryo.addDefaultSerializer(Place.class, JavaSerializer.class);
          kryo.setDefaultSerializer(CompatibleFieldSerializer.class);
        },
        "\"note\":\"private\"",
        new Account(),
        new Model.Premium(),
        new Click(1),
        new scala.collection.immutable.Range.Inclusive(1, 5, 1));
  }

  @Test
  void followsOptionsForAllFieldSerializers() throws Exception {
    assertReads(
        kryo -> kryo.getFieldSerializerConfig().setSerializeTransient(true),
        "\"visits\":3",
        new Account());
  }

  @Test
  void namesAHandWrittenSerializer() throws Exception {
    assertReads(
        kryo -> kryo.register(Money.class, new Model.MoneySerializer()),
        "\"cents\":0",
        new Money());
  }

  @Test
  void namesAHandWrittenDefaultSerializer() throws Exception {
    assertReads(
        kryo -> kryo.addDefaultSerializer(Money.class, Model.MoneySerializer.class),
        "\"cents\":0",
        new Money());
  }

  @Test
  void namesAKryoSerializable() throws Exception {
    assertReads(kryo -> kryo.register(Model.Packed.class), "\"size\":0", new Model.Packed());
  }

  @Test
  void marksASerializerOfKryosThatKryoppLacks() throws Exception {
    assertRefuses(
        kryo -> kryo.register(Money.class, new DeflateSerializer(new Model.MoneySerializer())),
        new Money(),
        "DeflateSerializer");
  }

  @Test
  void marksAFieldSerializersSubclassThatWritesMore() throws Exception {
    assertRefuses(
        kryo ->
            kryo.register(
                Money.class,
                new FieldSerializer<Money>(kryo, Money.class) {
                  @Override
                  public void write(Kryo owner, Output output, Money money) {
                    output.writeInt(1);
                    super.write(owner, output, money);
                  }
                }),
        new Money(),
        "SetupExportTest$");
  }

  @Test
  void marksOptimizedGenerics() throws Exception {
    assertRefuses(
        kryo -> {
          FieldSerializer<Money> fields = new FieldSerializer<>(kryo, Money.class);
          fields.setOptimizedGenerics(true);
          kryo.register(Money.class, fields);
        },
        new Money(),
        "FieldSerializer");
  }

  @Test
  void marksAnUnregisteredClassWhoseSerializerWasChanged() throws Exception {
    assertRefuses(
        kryo -> ((FieldSerializer<?>) kryo.getSerializer(Money.class)).removeField("cents"),
        new Money(),
        "FieldSerializer");
  }

  @Test
  void givesNoFileForWhatChangesEveryRecord() {
    calls = kryo -> kryo.setReferenceResolver(new MapReferenceResolver() {});
    assertFails(this::write, "tracks references with kryopp.live.");
    calls = kryo -> kryo.register(String.class, new JavaSerializer());
    assertFails(this::write, "writes java.lang.String with");
  }

  private void with(String... keysAndValues) {
    for (int at = 0; at < keysAndValues.length; at += 2) {
      settings.put(keysAndValues[at], keysAndValues[at + 1]);
    }
  }

  /** Writing the same bytes again shows that every one of them was understood. */
  private void assertReads(Consumer<Kryo> registrator, String json, Object... records)
      throws Exception {
    calls = registrator;
    write(records);
    Program.Outcome dumped = Program.dump(bytes, setup);
    assertEquals(records.length, dumped.json().size());
    assertContains(dumped.out(), json);
    assertFalse(Files.readString(setup).contains("kryopp.live.SetupExportTest$"), "marked unknown");
    Path again = bytes.resolveSibling("again.bin");
    String classes = Program.locationOf(Model.class);
    Program.run("convert", bytes, "-o", again, "--setup", setup, "--classpath", classes).json();
    assertEquals(-1L, Files.mismatch(bytes, again));
  }

  private void assertRefuses(Consumer<Kryo> registrator, Object record, String serializer)
      throws Exception {
    calls = registrator;
    write(new Some<>(1), record);
    assertContains(Files.readString(setup), "\"type\":\"unknown\"");
    Program.Outcome dumped = Program.dump(bytes, setup);
    assertEquals(1, dumped.status());
    assertEquals("1\n", dumped.out());
    assertContains(dumped.err(), record.getClass().getName(), serializer);
  }

  private void write(Object... records) throws Exception {
    with("spark.kryo.registrator", Registrator.class.getName());
    SparkConf conf = new SparkConf();
    settings.forEach(conf::set);
    Map<String, String> given = Map.copyOf(settings);
    settings.clear();
    Files.writeString(setup, new ExportJob().apply(given));
    KryoSerializer serializer =
        given.containsKey("spark.serializer") ? new Subclass(conf) : new KryoSerializer(conf);
    Files.write(bytes, Streams.written(serializer, records));
  }
}
