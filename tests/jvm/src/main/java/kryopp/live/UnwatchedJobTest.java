package kryopp.live;

import static kryopp.testing.MoreAssertions.assertContains;
import static kryopp.testing.MoreAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import kryopp.live.Model.Click;
import kryopp.spark.Insight;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.io.LZ4CompressionCodec;
import org.apache.spark.serializer.JavaSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Applications without the add-on's settings, or with wrong ones. */
final class UnwatchedJobTest {
  private static SparkConf conf() {
    return Job.conf("local[2]", Program.FOLDER.resolve("plain"));
  }

  @Test
  void shuffleFilesAreTheSameWithoutTheAddOn() throws Exception {
    Set<String> watchedShuffles = WatchedJob.stopped().shuffleContents;
    try (JavaSparkContext spark = new JavaSparkContext(conf())) {
      Job.shuffles(spark).forEach(shuffle -> shuffle.count());
      assertEquals(3 * Job.PARTITIONS, watchedShuffles.size());
      Set<String> plain = Job.firstShuffles(Program.FOLDER.resolve("plain"));
      assertTrue(plain.equals(watchedShuffles), "the files differ");
    }
  }

  @Test
  void anRddIsSampledUnderJavaSerialization() throws Exception {
    SparkConf conf = conf().set("spark.serializer", JavaSerializer.class.getName());
    try (JavaSparkContext spark = new JavaSparkContext(conf)) {
      Path sample = Program.FOLDER.resolve("java/part-00000");
      Insight.saveSample(
          Job.clicks(spark).filter(click -> click.number % 1000 == 0), sample.getParent() + "");
      List<JsonNode> records = Program.open("dump", sample).json();
      assertEquals(8, records.size());
      assertEquals("/p/7000", records.get(7).get("page").asText());
      Object[] clicks =
          records.stream().map(each -> new Click(each.get("number").asInt())).toArray();
      try (InputStream unpacked =
          new LZ4CompressionCodec(conf).compressedInputStream(Files.newInputStream(sample))) {
        assertEquals(
            Streams.written(new JavaSerializer(conf), clicks).length,
            unpacked.readAllBytes().length);
      }

      Path empty = Program.FOLDER.resolve("empty/part-00000");
      Insight.saveSample(spark.emptyRDD(), empty.getParent() + "");
      assertEquals(List.of(), Program.open("dump", empty).json());
    }
  }

  @Test
  void aWrongSettingStopsTheJobAsItStarts() {
    SparkConf conf = conf().set("spark.plugins", Job.INSIGHT).set("spark.kryopp.warn.size", "1.5g");
    assertFails(() -> new JavaSparkContext(conf).close(), "spark.kryopp.warn.size cannot be read");
  }

  @ParameterizedTest(name = "{0}={1}")
  @CsvSource({
    "spark.kryopp.sample.records, 0, Could not begin sampling",
    "spark.kryopp.sample.dir, /dev/null/samples, Could not write to spark.kryopp.sample.dir"
  })
  void aFailureToSampleIsOnlyAWarning(String key, String value, String warning) throws Exception {
    SparkConf conf = conf().set("spark.plugins", Job.INSIGHT);
    conf.set("spark.kryopp.sample.dir", Program.FOLDER.resolve("unused").toString());
    try (Logs logs = new Logs();
        JavaSparkContext spark = new JavaSparkContext(conf.set(key, value))) {
      assertEquals(1000L, Job.byUser(spark).groupByKey(2).count());
      spark.stop();
      assertContains(logs.text(), warning);
    }
  }
}
