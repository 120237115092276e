package kryopp.libraries;

import com.esotericsoftware.kryo.Kryo;
import com.google.protobuf.Message;
import com.google.protobuf.StringValue;
import de.javakaffee.kryoserializers.ArraysAsListSerializer;
import de.javakaffee.kryoserializers.BitSetSerializer;
import de.javakaffee.kryoserializers.CollectionsEmptyListSerializer;
import de.javakaffee.kryoserializers.CollectionsEmptyMapSerializer;
import de.javakaffee.kryoserializers.CollectionsEmptySetSerializer;
import de.javakaffee.kryoserializers.CollectionsSingletonListSerializer;
import de.javakaffee.kryoserializers.CollectionsSingletonMapSerializer;
import de.javakaffee.kryoserializers.CollectionsSingletonSetSerializer;
import de.javakaffee.kryoserializers.CompatibleFieldSerializerReflectionFactorySupport;
import de.javakaffee.kryoserializers.CopyForIterateCollectionSerializer;
import de.javakaffee.kryoserializers.CopyForIterateMapSerializer;
import de.javakaffee.kryoserializers.DateSerializer;
import de.javakaffee.kryoserializers.EnumMapSerializer;
import de.javakaffee.kryoserializers.EnumSetSerializer;
import de.javakaffee.kryoserializers.FieldAnnotationAwareSerializer;
import de.javakaffee.kryoserializers.GregorianCalendarSerializer;
import de.javakaffee.kryoserializers.JdkProxySerializer;
import de.javakaffee.kryoserializers.RegexSerializer;
import de.javakaffee.kryoserializers.SubListSerializers;
import de.javakaffee.kryoserializers.SynchronizedCollectionsSerializer;
import de.javakaffee.kryoserializers.URISerializer;
import de.javakaffee.kryoserializers.UUIDSerializer;
import de.javakaffee.kryoserializers.UnicodeBlockSerializer;
import de.javakaffee.kryoserializers.UnmodifiableCollectionsSerializer;
import de.javakaffee.kryoserializers.cglib.CGLibProxySerializer;
import de.javakaffee.kryoserializers.dexx.ListSerializer;
import de.javakaffee.kryoserializers.dexx.MapSerializer;
import de.javakaffee.kryoserializers.dexx.SetSerializer;
import de.javakaffee.kryoserializers.guava.ArrayListMultimapSerializer;
import de.javakaffee.kryoserializers.guava.ArrayTableSerializer;
import de.javakaffee.kryoserializers.guava.HashBasedTableSerializer;
import de.javakaffee.kryoserializers.guava.HashMultimapSerializer;
import de.javakaffee.kryoserializers.guava.ImmutableListSerializer;
import de.javakaffee.kryoserializers.guava.ImmutableMapSerializer;
import de.javakaffee.kryoserializers.guava.ImmutableMultimapSerializer;
import de.javakaffee.kryoserializers.guava.ImmutableSetSerializer;
import de.javakaffee.kryoserializers.guava.ImmutableSortedMapSerializer;
import de.javakaffee.kryoserializers.guava.ImmutableSortedSetSerializer;
import de.javakaffee.kryoserializers.guava.ImmutableTableSerializer;
import de.javakaffee.kryoserializers.guava.LinkedHashMultimapSerializer;
import de.javakaffee.kryoserializers.guava.LinkedListMultimapSerializer;
import de.javakaffee.kryoserializers.guava.ReverseListSerializer;
import de.javakaffee.kryoserializers.guava.TreeBasedTableSerializer;
import de.javakaffee.kryoserializers.guava.TreeMultimapSerializer;
import de.javakaffee.kryoserializers.guava.UnmodifiableNavigableSetSerializer;
import de.javakaffee.kryoserializers.jodatime.JodaDateTimeSerializer;
import de.javakaffee.kryoserializers.jodatime.JodaIntervalSerializer;
import de.javakaffee.kryoserializers.jodatime.JodaLocalDateSerializer;
import de.javakaffee.kryoserializers.jodatime.JodaLocalDateTimeSerializer;
import de.javakaffee.kryoserializers.jodatime.JodaLocalTimeSerializer;
import de.javakaffee.kryoserializers.protobuf.ProtobufSerializer;
import de.javakaffee.kryoserializers.wicket.MiniMapSerializer;
import java.lang.reflect.InvocationHandler;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import net.sf.cglib.proxy.Factory;
import org.apache.wicket.util.collections.MiniMap;
import org.joda.time.DateTime;
import org.joda.time.Interval;
import org.joda.time.LocalDate;
import org.joda.time.LocalDateTime;
import org.joda.time.LocalTime;

