package kryopp.bench;

import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.graphx.Edge;
import org.apache.spark.graphx.Graph;
import org.apache.spark.graphx.lib.PageRank;
import org.apache.spark.mllib.recommendation.ALS;
import org.apache.spark.mllib.recommendation.MatrixFactorizationModel;
import org.apache.spark.mllib.recommendation.Rating;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** Jobs of Spark's libraries, which the two settings must not slow down. */
final class LibraryJobs {
  private static final int PARTITIONS = 4;

  private LibraryJobs() {}

  private static JavaRDD<Integer> numbers(JavaSparkContext spark, int count) {
    int each = count / PARTITIONS;
    return SparkJobs.partitions(spark, PARTITIONS)
        .flatMap(number -> IntStream.range(number * each, (number + 1) * each).iterator());
  }

  private static int scatter(int number, int bound) {
    return Math.floorMod(GroupSummary.mix(1, number), bound);
  }

  /** Sums of doubles may differ in their last bits. */
  private static String rounded(JavaRDD<Double> numbers) {
    return String.format("%.5e", numbers.reduce(Double::sum));
  }

  static Object pageRank(JavaSparkContext spark) {
    int vertices = 50_000;
    ClassTag<Object> ints = ClassTag$.MODULE$.Int();
    StorageLevel memory = StorageLevel.MEMORY_ONLY();
    JavaRDD<Edge<Object>> edges =
        numbers(spark, 400_000)
            .map(number -> new Edge<Object>(number % vertices, scatter(number, vertices), 1));
    Graph<Object, Object> graph = Graph.fromEdges(edges.rdd(), 1, memory, memory, ints, ints);
    return rounded(
        PageRank.run(graph, 5, 0.15, ints, ints)
            .vertices()
            .toJavaRDD()
            .map(rank -> (Double) rank._2() * ((Long) rank._1() % 97)));
  }

  static Object als(JavaSparkContext spark) {
    JavaRDD<Rating> ratings =
        numbers(spark, 400_000)
            .map(number -> new Rating(number % 10_000, scatter(number, 2000), 1 + number % 7));
    MatrixFactorizationModel model = ALS.train(ratings.rdd(), 10, 3, 0.1, PARTITIONS, 1);
    return rounded(model.userFeatures().toJavaRDD().map(user -> Math.abs(user._2()[0])));
  }

  static Object dataFrameJoin(JavaSparkContext spark) {
    SparkSession session = SparkSession.builder().getOrCreate();
    Dataset<Row> actions = session.range(2_000_000).selectExpr("id % 100000 as user", "id as item");
    Dataset<Row> users = session.range(100_000).selectExpr("id as user", "id * 7 as name");
    return actions
        .join(users.hint("merge"), "user")
        .selectExpr("sum(hash(user, item, name))")
        .first()
        .getLong(0);
  }
}
