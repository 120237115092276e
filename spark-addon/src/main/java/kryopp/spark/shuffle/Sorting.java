package kryopp.spark.shuffle;

import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.serializer.Serializer;
import scala.Product2;
import scala.collection.Iterator;
import scala.math.Ordering;

/** {@code sortByKey}. Equal keys stay in the order of their arrival, as in Spark's sorter. */
final class Sorting implements Arrangement {
  private final Ordering<Object> ordering;
  private final Serializer forSpills;

  Sorting(Ordering<Object> ordering, Serializer forSpills) {
    this.ordering = ordering;
    this.forSpills = forSpills;
  }

  @Override
  public Run runOf(Object key) {
    return null;
  }

  @Override
  public void begin(Run run) {}

  @Override
  public void arrange(List<Run> runs) {
    if (!NumberSort.trySort(runs, ordering)) {
      runs.sort((left, right) -> ordering.compare(left.key, right.key));
    }
  }

  @Override
  public void clear() {}

  @Override
  public Object valueOf(HeldRecords cursor) {
    return cursor.nextValue();
  }

  @Override
  public Iterator<Product2<Object, Object>> bySpark(
      Iterator<Product2<Object, Object>> records, TaskContext context) {
    return SparkInternals.newSorter(context, ordering, forSpills)
        .insertAllAndUpdateMetrics(records);
  }
}
