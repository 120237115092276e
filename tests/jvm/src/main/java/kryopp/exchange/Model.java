package kryopp.exchange;

import com.esotericsoftware.kryo.NotNull;
import com.esotericsoftware.kryo.kryo5.serializers.CollectionSerializer;
import com.esotericsoftware.kryo.kryo5.serializers.DefaultSerializers;
import com.esotericsoftware.kryo.kryo5.serializers.MapSerializer;
import com.esotericsoftware.kryo.kryo5.serializers.TaggedFieldSerializer;
import com.esotericsoftware.kryo.kryo5.serializers.VersionFieldSerializer;
import com.esotericsoftware.kryo.serializers.CollectionSerializer.BindCollection;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.LongSerializer;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.StringSerializer;
import com.esotericsoftware.kryo.serializers.MapSerializer.BindMap;
import com.esotericsoftware.kryo.serializers.TaggedFieldSerializer.Tag;
import com.esotericsoftware.kryo.serializers.VersionFieldSerializer.Since;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import scala.Option;
import scala.Tuple2;
import scala.Tuple3;
import scala.collection.immutable.Vector;
import scala.collection.mutable.ListBuffer;
import scala.util.Either;

/** The classes that are exchanged. The tests in tests/exchange describe each of them in C++. */
final class Model {
  private Model() {}

  static class Primitives {
    boolean flag;
    byte tiny;
    short small;
    char unit;
    int medium;
    long large;
    float single;
    double wide;
  }

  static class Boxes {
    Boolean flag;
    Byte tiny;
    Short small;
    Character unit;
    Integer medium;
    Long large;
    Float single;
    Double wide;
    Integer neverNull;
    Object open;
  }

  enum Color {
    RED,
    GREEN,
    BLUE
  }

  enum Operation {
    ADD {},
    KEEP,
    NEGATE {}
  }

  static class Signals {
    Color color;
    Color colorOrNull;
    Operation operation;
    Operation operationOrNull;
    Color[] colors;
    Operation[] operations;
    Object open;
  }

  static class Moments {
    Instant exact;
    Instant orNull;
    Instant millis;
    Object open;
  }

  static class PrimitiveArrays {
    boolean[] flags;
    byte[] bytes;
    short[] shorts;
    char[] units;
    int[] ints;
    long[] longs;
    float[] floats;
    double[] doubles;
  }

  static class ObjectArrays {
    String[] strings;
    Integer[] boxes;
    Point[] points;
    Click[] clicks;
    Object[] mixed;
  }

  static class NestedArrays {
    int[][] ints;
    Point[][] points;
    Click[][] clicks;
  }

  static class Click {
    long userId;
    int itemId;
    long ts;
    String page;
  }

  static final class Point {
    int x;
    int y;
  }

  static class Nested {
    Point point;
    Point pointOrNull;
    Click click;
    Click clickOrNull;
    String text;
    String textOrNull;
    transient int skipped;
  }

  abstract static class Shape {
    int layer;
  }

  static class Circle extends Shape {
    double radius;
  }

  static final class Square extends Shape {
    Point corner;
  }

  static class Drawing {
    Shape main;
    Shape[] others;
    Object label;
  }

  static class Account {
    int id;
    String owner;
  }

  static class Savings extends Account {
    long id;
    double balance;
  }

  static class Sharing {
    String text;
    String otherText;
    Point point;
    Point otherPoint;
    List<Click> clicks;
  }

  static class Branch {
    String name;
    Branch parent;
    List<Branch> children;
  }

  static final class Link {
    int number;
    Link next;
  }

  static class Packet {
    boolean flag;
    byte tiny;
    short small;
    char unit;
    int fixed;
    int signed;
    long varLong;
    float single;
    double wide;
    String text;
    Click any;
    Point orNull;
    Point sure;
  }

  static class JavaCollections {
    List<String> arrayList;
    List<Integer> linkedList;
    Set<Long> linkedSet;
    Set<String> treeSet;
  }

  static class JavaMaps {
    Map<String, Point> linked;
    Map<Integer, List<String>> tree;
  }

  static class ScalaFields {
    Option<String> some;
    Option<Option<Integer>> nested;
    scala.collection.immutable.List<Option<Integer>> options;
    scala.collection.immutable.List<scala.collection.immutable.List<String>> lists;
    Tuple2<String, Point> pair;
    Tuple3<Integer, String, Double> triple;
  }

