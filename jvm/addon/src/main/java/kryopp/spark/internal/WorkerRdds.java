package kryopp.spark.internal;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kryopp.spark.internal.Call.Kind;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import scala.Tuple2;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;
import scala.runtime.AbstractFunction1;

/** Builds the RDDs of one step, on the driver. */
public final class WorkerRdds {
  private static final int MOST_PARTITIONS = 1 << 20;
  private static final int MANY_FILES = 32;
  private static final int MOST_FILES = 200;

  private final List<String> command;
  private final Map<String, Broadcast<?>> broadcasts;
  private final RDD<?> records;
  private final String operation;

  public WorkerRdds(
      List<String> command,
      Map<String, Broadcast<?>> broadcasts,
      RDD<?> records,
      String operation) {
    this.command = command;
    this.broadcasts = broadcasts;
    this.records = records;
    this.operation = Objects.requireNonNull(operation, "the operation is null");
  }

  public <U> JavaRDD<U> map(Class<?> resultClass) {
    Call call = call(Kind.MAP);
    return step(
        records.toJavaRDD(),
        resultClass,
        (partition, input) -> WorkerTask.map(call, partition, input, resultClass));
  }

  public <U> JavaRDD<U> groupByKey(Class<?> resultClass, int partitions) {
    return throughShuffle(call(Kind.GROUP), resultClass, partitions);
  }

  public <T> JavaRDD<T> reduceByKey(int partitions) {
    return throughShuffle(call(Kind.REDUCE), records.elementClassTag().runtimeClass(), partitions);
  }

  private Call call(Kind kind) {
    return new Call(command, broadcasts, operation, kind, records.context().getConf());
  }

  private <U> JavaRDD<U> throughShuffle(Call call, Class<?> resultClass, int partitions) {
    if (partitions < 1 || partitions > MOST_PARTITIONS) {
      throw new IllegalArgumentException(
          "a worker shuffles into 1 to " + MOST_PARTITIONS + " partitions, not " + partitions);
    }
    JavaRDD<Tuple2<Integer, byte[]>> batches =
        step(
            records.toJavaRDD(),
            Tuple2.class,
            (partition, input) -> WorkerTask.partition(call, partition, input, partitions));
    return step(
        shuffle(batches.rdd(), partitions).toJavaRDD(),
        resultClass,
        (partition, input) -> WorkerTask.group(call, partition, input, resultClass));
  }

  // Up to 200 partitions, each map task would write a file for every one and then join the files.
  // Where those are many, empty partitions are added for the time of the shuffle.
  private static RDD<Tuple2<Integer, byte[]>> shuffle(
      RDD<Tuple2<Integer, byte[]>> batches, int partitions) {
    int padded = partitions < MANY_FILES ? partitions : Math.max(partitions, MOST_FILES + 1);
    ClassTag<byte[]> bytes = tagOf(byte[].class);
    // An Integer is its own hash, so a batch goes to the partition that it names.
    RDD<Tuple2<Integer, byte[]>> shuffled =
        new ShuffledRDD<Integer, byte[], byte[]>(
                batches, new HashPartitioner(padded), tagOf(Integer.class), bytes, bytes)
            .setSerializer(new BatchSerializer());
    return padded == partitions
        ? shuffled
        : PartitionPruningRDD.create(shuffled, new IsBelow(partitions));
  }

  private static final class IsBelow extends AbstractFunction1<Object, Object>
      implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int limit;

    IsBelow(int limit) {
      this.limit = limit;
    }

    @Override
    public Object apply(Object partition) {
      return (Integer) partition < limit;
    }
  }

  private interface Step<T, U> extends Function2<Integer, Iterator<T>, Iterator<U>> {}

  // The Java API makes RDDs of Object. With the real class, Scala's collect gives the right array.
  @SuppressWarnings("unchecked")
  private <T, U> JavaRDD<U> step(JavaRDD<T> input, Class<?> resultClass, Step<T, U> step) {
    RDD<U> results = input.mapPartitionsWithIndex(step, false).rdd().retag((Class<U>) resultClass);
    return results.setName(command.get(0) + ": " + operation).toJavaRDD();
  }

  private static <T> ClassTag<T> tagOf(Class<T> type) {
    return ClassTag$.MODULE$.apply(type);
  }
}
