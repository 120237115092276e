package kryopp.spark.shuffle;

import java.util.List;
import org.apache.spark.TaskContext;
import scala.Product2;
import scala.collection.Iterator;

/** What a reducer does to its records: it groups them or sorts them, by their keys as objects. */
interface Arrangement {
  /** The run that a record of this key joins, or null if it begins one. */
  Run runOf(Object key);

  void begin(Run run);

  /** Puts all runs, which are in the order of their beginning, into the order of the output. */
  void arrange(List<Run> runs);

  /** Drops what it holds. */
  void clear();

  /** Makes the output's value of the run that the cursor has just begun. */
  Object valueOf(HeldRecords cursor);

  /** Has Spark do all of it instead. */
  Iterator<Product2<Object, Object>> bySpark(
      Iterator<Product2<Object, Object>> records, TaskContext context);
}
