package kryopp.shuffle;

import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import scala.Tuple2;

/** The kinds of key of the random jobs. */
enum Keys {
  LONGS,
  INTS,
  STRINGS_AND_NULL,
  CASELESS,
  TUPLES,
  CUSTOM,

  /** 1, 1L and 1.0, -0.0 and NaN. Spark itself groups these otherwise once it has spilled. */
  SLIPPERY;

  Object make(SplittableRandom random, int distinct) {
    int number = random.nextInt(distinct);
    return switch (this) {
      case LONGS -> (number - distinct / 2) * 0x1_0000_0001L;
      case INTS -> number - distinct / 2;
      case STRINGS_AND_NULL -> number == 0 ? null : "ключ ".repeat(number % 3) + number;
      case CASELESS -> new Model.Caseless((random.nextBoolean() ? "Key" : "kEY") + number);
      case TUPLES -> new Tuple2<>(number % 5, "k" + number / 5);
      case CUSTOM -> new Model.Money(number, null);
      case SLIPPERY ->
          List.<Object>of(number, (long) number, (double) number, -0.0, 0.0, Double.NaN)
              .get(random.nextInt(6));
    };
  }

  /** Neither the order of the bytes nor, but for numbers, the natural one. It has ties. */
  static int compare(Object left, Object right) {
    return Comparator.comparingInt((Object key) -> -String.valueOf(key).length())
        .thenComparingInt(key -> String.valueOf(key).hashCode() / 2)
        .compare(left, right);
  }
}
