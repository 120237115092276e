package kryopp.spark.live;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;

/** The sizes of a shuffle's reduce partitions, in a fixed amount of memory. */
final class Skew {
  private static final int MOST_COLUMNS = 100;

  private final int partitionsOfColumn;
  private final long[] columns;
  private final long median;
  private final long largest;
  private int largestPartition;

  /** Spark keeps sizes only roughly, so they are scaled to the shuffle's exact total. */
  Skew(long[] roughSizes, long total) {
    double scale = (double) total / Math.max(1, Arrays.stream(roughSizes).sum());
    long[] sizes = Arrays.stream(roughSizes).map(size -> Math.round(size * scale)).toArray();
    partitionsOfColumn = (sizes.length - 1) / MOST_COLUMNS + 1;
    columns = new long[(sizes.length - 1) / partitionsOfColumn + 1];
    for (int partition = 0; partition < sizes.length; partition++) {
      int column = partition / partitionsOfColumn;
      columns[column] = Math.max(columns[column], sizes[partition]);
      if (sizes[partition] > sizes[largestPartition]) {
        largestPartition = partition;
      }
    }
    largest = sizes[largestPartition];
    Arrays.sort(sizes);
    median = sizes[(sizes.length - 1) / 2];
  }

  void addTo(ObjectNode json) {
    json.put("median_bytes", median)
        .put("largest_bytes", largest)
        .put("largest_partition", largestPartition)
        .put("partitions_of_column", partitionsOfColumn);
    ArrayNode list = json.putArray("columns");
    Arrays.stream(columns).forEach(list::add);
  }
}
