package kryopp.bench;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.io.UnsafeInput;
import com.esotericsoftware.kryo.io.UnsafeOutput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.serializer.KryoSerializer;
import scala.Tuple2;

/**
 * The control for the workers: their way of shuffling, in plain Java. A map task sends each reducer
 * one batch of Kryo's bytes, and a reducer groups in memory. It cannot spill.
 */
final class BatchedShuffle {
  private static final int UNBOUNDED = -1;
  private static final ThreadLocal<Kryo> KRYO =
      ThreadLocal.withInitial(() -> ((KryoSerializer) SparkEnv.get().serializer()).newKryo());

  private BatchedShuffle() {}

  static JavaRDD<GroupSummary> group(JavaRDD<UserAction> actions, int reducers) {
    return actions
        .mapPartitionsToPair(part -> batches(part, reducers))
        .partitionBy(new HashPartitioner(reducers))
        .values()
        .mapPartitions(BatchedShuffle::summaries);
  }

  private static Iterator<Tuple2<Integer, byte[]>> batches(
      Iterator<UserAction> actions, int reducers) {
    Kryo kryo = KRYO.get();
    Output[] outputs = new Output[reducers];
    Arrays.setAll(outputs, reducer -> new UnsafeOutput(1 << 16, UNBOUNDED));
    actions.forEachRemaining(
        action ->
            kryo.writeClassAndObject(outputs[Math.floorMod(action.userId, reducers)], action));
    return IntStream.range(0, reducers)
        .mapToObj(reducer -> new Tuple2<>(reducer, outputs[reducer].toBytes()))
        .iterator();
  }

  private static Iterator<GroupSummary> summaries(Iterator<byte[]> batches) {
    Kryo kryo = KRYO.get();
    Map<Long, List<UserAction>> groups = new HashMap<>();
    while (batches.hasNext()) {
      Input input = new UnsafeInput(batches.next());
      while (input.position() < input.limit()) {
        UserAction action = (UserAction) kryo.readClassAndObject(input);
        groups.computeIfAbsent(action.userId, user -> new ArrayList<>()).add(action);
      }
    }
    return groups.entrySet().stream()
        .map(group -> GroupSummary.of(group.getKey(), group.getValue()))
        .iterator();
  }
}
