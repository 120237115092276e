package kryopp.shuffle;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import scala.Option;
import scala.Tuple2;
import scala.Tuple3;
import scala.collection.immutable.List$;

/** The kinds of value of the random jobs. */
enum Values {
  FLAT,
  NUMBERS,
  TEXT,
  CYCLES,
  CONTAINERS,
  SCALA,
  CUSTOM,

  /** Mostly compiled, so that a reducer meets the first that is not when it holds many. */
  RARELY_CUSTOM,
  MIXED;

  private static final List<Values> PLAIN = List.of(FLAT, NUMBERS, TEXT, CYCLES, CONTAINERS, SCALA);

  Object make(SplittableRandom random) {
    if (random.nextInt(20) == 0) {
      return null;
    }
    return switch (this) {
      case FLAT -> flat(random);
      case NUMBERS -> number(random);
      case TEXT -> text(random);
      case CYCLES -> ring(random);
      case CONTAINERS -> container(random);
      case SCALA -> scalaValue(random);
      case CUSTOM -> custom(random);
      case RARELY_CUSTOM -> random.nextInt(200) == 0 ? custom(random) : flat(random);
      case MIXED -> PLAIN.get(random.nextInt(PLAIN.size())).make(random);
    };
  }

  private static Model.Flat flat(SplittableRandom random) {
    Model.Flat flat = new Model.Flat(random.nextLong() >> random.nextInt(64), text(random));
    flat.count = random.nextInt() >> random.nextInt(32);
    flat.score = random.nextDouble();
    flat.alias = random.nextBoolean() ? flat.name : null;
    return flat;
  }

  private static Object number(SplittableRandom random) {
    long bits = random.nextLong() >> random.nextInt(64);
    List<Object> numbers =
        List.of(
            bits,
            (int) bits,
            (short) bits,
            (byte) bits,
            (char) bits,
            bits < 0,
            (float) bits,
            (double) bits,
            BigDecimal.valueOf(bits, 2),
            Instant.ofEpochMilli(bits >> 8),
            new UUID(bits, ~bits),
            new java.sql.Timestamp(bits >> 16),
            Model.Colour.values()[(int) bits & 1]);
    return numbers.get(random.nextInt(numbers.size()));
  }

  private static String text(SplittableRandom random) {
    int length = random.nextInt(random.nextInt(300) == 0 ? 20_000 : 70);
    int bound = random.nextInt(4) == 0 ? 1 << random.nextInt(8, 17) : 128;
    StringBuilder text = new StringBuilder();
    random.ints(length, 0, bound).forEach(each -> text.append((char) each));
    return text.toString();
  }

  /** Some have more objects than are searched one by one, or are deeper than is compiled. */
  private static Model.Node ring(SplittableRandom random) {
    Model.Node first = new Model.Node(0);
    Model.Node last = first;
    Object shared = new int[] {random.nextInt()};
    for (int left = random.nextInt(random.nextInt(200) == 0 ? 230 : 5); left > 0; left--) {
      last.payload = random.nextBoolean() ? shared : first;
      last.next = new Model.Node(left);
      last = last.next;
    }
    last.next = first;
    return first;
  }

  private static Object container(SplittableRandom random) {
    Object shared = flat(random);
    List<Object> list = new ArrayList<>(Arrays.asList(shared, number(random), null, shared));
    Map<Object, Object> map = new LinkedHashMap<>();
    map.put(text(random), list);
    map.put(null, random.longs(random.nextInt(9)).toArray());
    list.add(list);
    Object[] array = {
      map, new String[] {text(random), null}, new Model.Flat[] {(Model.Flat) shared}
    };
    return List.of(list, map, array).get(random.nextInt(3));
  }

  private static Object scalaValue(SplittableRandom random) {
    scala.collection.immutable.List<Object> list = List$.MODULE$.empty();
    Object shared = flat(random);
    for (int left = random.nextInt(4); left > 0; left--) {
      list = list.$colon$colon(random.nextBoolean() ? shared : Option.apply(NUMBERS.make(random)));
    }
    return switch (random.nextInt(4)) {
      case 0 -> new Tuple2<>(list, shared);
      case 1 -> new Tuple3<>(list.toVector(), new scala.util.Left<>(shared), list);
      case 2 -> new scala.collection.immutable.Map.Map2<>("a", list, 1L, shared);
      default -> list;
    };
  }

  private static Object custom(SplittableRandom random) {
    Model.SelfWritten own = new Model.SelfWritten();
    own.text = text(random);
    Object shared = flat(random);
    return switch (random.nextInt(3)) {
      case 0 -> own;
      case 1 -> new TreeMap<>(Map.of(own.text, shared));
      default -> new Object[] {shared, new Model.Money(random.nextLong(), shared), own};
    };
  }
}
