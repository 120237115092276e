package kryopp.run.jobs;

import static org.apache.spark.sql.functions.col;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import kryopp.run.jobs.Records.Line;
import kryopp.run.jobs.Records.Order;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.graphx.Edge;
import org.apache.spark.graphx.Graph;
import org.apache.spark.graphx.Graph$;
import org.apache.spark.graphx.PartitionStrategy;
import org.apache.spark.graphx.lib.ConnectedComponents;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** Jobs that know nothing of kryopp: {@code Jobs NAME RECORDS}. Each prints its result. */
public final class Jobs {
  private static final int TASKS = 12;

  private final JavaSparkContext spark;
  private final int records;

  private Jobs(JavaSparkContext spark, int records) {
    this.spark = spark;
    this.records = records;
  }

  /** The job {@code endless} leaves it to Spark's shutdown hook to stop. */
  public static void main(String[] arguments) throws InterruptedException {
    String name = arguments[0];
    SparkConf conf = new SparkConf().setAppName("<i>" + name + "</i>");
    if (name.equals("registered")) {
      conf.registerKryoClasses(new Class<?>[] {Order.class});
      conf.set("spark.plugins", Extras.class.getName());
    } else if (name.equals("registrator")) {
      conf.set("spark.kryo.registrator", Records.Registrator.class.getName());
    }
    JavaSparkContext spark = new JavaSparkContext(conf);
    System.out.println("result: " + new Jobs(spark, Integer.parseInt(arguments[1])).run(name));
    if (name.equals("endless")) {
      Thread.sleep(Long.MAX_VALUE);
    }
    spark.stop();
  }

  private Object run(String name) {
    return switch (name) {
      case "java" -> cachedAndBroadcast();
      case "registered" -> sumOf(byUser(Order::new).groupByKey(7)) + " " + hasOwnPlugin();
      case "registrator" -> sumOf(byUser(Records.Payment::new).groupByKey(7));
      case "transient" -> sumOf(byUser(Records.Tagged::new).groupByKey(7));
      case "collect" ->
          sumOf(byUser(Order::new).groupByKey(7))
              + " "
              + numbers().map(Records.Tagged::new).take(1);
      case "endless" -> sumOf(byUser(Order::new).groupByKey(2));
      case "graphx" -> components();
      case "dataframe" -> rows();
      case "overflow" -> withLargeZero();
      default -> throw new IllegalArgumentException(name);
    };
  }

  private JavaRDD<Long> numbers() {
    long each = records / TASKS;
    return spark
        .parallelize(IntStream.range(0, TASKS).boxed().toList(), TASKS)
        .flatMap(task -> LongStream.range(task * each, (task + 1) * each).iterator());
  }

  /** The user 7 has a third of the records. */
  private <T> JavaPairRDD<Long, T> byUser(Function<Long, T> record) {
    return numbers().mapToPair(id -> new Tuple2<>(id % 3 == 0 ? 7 : id % 5003, record.call(id)));
  }

  /** It does not depend on the order within a group. */
  private static <T> long sumOf(JavaPairRDD<Long, Iterable<T>> groups) {
    return groups
        .flatMapValues(Iterable::iterator)
        .map(pair -> (long) pair.toString().hashCode())
        .fold(0L, Long::sum);
  }

  private boolean hasOwnPlugin() {
    return spark.parallelize(List.of(1), 1).map(each -> Extras.IS_IN_EXECUTOR.get()).first();
  }

  /** Its shuffles take the bypass writer, the sort writer, and under Kryo the serialized one. */
  private String cachedAndBroadcast() {
    HashMap<Long, Order> table = new HashMap<>();
    LongStream.range(0, 20_000).forEach(id -> table.put(id, new Order(-id)));
    Broadcast<HashMap<Long, Order>> known = spark.broadcast(table);
    JavaPairRDD<Long, Order> orders = byUser(Order::new).persist(StorageLevel.MEMORY_ONLY_SER());
    long grouped = sumOf(orders.groupByKey(8));
    long counted =
        orders
            .flatMapValues(order -> order.lines.iterator())
            .mapToPair(pair -> new Tuple2<>(pair._2().item, pair._2()))
            .reduceByKey((one, other) -> dearer(one, other), 4)
            .map(pair -> (long) (pair + " " + known.value().get((long) pair._1())).hashCode())
            .fold(0L, Long::sum);
    long spread = orders.partitionBy(new HashPartitioner(11)).count();
    return grouped + " " + counted + " " + spread;
  }

  private static Line dearer(Line one, Line other) {
    return one.cents * 10 + one.count > other.cents * 10 + other.count ? one : other;
  }

  private long components() {
    ClassTag<Object> numbers = ClassTag$.MODULE$.apply(Integer.TYPE);
    long vertices = records / 4;
    JavaRDD<Edge<Object>> edges =
        numbers().map(id -> new Edge<>(id % vertices, id * id % 1_000_003 % vertices, 1));
    StorageLevel level = StorageLevel.MEMORY_ONLY();
    Graph<Object, Object> graph =
        Graph$.MODULE$
            .fromEdges(edges.coalesce(3).rdd(), (Object) 0, level, level, numbers, numbers)
            .partitionBy(PartitionStrategy.EdgePartition2D$.MODULE$);
    return ConnectedComponents.run(graph, 2, numbers, numbers)
        .vertices()
        .toJavaRDD()
        .map(vertex -> (long) vertex.toString().hashCode())
        .fold(0L, Long::sum);
  }

  private Object rows() {
    SparkSession session = SparkSession.builder().getOrCreate();
    return session.range(0, records, 1, 2).repartition(3, col("id").mod(100)).count();
  }

  private long withLargeZero() {
    ArrayList<byte[]> zero = new ArrayList<>(List.of(new byte[3 << 20]));
    return spark
        .parallelize(List.of(1L, 2L, 3L), 2)
        .mapToPair(id -> new Tuple2<>(id % 2, id))
        .aggregateByKey(zero, (sum, each) -> sum, (one, other) -> one)
        .count();
  }
}
