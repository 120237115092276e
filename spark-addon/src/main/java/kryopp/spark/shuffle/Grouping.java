package kryopp.spark.shuffle;

import java.util.List;
import org.apache.spark.Aggregator;
import org.apache.spark.TaskContext;
import org.apache.spark.util.collection.AppendOnlyMap;
import scala.Function2;
import scala.Product2;
import scala.Tuple2;
import scala.collection.Iterator;

/** {@code groupByKey}. The table is Spark's, so the groups and their order are the same. */
final class Grouping implements Arrangement {
  /** That of Spark's own grouping. The order depends on it. */
  private static final int FIRST_CAPACITY = 64;

  private final Aggregator<Object, Object, Object> aggregator;
  private AppendOnlyMap<Object, Run> groups = new AppendOnlyMap<>(FIRST_CAPACITY);

  Grouping(Aggregator<Object, Object, Object> aggregator) {
    this.aggregator = aggregator;
  }

  @Override
  public Run runOf(Object key) {
    return groups.apply(key);
  }

  @Override
  public void begin(Run run) {
    groups.update(run.key, run);
  }

  @Override
  public void arrange(List<Run> runs) {
    runs.clear();
    for (Iterator<Tuple2<Object, Run>> all = groups.iterator(); all.hasNext(); ) {
      runs.add(all.next()._2());
    }
  }

  @Override
  public void clear() {
    groups = null;
  }

  @Override
  public Object valueOf(HeldRecords cursor) {
    Function2<Object, Object, Object> merge = aggregator.mergeValue();
    Object group = aggregator.createCombiner().apply(cursor.nextValue());
    while (cursor.hasValue()) {
      group = merge.apply(group, cursor.nextValue());
    }
    return group;
  }

  @Override
  @SuppressWarnings("unchecked")
  public Iterator<Product2<Object, Object>> bySpark(
      Iterator<Product2<Object, Object>> records, TaskContext context) {
    Iterator<?> combined = aggregator.combineValuesByKey(records, context);
    return (Iterator<Product2<Object, Object>>) combined;
  }
}
