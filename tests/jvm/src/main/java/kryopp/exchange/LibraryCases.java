package kryopp.exchange;

import static kryopp.exchange.ScalaCases.build;
import static kryopp.exchange.Values.array;
import static kryopp.exchange.Values.fill;
import static kryopp.exchange.Values.list;
import static kryopp.exchange.Values.make;
import static kryopp.exchange.Values.point;
import static kryopp.exchange.Values.put;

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
import java.util.ArrayDeque;
import java.util.Date;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kryopp.exchange.Model.Envelope;
import kryopp.exchange.Model.JdkValues;
import kryopp.exchange.Model.MoreJdkValues;
import kryopp.exchange.Model.Parcel;
import kryopp.exchange.Model.Point;
import kryopp.exchange.Model.ScalaValues;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.SparseVector;
import scala.Predef$;
import scala.collection.immutable.Queue$;
import scala.collection.immutable.Vector$;
import scala.collection.mutable.HashSet$;
import scala.collection.mutable.ListBuffer$;
import scala.util.Left;
import scala.util.Right;

/** The library classes of tests/exchange/values_test.cpp. */
final class LibraryCases {
  private static final int[] VECTOR_SIZES = {
    0, 1, 32, 33, 64, 65, 1024, 1025, 1057, 2049, 32769, 0
  };

  private LibraryCases() {}

  static List<Case> all() {
    return Stream.of(
            Case.of("jdk-values", jdkValues(), extremeValues()),
            // Spark gives a Locale to Java serialization, which needs auto-reset.
            Case.of("more-jdk-values", moreJdkValues())
                .onlyIf(setting -> setting.autoReset() || !setting.spark()),
            new Case(
                    "envelopes",
                    IntStream.range(500, 1025).mapToObj(LibraryCases::envelope).toList())
                .onlyIf(
                    setting -> setting.isChunked() && setting.references() && setting.autoReset()),
            Case.of(
                    "scala-values",
                    scalaValues(new Left<>("no"), 40, new DenseVector(new double[] {1, 2.5})),
                    scalaValues(
                        new Right<>("yes"),
                        0,
                        new SparseVector(9, new int[] {3}, new double[] {0.5})))
                .onlyIf(Setting::spark),
            new Case("vectors", IntStream.of(VECTOR_SIZES).mapToObj(LibraryCases::vector).toList())
                .onlyIf(LibraryCases::isSparksDefault),
            Case.of(
                    "array-seqs",
                    arraySeq(new int[] {1, -2}),
                    arraySeq(array(String.class, "a", "bc")))
                .onlyIf(Setting::spark))
        .map(stream -> stream.onlyIf(setting -> setting.classes() != Setting.Classes.REQUIRED))
        .toList();
  }

  private static boolean isSparksDefault(Setting setting) {
    return setting.equals(
        new Setting(Setting.Engine.SPARK, true, true, true, Setting.Classes.UNREGISTERED));
  }

  private static JdkValues jdkValues() {
    return make(
        JdkValues.class,
        Optional.of("here"),
        Optional.empty(),
        Optional.empty(),
        Optional.of(5),
        new UUID(1L << 40, -2),
        BigInteger.valueOf(-129),
        new BigDecimal("19.99"),
        new Date(1727650000123L),
        new java.sql.Date(86400000),
        new Timestamp(-1500),
        Duration.ofMillis(-1500),
        LocalDate.of(2024, 2, 29),
        LocalTime.of(7, 30),
        LocalDateTime.of(1969, 12, 31, 23, 59, 59, 1000),
        list(new StringBuilder("text"), null, new StringBuilder("\u4e2d\u6587")),
        fill(new ArrayDeque<>(), "front", "back"),
        put(new ConcurrentHashMap<>(), "k", 1L));
  }

  private static JdkValues extremeValues() {
    return make(
        JdkValues.class,
        Optional.empty(),
        Optional.of(point(1, 2)),
        Optional.empty(),
        null,
        new UUID(Long.MIN_VALUE, Long.MAX_VALUE),
        BigInteger.ZERO,
        new BigDecimal(BigInteger.valueOf(128), -3),
        new Date(Long.MIN_VALUE),
        new java.sql.Date(0),
        new Timestamp(0),
        Duration.ofNanos(Long.MAX_VALUE),
        LocalDate.of(-32767, 1, 1),
        LocalTime.MAX,
        LocalDateTime.of(32767, 12, 31, 0, 0),
        list(),
        new ArrayDeque<>(),
        new ConcurrentHashMap<>());
  }

  private static MoreJdkValues moreJdkValues() {
    return make(
        MoreJdkValues.class,
        ZonedDateTime.parse("9999-12-31T23:59:59+01:00[Europe/Oslo]"),
        OffsetDateTime.MIN,
        OffsetTime.parse("07:30-03:30"),
        YearMonth.of(-1, 2),
        Period.of(1, -2, 3),
        list(ZoneId.of("Asia/Tokyo"), ZoneId.of("Z"), ZoneId.of("-01:02:03"), ZoneId.of("Z")),
        list(Locale.US, Locale.ROOT, new Locale("de", "CH", "1996"), Locale.US),
        EnumSet.of(DayOfWeek.MONDAY, DayOfWeek.SUNDAY),
        new AtomicBoolean(true),
        new AtomicLong(-5),
        new AtomicReference<>("noted"));
  }

  private static Envelope envelope(int padding) {
    return make(
        Envelope.class,
        make(
            Parcel.class,
            "x".repeat(padding),
            jdkValues(),
            new double[] {1, 2},
            new short[] {3, 4},
            new long[] {1L << 40, 6},
            point(7, 8)));
  }

  private static ScalaValues scalaValues(Object either, int size, Object features) {
    scala.Enumeration modes = scala.math.BigDecimal.RoundingMode$.MODULE$;
    return make(
        ScalaValues.class,
        either,
        new scala.math.BigDecimal(new BigDecimal("-1.5")),
        modes.apply(1),
        modes.apply(size == 0 ? 1 : 4),
        Timestamp.from(Instant.ofEpochSecond(-2, 123456789)),
        vector(size),
        build(ListBuffer$.MODULE$.newBuilder(), list("a", "bc")),
        build(HashSet$.MODULE$.newBuilder(), list(7)),
        build(Queue$.MODULE$.newBuilder(), list(1, 2)),
        wrapped(new double[] {0.5, -1}),
        wrapped(array(Point.class, point(1, 2))),
        wrapped(array(Point.class, point(3, 4), point(5, 6))),
        features);
  }

  private static Object vector(int size) {
    return build(Vector$.MODULE$.newBuilder(), IntStream.range(0, size).boxed().toList());
  }

  private static Object wrapped(Object array) {
    return Predef$.MODULE$.genericWrapArray(array);
  }

  /** Scala 2.12 has no such class, and gets a WrappedArray. */
  private static Object arraySeq(Object array) {
    try {
      return Class.forName("scala.collection.immutable.ArraySeq")
          .getMethod("unsafeWrapArray", Object.class)
          .invoke(null, array);
    } catch (ClassNotFoundException e) {
      return wrapped(array);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
