package kryopp.spark.shuffle;

import java.util.NoSuchElementException;
import org.apache.spark.InterruptibleIterator;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.shuffle.ShuffleReader;
import scala.Product2;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * Groups or sorts a reducer's records while the values are still bytes. If memory runs out, or only
 * Kryo can read a record, then all records go to Spark's own spilling map or sorter instead.
 */
final class ArrangingReader implements ShuffleReader<Object, Object> {
  private final ShuffleReader<Object, Object> fetcher;
  private final BlockSerializer serializer;
  private final Arrangement arrangement;
  private final TaskContext context;
  private final ShuffleReadMetricsReporter metrics;

  ArrangingReader(
      ShuffleReader<Object, Object> fetcher,
      BlockSerializer serializer,
      Arrangement arrangement,
      TaskContext context,
      ShuffleReadMetricsReporter metrics) {
    this.fetcher = fetcher;
    this.serializer = serializer;
    this.arrangement = arrangement;
    this.context = context;
    this.metrics = metrics;
  }

  @Override
  public Iterator<Product2<Object, Object>> read() {
    return new InterruptibleIterator<>(context, arranged());
  }

  private Iterator<Product2<Object, Object>> arranged() {
    HeldRecords held = new HeldRecords(serializer.source, arrangement, context);
    serializer.taker =
        pair -> {
          context.killTaskIfInterrupted();
          metrics.incRecordsRead(1);
          return held.add(pair);
        };
    Iterator<Product2<Object, Object>> fetched = fetcher.read();
    // To find a first record, Spark's reader goes through all that are taken.
    if (fetched.hasNext() || serializer.taker == null) {
      held.start();
      return arrangement.bySpark(new Replay(held, fetched), context);
    }
    held.startArranged();
    return new Output(held);
  }

  private static final class Output extends AbstractIterator<Product2<Object, Object>> {
    private final HeldRecords held;

    Output(HeldRecords held) {
      this.held = held;
    }

    @Override
    public boolean hasNext() {
      return held.hasNext();
    }

    @Override
    public Product2<Object, Object> next() {
      if (!held.hasNext()) {
        throw new NoSuchElementException();
      }
      return held.nextRun();
    }
  }

  /** The records that are held, and then those that are yet to come. */
  private final class Replay extends AbstractIterator<Product2<Object, Object>> {
    private final Iterator<Product2<Object, Object>> rest;
    private HeldRecords held;

    Replay(HeldRecords held, Iterator<Product2<Object, Object>> rest) {
      this.held = held;
      this.rest = rest;
    }

    @Override
    public boolean hasNext() {
      return isHolding() || rest.hasNext();
    }

    @Override
    public Product2<Object, Object> next() {
      context.killTaskIfInterrupted();
      return isHolding() ? held.nextRecord() : rest.next();
    }

    private boolean isHolding() {
      if (held != null && !held.hasNext()) {
        held = null;
      }
      return held != null;
    }
  }
}
