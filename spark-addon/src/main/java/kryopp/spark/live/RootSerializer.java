package kryopp.spark.live;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.concurrent.TimeUnit;
import kryopp.spark.Insight;
import org.apache.spark.TaskContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stands around the serializer of a record's class, to count, time and explain its work. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class RootSerializer extends Serializer<Object> {
  private static final Logger LOG = LoggerFactory.getLogger(Insight.class);

  /** So many are timed exactly. The rest get the ticks that fall in them, as under a profiler. */
  private static final int TIMED_RECORDS = 1000;

  /** Null for records that are null. */
  final Registration real;

  private final RecordWatcher watcher;
  private final Monitor monitor;
  private final Registration standIn;
  private final ClassMeter meter;
  private Thread thread;
  private long[] figures;

  RootSerializer(RecordWatcher watcher, Registration real) {
    this.watcher = watcher;
    this.real = real;
    monitor = watcher.monitor;
    standIn = real == null ? null : new Registration(real.getType(), this, real.getId());
    meter = monitor.meter(real == null ? "null" : real.getType().getTypeName());
  }

  /** Counts a record whose class has just passed, and gives what Kryo is to go on with. */
  Registration begin(int direction) {
    // Spark's pool hands a Kryo from thread to thread.
    if (thread != Thread.currentThread()) {
      thread = Thread.currentThread();
      figures = meter.ofThisThread();
    }
    figures[direction + Figures.RECORDS]++;
    if (real == null) {
      figures[direction + Figures.BYTES]++;
    }
    return standIn;
  }

  @Override
  public void write(Kryo kryo, Output output, Object record) {
    int startTick = monitor.ticks;
    long startNanos = isTimed(Figures.WRITTEN) ? System.nanoTime() : 0;
    watcher.inRecord = true;
    try {
      real.getSerializer().write(kryo, output, record);
    } catch (KryoException failure) {
      throw explained(failure, kryo, output, record);
    } finally {
      watcher.inRecord = false;
    }
    long size = output.total() - watcher.start;
    end(Figures.WRITTEN, size, startTick, startNanos);
    if (size > figures[Figures.LARGEST]) {
      figures[Figures.LARGEST] = size;
    }
    if (size > monitor.settings.warnBytes) {
      warn(Figures.LARGE, "takes " + Names.bytes(size), Settings.WARN_SIZE);
    }
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<Object> type) {
    int startTick = monitor.ticks;
    long startNanos = isTimed(Figures.READ) ? System.nanoTime() : 0;
    Object record;
    watcher.inRecord = true;
    try {
      record = real.getSerializer().read(kryo, input, type);
    } finally {
      watcher.inRecord = false;
    }
    end(Figures.READ, input.total() - watcher.start, startTick, startNanos);
    return record;
  }

  @Override
  public boolean getAcceptsNull() {
    return real.getSerializer().getAcceptsNull();
  }

  @Override
  public void setGenerics(Kryo kryo, Class[] generics) {
    real.getSerializer().setGenerics(kryo, generics);
  }

  private boolean isTimed(int direction) {
    return figures[direction + Figures.RECORDS] <= TIMED_RECORDS;
  }

  private void end(int direction, long size, int startTick, long startNanos) {
    figures[direction + Figures.BYTES] += size;
    int ticks = monitor.ticks - startTick;
    if (ticks != 0 || isTimed(direction)) {
      addTime(direction, size, ticks * monitor.tickMillis, startNanos);
    }
  }

  private void addTime(int direction, long size, long millis, long startNanos) {
    figures[direction + Figures.NANOS] +=
        isTimed(direction) ? System.nanoTime() - startNanos : TimeUnit.MILLISECONDS.toNanos(millis);
    if (millis > monitor.settings.warnMillis) {
      String verb = direction == Figures.READ ? "read" : "write";
      String what = "of " + Names.bytes(size) + " took " + millis + " ms to " + verb;
      warn(Figures.SLOW, what, Settings.WARN_TIME);
    }
  }

  private void warn(int figure, String what, String setting) {
    figures[figure]++;
    if (meter.mayWarnOf(figure)) {
      TaskContext task = TaskContext.get();
      String where =
          task == null
              ? ""
              : " (stage " + task.stageId() + ", partition " + task.partitionId() + ")";
      LOG.warn("A {} {}, which is past {}{}", real.getType().getTypeName(), what, setting, where);
    }
  }

  private KryoException explained(KryoException failure, Kryo kryo, Output output, Object record) {
    KryoException report = Overflow.report(failure, kryo, output, record);
    if (report == null) {
      return failure;
    }
    figures[Figures.OVERFLOWS]++;
    return report;
  }
}
