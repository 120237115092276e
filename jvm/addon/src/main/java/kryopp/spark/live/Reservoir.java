package kryopp.spark.live;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.spark.util.Utils;

/**
 * A uniform sample of serialized records, bounded in count and in bytes. Each record draws a lot
 * from 0 to 1, and the lowest lots stay, so the samples of many partitions merge into a uniform
 * sample of them all.
 */
final class Reservoir implements Serializable {
  private static final long serialVersionUID = 1;

  final int mostBytes;

  /** The classes that the records need, and perhaps more. */
  final TreeSet<String> classes = new TreeSet<>();

  /** The records that have drawn a lot. */
  long seen;

  /** Those that were drawn, but are by themselves larger than the whole sample may be. */
  long tooLarge;

  private final int mostRecords;
  private final PriorityQueue<Entry> highestFirst = new PriorityQueue<>();
  private long bytes;
  private double bar;

  /** Only a lot below {@code bar} can get in. */
  Reservoir(Settings settings, double bar) {
    mostRecords = settings.sampleRecords;
    mostBytes = settings.sampleBytes;
    this.bar = bar;
  }

  static Reservoir of(byte[] bytes) {
    return Utils.deserialize(bytes, Reservoir.class.getClassLoader());
  }

  byte[] toBytes() {
    return Utils.serialize(this);
  }

  double bar() {
    return bar;
  }

  void add(double lot, int partition, byte[] record) {
    add(new Entry(lot, partition, seen, record));
  }

  Reservoir merge(Reservoir other) {
    seen += other.seen;
    tooLarge += other.tooLarge;
    classes.addAll(other.classes);
    bar = Math.min(bar, other.bar);
    trim();
    other.highestFirst.forEach(this::add);
    return this;
  }

  /** In the order of the job's partitions, which is what a codec would have seen. */
  List<byte[]> records() {
    List<Entry> entries = new ArrayList<>(highestFirst);
    entries.sort(
        Comparator.<Entry>comparingInt(entry -> entry.partition)
            .thenComparingLong(entry -> entry.number));
    return entries.stream().map(entry -> entry.record).collect(Collectors.toList());
  }

  String summary() {
    String summary = highestFirst.size() + " of " + seen + " records";
    return tooLarge == 0
        ? summary
        : summary + " (and not " + tooLarge + " that are each over " + Settings.SAMPLE_SIZE + ")";
  }

  private void add(Entry entry) {
    if (entry.lot < bar) {
      highestFirst.add(entry);
      bytes += entry.record.length;
      trim();
    }
  }

  private void trim() {
    while (!highestFirst.isEmpty()
        && (highestFirst.size() > mostRecords
            || bytes > mostBytes
            || highestFirst.peek().lot >= bar)) {
      Entry dropped = highestFirst.remove();
      bytes -= dropped.record.length;
      bar = Math.min(bar, dropped.lot);
    }
  }

  private static final class Entry implements Comparable<Entry>, Serializable {
    private static final long serialVersionUID = 1;

    final double lot;
    final int partition;
    final long number;
    final byte[] record;

    Entry(double lot, int partition, long number, byte[] record) {
      this.lot = lot;
      this.partition = partition;
      this.number = number;
      this.record = record;
    }

    @Override
    public int compareTo(Entry other) {
      return Double.compare(other.lot, lot);
    }
  }
}