/** Each method sets a Kryo up with one serializer of a library, for {@code --configured-by}. */
final class Setups {
  private Setups() {}

  static void arraysAsList(Kryo kryo) {
    kryo.register(Arrays.asList("").getClass(), new ArraysAsListSerializer());
  }

  static void bitSet(Kryo kryo) {
    kryo.register(BitSet.class, new BitSetSerializer());
  }

  static void emptyList(Kryo kryo) {
    kryo.register(Collections.emptyList().getClass(), new CollectionsEmptyListSerializer());
  }

  static void emptyMap(Kryo kryo) {
    kryo.register(Collections.emptyMap().getClass(), new CollectionsEmptyMapSerializer());
  }

  static void emptySet(Kryo kryo) {
    kryo.register(Collections.emptySet().getClass(), new CollectionsEmptySetSerializer());
  }

  static void singletonList(Kryo kryo) {
    kryo.register(
        Collections.singletonList("").getClass(), new CollectionsSingletonListSerializer());
  }

  static void singletonMap(Kryo kryo) {
    kryo.register(
        Collections.singletonMap("", "").getClass(), new CollectionsSingletonMapSerializer());
  }

  static void singletonSet(Kryo kryo) {
    kryo.register(Collections.singleton("").getClass(), new CollectionsSingletonSetSerializer());
  }

  static void reflectionFactory(Kryo kryo) {
    kryo.register(
        Samples.Pair.class,
        new CompatibleFieldSerializerReflectionFactorySupport(kryo, Samples.Pair.class));
  }

  static void copyForIterateCollection(Kryo kryo) {
    kryo.register(ArrayList.class, new CopyForIterateCollectionSerializer());
  }

  static void copyForIterateMap(Kryo kryo) {
    kryo.register(HashMap.class, new CopyForIterateMapSerializer());
  }

  static void date(Kryo kryo) {
    kryo.register(Date.class, new DateSerializer(Date.class));
  }

  static void enumMap(Kryo kryo) {
    kryo.register(EnumMap.class, new EnumMapSerializer());
  }

  static void enumSet(Kryo kryo) {
    kryo.register(EnumSet.class, new EnumSetSerializer());
  }

  static void fieldAnnotationAware(Kryo kryo) {
    kryo.addDefaultSerializer(
        Samples.Pair.class,
        new FieldAnnotationAwareSerializer.Factory(List.of(Deprecated.class), true));
  }

  static void gregorianCalendar(Kryo kryo) {
    kryo.register(GregorianCalendar.class, new GregorianCalendarSerializer());
  }

  static void jdkProxy(Kryo kryo) {
    kryo.register(InvocationHandler.class, new JdkProxySerializer());
  }

  static void regex(Kryo kryo) {
    kryo.register(Pattern.class, new RegexSerializer());
  }

  static void subList(Kryo kryo) {
    SubListSerializers.addDefaultSerializers(kryo);
  }

  static void synchronizedCollections(Kryo kryo) {
    SynchronizedCollectionsSerializer.registerSerializers(kryo);
  }

  static void uri(Kryo kryo) {
    kryo.register(URI.class, new URISerializer());
  }

  static void uuid(Kryo kryo) {
    kryo.register(UUID.class, new UUIDSerializer());
  }