  static class Mixed {
    int medium;
    long large;
    String text;
    long[] longs;
    List<Color> colors;
    List<Mixed> children;
  }

  static class JdkValues {
    Optional<String> present;
    Optional<Point> absent;
    Optional<Point> absentAgain;
    Optional<Integer> orNull;
    UUID id;
    BigInteger integer;
    BigDecimal decimal;
    Date date;
    java.sql.Date sqlDate;
    Timestamp timestamp;
    Duration duration;
    LocalDate day;
    LocalTime time;
    LocalDateTime dayAndTime;
    List<StringBuilder> builders;
    Deque<String> deque;
    Map<String, Long> concurrent;
  }

  static class MoreJdkValues {
    ZonedDateTime zoned;
    OffsetDateTime offsetDateTime;
    OffsetTime offsetTime;
    YearMonth yearMonth;
    Period period;
    List<ZoneId> zones;
    List<Locale> locales;
    EnumSet<DayOfWeek> days;
    AtomicBoolean flag;
    AtomicLong count;
    AtomicReference<String> note;
  }

  static class ScalaValues {
    Either<String, String> either;
    scala.math.BigDecimal decimal;
    scala.Enumeration.Value mode;
    scala.Enumeration.Value otherMode;
    Timestamp timestamp;
    Vector<Object> vector;
    ListBuffer<Object> buffer;
    scala.collection.mutable.Set<Object> set;
    scala.collection.immutable.Queue<Object> queue;
    scala.collection.Seq<Object> doubles;
    scala.collection.Seq<Object> points;
    scala.collection.Seq<Object> morePoints;
    org.apache.spark.ml.linalg.Vector features;
  }

  /** Its padding moves all the rest over the end of a chunk. */
  static class Parcel {
    String aPadding;
    JdkValues values;
    double[] doubles;
    short[] shorts;
    long[] longs;
    Point point;
  }

  static class Envelope {
    Parcel parcel;
  }

  // Each annotation is there twice: for Kryo 4, and for the relocated Kryo 5.

  static class Member {
    @Tag(300)
    @TaggedFieldSerializer.Tag(300)
    long id;

    @Tag(1)
    @TaggedFieldSerializer.Tag(1)
    @Since(2)
    @VersionFieldSerializer.Since(2)
    String name;

    @Tag(7)
    @TaggedFieldSerializer.Tag(7)
    Point home;

    @Tag(2)
    @TaggedFieldSerializer.Tag(2)
    @Deprecated
    int retired;

    @Since(1)
    @VersionFieldSerializer.Since(1)
    int untagged;
  }

  static class Guest extends Member {
    @Tag(value = 5, annexed = true)
    long visits;
  }

  static class Bound {
    @NotNull @com.esotericsoftware.kryo.kryo5.serializers.FieldSerializer.NotNull Point origin;

    @BindCollection(
        elementClass = String.class,
        elementSerializer = StringSerializer.class,
        elementsCanBeNull = false)
    @CollectionSerializer.BindCollection(
        elementClass = String.class,
        elementSerializer = DefaultSerializers.StringSerializer.class,
        elementsCanBeNull = false)
    List<String> names;

    @BindCollection(elementClass = Long.class, elementSerializer = LongSerializer.class)
    @CollectionSerializer.BindCollection(
        elementClass = Long.class,
        elementSerializer = DefaultSerializers.LongSerializer.class)
    List<Object> counts;

    @BindCollection(elementsCanBeNull = false)
    @CollectionSerializer.BindCollection(elementsCanBeNull = false)
    List<Click> clicks;

    @BindMap(
        keyClass = Long.class,
        keySerializer = LongSerializer.class,
        keysCanBeNull = false,
        valueClass = String.class,
        valueSerializer = StringSerializer.class)
    @MapSerializer.BindMap(
        keyClass = Long.class,
        keySerializer = DefaultSerializers.LongSerializer.class,
        keysCanBeNull = false,
        valueClass = String.class,
        valueSerializer = DefaultSerializers.StringSerializer.class)
    Map<Object, Object> labels;

    @BindMap(valuesCanBeNull = false)
    @MapSerializer.BindMap(valuesCanBeNull = false)
    Map<String, Integer> scores;
  }
}
