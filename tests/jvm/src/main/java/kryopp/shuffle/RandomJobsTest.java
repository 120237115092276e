package kryopp.shuffle;

import static kryopp.shuffle.Application.MANAGER;
import static kryopp.shuffle.Application.SERIALIZER;
import static kryopp.shuffle.Application.SPILLS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.executor.TaskMetrics;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The differential test: random jobs must give with the two settings what they give without. */
final class RandomJobsTest {
  private static final int SEEDS = Integer.getInteger("kryopp.seeds", 12);

  /** The first jobs group, sort and partition. */
  private static final int FEW = Math.max(3, SEEDS / 8);

  private static List<RandomJob.Result> expected;

  @BeforeAll
  static void runWithoutTheSettings() {
    try (Application plain = Application.plain()) {
      expected =
          IntStream.range(0, SEEDS).mapToObj(seed -> new RandomJob(seed).run(plain.spark)).toList();
    }
  }

  /** Even the order is the same, as long as nothing spills. The jobs must run in the same order. */
  private static void assertExactly(Application application, int seeds) {
    for (int seed = 0; seed < seeds; seed++) {
      RandomJob job = new RandomJob(seed);
      assertIterableEquals(
          expected.get(seed).exact(), job.run(application.spark).exact(), job.toString());
    }
  }

  private static void assertLoosely(Application application, int seeds) {
    for (int seed = 0; seed < seeds; seed++) {
      RandomJob job = new RandomJob(seed);
      if (!job.dependsOnSpills()) {
        assertIterableEquals(
            expected.get(seed).loose(), job.run(application.spark).loose(), job.toString());
      }
    }
  }

  private static void assertWithSpills(int seeds, String setting) throws Exception {
    try (Application application = Application.withBoth(SPILLS, setting)) {
      assertLoosely(application, seeds);
      assertTrue(application.total(TaskMetrics::diskBytesSpilled) > 0);
      assertEquals(List.of(), application.files("temp_shuffle"));
    }
  }

  @Test
  @Tag("quick")
  void bothSettings() {
    try (Application application = Application.withBoth()) {
      assertExactly(application, SEEDS);
    }
  }

  @Test
  @Tag("quick")
  void forcedSpills() throws Exception {
    assertWithSpills(SEEDS / 2, "spark.io.compression.codec=lz4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spark.io.encryption.enabled=true",
        "spark.io.compression.codec=lzf",
        "spark.io.compression.codec=snappy",
        "spark.io.compression.codec=zstd"
      })
  void forcedSpillsWith(String setting) throws Exception {
    assertWithSpills(FEW, setting);
  }

  @Test
  void afterRegisterKryoClasses() {
    Class<?>[] classes = {Model.Node.class, Model.Caseless.class};
    try (Application application =
        new Application(Application.conf(SERIALIZER, MANAGER).registerKryoClasses(classes))) {
      assertExactly(application, FEW);
    }
  }

  @ParameterizedTest
  @Tag("long")
  @ValueSource(
      strings = {
        "spark.shuffle.manager=sort",
        "spark.kryo.unsafe=false",
        "spark.kryo.pool=false",
        "spark.io.encryption.enabled=true",
        "spark.shuffle.checksum.enabled=false",
        "spark.kryo.registrator=kryopp.shuffle.Model,kryopp.spark.Insight"
      })
  void bothSettingsWith(String setting) {
    try (Application application = Application.withBoth(setting)) {
      assertExactly(application, FEW);
    }
  }

  @ParameterizedTest
  @Tag("long")
  @ValueSource(
      strings = {
        "spark.shuffle.compress=false",
        "spark.shuffle.unsafe.fastMergeEnabled=false",
        "spark.io.compression.codec=org.apache.spark.io.LZ4CompressionCodec"
      })
  void forcedSpillsWithRarer(String setting) throws Exception {
    assertWithSpills(FEW, setting);
  }

  @Test
  @Tag("long")
  void onACluster() {
    try (Application application = Application.withBoth(ClusterTest.MASTER)) {
      assertLoosely(application, FEW);
    }
  }
}