  static void unicodeBlock(Kryo kryo) {
    kryo.register(Character.UnicodeBlock.class, new UnicodeBlockSerializer());
  }

  static void unmodifiableCollections(Kryo kryo) {
    UnmodifiableCollectionsSerializer.registerSerializers(kryo);
  }

  static void cglibProxy(Kryo kryo) {
    kryo.addDefaultSerializer(Factory.class, CGLibProxySerializer.class);
  }

  static void dexxList(Kryo kryo) {
    ListSerializer.registerSerializers(kryo);
  }

  static void dexxMap(Kryo kryo) {
    MapSerializer.registerSerializers(kryo);
  }

  static void dexxSet(Kryo kryo) {
    SetSerializer.registerSerializers(kryo);
  }

  static void arrayListMultimap(Kryo kryo) {
    ArrayListMultimapSerializer.registerSerializers(kryo);
  }

  static void arrayTable(Kryo kryo) {
    ArrayTableSerializer.registerSerializers(kryo);
  }

  static void hashBasedTable(Kryo kryo) {
    HashBasedTableSerializer.registerSerializers(kryo);
  }

  static void hashMultimap(Kryo kryo) {
    HashMultimapSerializer.registerSerializers(kryo);
  }

  static void immutableList(Kryo kryo) {
    ImmutableListSerializer.registerSerializers(kryo);
  }

  static void immutableMap(Kryo kryo) {
    ImmutableMapSerializer.registerSerializers(kryo);
  }

  static void immutableMultimap(Kryo kryo) {
    ImmutableMultimapSerializer.registerSerializers(kryo);
  }

  static void immutableSet(Kryo kryo) {
    ImmutableSetSerializer.registerSerializers(kryo);
  }

  static void immutableSortedMap(Kryo kryo) {
    ImmutableSortedMapSerializer.registerSerializers(kryo);
  }

  static void immutableSortedSet(Kryo kryo) {
    ImmutableSortedSetSerializer.registerSerializers(kryo);
  }

  static void immutableTable(Kryo kryo) {
    ImmutableTableSerializer.registerSerializers(kryo);
  }

  static void linkedHashMultimap(Kryo kryo) {
    LinkedHashMultimapSerializer.registerSerializers(kryo);
  }

  static void linkedListMultimap(Kryo kryo) {
    LinkedListMultimapSerializer.registerSerializers(kryo);
  }

  static void reverseList(Kryo kryo) {
    ReverseListSerializer.registerSerializers(kryo);
  }

  static void treeBasedTable(Kryo kryo) {
    TreeBasedTableSerializer.registerSerializers(kryo);
  }

  static void treeMultimap(Kryo kryo) {
    TreeMultimapSerializer.registerSerializers(kryo);
  }

  static void unmodifiableNavigableSet(Kryo kryo) {
    UnmodifiableNavigableSetSerializer.registerSerializers(kryo);
  }

  static void jodaDateTime(Kryo kryo) {
    kryo.register(DateTime.class, new JodaDateTimeSerializer());
  }

  static void jodaInterval(Kryo kryo) {
    kryo.register(Interval.class, new JodaIntervalSerializer());
  }

  static void jodaLocalDate(Kryo kryo) {
    kryo.register(LocalDate.class, new JodaLocalDateSerializer());
  }

  static void jodaLocalDateTime(Kryo kryo) {
    kryo.register(LocalDateTime.class, new JodaLocalDateTimeSerializer());
  }

  static void jodaLocalTime(Kryo kryo) {
    kryo.register(LocalTime.class, new JodaLocalTimeSerializer());
  }

  static void protobuf(Kryo kryo) {
    kryo.register(StringValue.class, new ProtobufSerializer<StringValue>());
  }

  static void wicketMiniMap(Kryo kryo) {
    kryo.register(MiniMap.class, new MiniMapSerializer());
  }

  static void chillProtobuf(Kryo kryo) {
    kryo.addDefaultSerializer(Message.class, com.twitter.chill.protobuf.ProtobufSerializer.class);
  }
}
