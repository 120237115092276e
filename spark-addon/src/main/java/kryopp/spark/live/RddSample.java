package kryopp.spark.live;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import kryopp.spark.Insight;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.io.CompressionCodec$;
import org.slf4j.LoggerFactory;

/** Samples an RDD that the job neither shuffles nor caches. */
public final class RddSample {
  /** Those that kryopp reads. */
  private static final List<String> CODECS =
      Arrays.asList(
          "LZ4CompressionCodec",
          "LZFCompressionCodec",
          "SnappyCompressionCodec",
          "ZStdCompressionCodec");

  private RddSample() {}

  /** See {@link Insight#saveSample}. */
  public static void save(JavaRDD<?> rdd, String folder) throws IOException {
    SparkConf conf = compressingLikeShuffle(rdd.context().getConf());
    String objection = SampleSettings.objection(conf);
    if (objection != null) {
      throw new IllegalArgumentException("No sample is saved: " + objection + ".");
    }
    Storage storage = new Storage(new Path(folder), rdd.context().hadoopConfiguration());
    storage.requireAbsent();
    String setup = new SetupExport(conf).text();
    Encoding encoding = encodingOf(conf);
    List<Object> records = draw(rdd, conf);
    ClassCensus census = new ClassCensus(conf);
    census.add(records, encoding.isJava(), false, false);
    byte[] block = encoding.write(records);
    SampleFolder.save(
        storage,
        setup,
        census.takeClassFiles(),
        draft ->
            storage.writePrivateFile(new Path(draft, "part-00000"), file -> file.write(block)));
    LoggerFactory.getLogger(Insight.class)
        .info("Saved {} records in {}", records.size(), storage.target);
  }

  /** Records travel as byte arrays, which every serializer takes without registration. */
  private static List<Object> draw(JavaRDD<?> rdd, SparkConf conf) {
    SampleSettings settings = new SampleSettings(conf);
    double share = Math.min(1, (double) settings.records / Math.max(1, rdd.count()));
    long enoughBytes = settings.bytes / Math.max(1, rdd.getNumPartitions()) + 1;
    List<byte[]> blocks =
        rdd.sample(false, share, 0)
            .mapPartitions(some -> excerpt(conf, some, enoughBytes))
            .collect();
    Encoding encoding = encodingOf(conf);
    List<Object> records = new ArrayList<>();
    blocks.forEach(block -> records.addAll(encoding.read(block)));
    return records.subList(0, Math.min(records.size(), settings.records));
  }

  private static Iterator<byte[]> excerpt(SparkConf conf, Iterator<?> records, long enoughBytes) {
    long mostBytes = new SampleSettings(conf).bytes;
    byte[] block = encodingOf(conf).excerpt(records, Long.MAX_VALUE, enoughBytes, mostBytes);
    if (block == null) {
      LoggerFactory.getLogger(Insight.class)
          .warn("A partition is left out, as a record is larger than {}", SampleSettings.SIZE);
      return Collections.emptyIterator();
    }
    return Collections.singleton(block).iterator();
  }

  private static Encoding encodingOf(SparkConf conf) {
    return new Encoding(conf, Encoding.Kind.CACHE, false);
  }

  /** A profile takes the codec from the bytes, and without one it would promise too much. */
  private static SparkConf compressingLikeShuffle(SparkConf conf) {
    boolean isCompressed =
        conf.getBoolean("spark.shuffle.compress", true)
            && CODECS.contains(
                CompressionCodec$.MODULE$.createCodec(conf).getClass().getSimpleName());
    return conf.set("spark.rdd.compress", String.valueOf(isCompressed));
  }
}
