package kryopp.bench;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Product;

/**
 * Groups {@code Order(id: Long, items: Seq[Item], user: User)} of tests/data/src, whose jar must be
 * on the classpath. Java cannot be compiled against it here, so it calls through handles.
 */
final class CaseClassJob {
  static final List<String> CLASSES =
      List.of("com.example.events.Order", "com.example.events.Item", "com.example.events.User");

  private static final int RECORDS = 1_000_000;
  private static final int PARTITIONS = 16;
  private static final int USERS = 50_000;
  private static final String[] SKUS =
      IntStream.range(0, 1000).mapToObj(number -> "sku-" + number).toArray(String[]::new);

  private CaseClassJob() {}

  private static final class Constructors {
    static final MethodHandle ORDER = of(CLASSES.get(0));
    static final MethodHandle ITEM = of(CLASSES.get(1));
    static final MethodHandle USER = of(CLASSES.get(2));

    private static MethodHandle of(String name) {
      try {
        return MethodHandles.publicLookup()
            .unreflectConstructor(Class.forName(name).getConstructors()[0]);
      } catch (ReflectiveOperationException absent) {
        throw new IllegalStateException(absent);
      }
    }
  }

  static Object groupBy(JavaSparkContext spark) {
    int each = RECORDS / PARTITIONS;
    return SparkJobs.partitions(spark, PARTITIONS)
        .flatMap(
            number ->
                IntStream.range(number * each, (number + 1) * each)
                    .mapToObj(CaseClassJob::order)
                    .iterator())
        .groupBy(order -> (Long) order.productElement(0) % USERS, PARTITIONS)
        .map(
            group -> {
              long sum = 0;
              for (Product order : group._2()) {
                sum += order.hashCode();
              }
              return GroupSummary.mix(sum, group._1());
            })
        .reduce(Long::sum);
  }

  /** With one to five items. */
  private static Product order(int index) {
    try {
      scala.collection.immutable.List<Object> items =
          scala.collection.immutable.List$.MODULE$.empty();
      for (int item = index % 5; item >= 0; item--) {
        int number = (31 * index + item) % SKUS.length;
        items = items.$colon$colon((Object) Constructors.ITEM.invoke(SKUS[number], number / 4.0));
      }
      Object user = Constructors.USER.invoke("user-" + index % USERS, 18 + index % USERS % 60);
      return (Product) Constructors.ORDER.invoke((long) index, items, user);
    } catch (Throwable failure) {
      throw new IllegalStateException(failure);
    }
  }
}
