package kryopp.live;

import static kryopp.testing.MoreAssertions.assertContains;
import static kryopp.testing.MoreAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import kryopp.live.Model.Click;
import kryopp.spark.Insight;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.io.CompressionCodec$;
import org.apache.spark.serializer.KryoSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** How samples are stored: with which codec, for whom, and whether at all under encryption. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
final class SampleStorageTest {
  private static final String ALLOW = "spark.kryopp.sample.allowUnencrypted";
  private static final String CODEC = "spark.io.compression.codec";

  @TempDir private static Path folder;
  private static JavaSparkContext spark;
  private static Path stage;

  /** Notes the permissions that each file's folder has as the file is made. */
  public static final class WatchedFiles extends RawLocalFileSystem {
    static final List<String> FOLDERS = new ArrayList<>();

    @Override
    protected OutputStream createOutputStreamWithMode(
        org.apache.hadoop.fs.Path file, boolean append, FsPermission permission)
        throws IOException {
      FOLDERS.add(permissionsOf(pathToFile(file).toPath().getParent()));
      return super.createOutputStreamWithMode(file, append, permission);
    }
  }

  /** A codec that kryopp cannot read. */
  public record OwnCodec(SparkConf conf) implements CompressionCodec {
    @Override
    public OutputStream compressedOutputStream(OutputStream stream) {
      return new DeflaterOutputStream(stream);
    }

    @Override
    public InputStream compressedInputStream(InputStream stream) {
      return new InflaterInputStream(stream);
    }
  }

  private static SparkConf encrypted() {
    return Job.conf("local[2]", folder.resolve("local"))
        .set("spark.kryo.registrator", Job.REGISTRATOR + "," + Job.INSIGHT)
        .set("spark.plugins", Job.INSIGHT)
        .set("spark.io.encryption.enabled", "true")
        .set(CODEC, "zstd")
        .set("spark.kryopp.sample.stages", "1")
        .set("spark.kryopp.sample.dir", folder.resolve("samples").toString());
  }

  @BeforeAll
  static void startAndShuffle() {
    spark = new JavaSparkContext(encrypted().set(ALLOW, "true"));
    stage = folder.resolve("samples").resolve(spark.sc().applicationId()).resolve("stage-0");
    assertEquals(1000L, Job.byUser(spark).groupByKey(2).count());
  }

  @AfterAll
  static void stop() {
    spark.close();
  }

  @Test
  void anRddsSampleHasTheJobsCodec() throws Exception {
    Object[] clicks = IntStream.range(0, Job.CLICKS).mapToObj(Click::new).toArray();
    SparkConf conf = spark.sc().conf();
    byte[] plain = Streams.written(new KryoSerializer(conf), clicks);
    for (String name : List.of("lz4", "lzf", "snappy", "zstd")) {
      conf.set(CODEC, name);
      byte[] stored = storedSample(name);
      CompressionCodec codec = CompressionCodec$.MODULE$.createCodec(conf);
      try (InputStream unpacked = codec.compressedInputStream(new ByteArrayInputStream(stored))) {
        assertArrayEquals(plain, unpacked.readAllBytes(), name + " holds other bytes");
      }
    }
    conf.set(CODEC, OwnCodec.class.getName());
    assertArrayEquals(plain, storedSample("own"), "a codec of the job's own was used");
    conf.set(CODEC, "zstd").set("spark.shuffle.compress", "false");
    assertArrayEquals(plain, storedSample("none"), "it is compressed");
    conf.remove("spark.shuffle.compress");
  }

  private byte[] storedSample(String name) throws Exception {
    Insight.saveSample(Job.clicks(spark), folder.resolve(name).toString());
    Path part = folder.resolve(name).resolve("part-00000");
    assertEquals(Job.CLICKS, Program.open("dump", part).json().size());
    return Files.readAllBytes(part);
  }

  @Test
  void aSampleIsPrivateBeforeItHasAFile() throws IOException {
    spark.hadoopConfiguration().set("fs.file.impl", WatchedFiles.class.getName());
    spark.hadoopConfiguration().setBoolean("fs.file.impl.disable.cache", true);
    Insight.saveSample(Job.clicks(spark), folder.resolve("watched").toString());
    assertEquals(List.of("rwx------", "rwx------", "rwx------"), WatchedFiles.FOLDERS);
    assertPrivate(folder.resolve("watched"));
  }

  @Test
  void anEncryptedJobsRddIsNotSampledUnasked() {
    Path target = folder.resolve("refused");
    spark.sc().conf().remove(ALLOW);
    try {
      assertFails(() -> Insight.saveSample(Job.clicks(spark), target.toString()), ALLOW);
    } finally {
      spark.sc().conf().set(ALLOW, "true");
    }
    assertFalse(Files.exists(target), "a folder was left");
  }

  /** This and the next stop the application, and so come last. */
  @Test
  @Order(Order.DEFAULT + 1)
  void anEncryptedJobIsNotSampledUnasked() throws Exception {
    spark.close();
    Path unasked;
    try (JavaSparkContext job = new JavaSparkContext(encrypted())) {
      assertEquals(1000L, Job.byUser(job).groupByKey(2).count());
      unasked = folder.resolve("samples").resolve(job.sc().applicationId());
    }
    assertFalse(Files.exists(unasked.resolve("stage-0")), "it has a sample");
    assertContains(Program.run("profile", unasked).out(), ALLOW + "=true");
  }

  @Test
  @Order(Order.DEFAULT + 1)
  void anEncryptedJobThatAsksIsSampledWithItsCodec() throws Exception {
    spark.close();
    Path data = stage.resolve("shuffle_0_0_0.data");
    assertEquals(Job.CLICKS, Program.run("dump", stage).json().size());
    assertEquals("28b52ffd", HexFormat.of().formatHex(Files.readAllBytes(data), 0, 4));
    assertPrivate(stage);
  }

  private static void assertPrivate(Path sample) throws IOException {
    assertEquals("rwx------", permissionsOf(sample));
    try (Stream<Path> files = Files.list(sample)) {
      for (Path file : files.toList()) {
        assertEquals("rw-------", permissionsOf(file));
      }
    }
  }

  private static String permissionsOf(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
