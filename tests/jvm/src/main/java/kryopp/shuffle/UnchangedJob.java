package kryopp.shuffle;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** A job that knows nothing of kryopp, for scripts/test-submit. */
public final class UnchangedJob {
  private UnchangedJob() {}

  private static final class Visit {
    private final int id;

    Visit(int id) {
      this.id = id;
    }
  }

  public static void main(String[] args) {
    try (JavaSparkContext spark = new JavaSparkContext()) {
      List<Integer> ids = IntStream.range(0, 1000).boxed().toList();
      JavaPairRDD<Integer, Visit> sorted =
          spark
              .parallelize(ids, 2)
              .map(Visit::new)
              .groupBy(visit -> visit.id % 7, 2)
              .flatMapValues(Iterable::iterator)
              .sortByKey();
      var shuffle = (ShuffleDependency<?, ?, ?>) sorted.rdd().dependencies().head();
      System.out.println(
          sorted.map(pair -> pair._2().id).reduce(Integer::sum)
              + " by "
              + shuffle.shuffleHandle().getClass().getSimpleName());
    }
  }
}
