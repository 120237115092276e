package kryopp.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import kryopp.sample.LocalShuffle;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.io.CompressionCodec$;
import org.apache.spark.serializer.KryoSerializer;

/**
 * Runs a job under Java serialization, profiles its shuffle, and reruns it as kryopp advises. The
 * sizes must be the predicted ones: {@code Predictions KRYOPP RELEASE DIR}.
 */
public final class Predictions {
  private static final int RECORDS_PER_TASK = 1500;
  private static final double TOLERANCE = 0.02;

  private final String program;
  private final String release;
  private final Path folder;
  private boolean hasFailed;

  private Predictions(String program, String release, Path folder) {
    this.program = program;
    this.release = release;
    this.folder = folder;
  }

  /** Exits with 1 if a prediction is off. */
  public static void main(String[] arguments) throws Exception {
    Predictions test = new Predictions(arguments[0], arguments[1], Path.of(arguments[2]));
    FileUtils.deleteDirectory(test.folder.toFile());
    test.followTheSetting();
    test.followTheRegistrator();
    System.exit(test.hasFailed ? 1 : 0);
  }

  private void followTheSetting() throws Exception {
    Path java = runJob("java", new SparkConf(false), 8);
    JsonNode sizes = whatIf(java);
    compare("java", sizes.get("java"), new SparkConf(false), java);

    Properties printed = new Properties();
    String setting = "spark.kryo.classesToRegister";
    printed.load(new StringReader(profile(java).replaceFirst("(?s).*\n(?=" + setting + "=)", "")));
    SparkConf conf = strictKryo().set(setting, printed.getProperty(setting));
    compare("registered", sizes.get("kryo_registered"), conf, runJob("registered", conf, 8));

    // Kryo's flushes end a block of Zstandard, and not one of LZ4.
    String codec = "spark.io.compression.codec";
    JsonNode target =
        whatIf(
                java,
                "--to-conf=" + codec + "=zstd",
                "--to-conf=spark.kryo.referenceTracking=false",
                "--to-conf=" + setting + "=" + conf.get(setting))
            .get("target");
    conf.set(codec, "zstd").set("spark.kryo.referenceTracking", "false");
    compare("target", target, conf, runJob("target", conf, 8));
  }

  // With this many partitions Kryo takes another shuffle writer than Java serialization.
  private void followTheRegistrator() throws Exception {
    int partitions = 201;
    Path java =
        runJob(
            "java-wide",
            new SparkConf(false).set("spark.io.compression.codec", "zstd"),
            partitions);
    Path source =
        Files.writeString(
            folder.resolve("AppRegistrator.java"), profile(java, "--registrator=java"));
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString())
        != 0) {
      throw new IllegalStateException("the registrator does not compile");
    }
    Thread.currentThread()
        .setContextClassLoader(new URLClassLoader(new URL[] {folder.toUri().toURL()}));
    SparkConf conf =
        strictKryo()
            .set("spark.io.compression.codec", "zstd")
            .set("spark.kryo.registrator", "AppRegistrator")
            .set("spark.kryo.unsafe", "false");
    compare("safe", whatIf(java).get("kryo_safe"), conf, runJob("safe", conf, partitions));
  }

  private static SparkConf strictKryo() {
    return new SparkConf(false)
        .set("spark.serializer", KryoSerializer.class.getName())
        .set("spark.kryo.registrationRequired", "true");
  }

  private Path runJob(String name, SparkConf conf, int partitions) throws IOException {
    long records =
        LocalShuffle.run(
            conf,
            spark ->
                spark
                    .parallelize(List.of(0, RECORDS_PER_TASK), 2)
                    .flatMapToPair(first -> Visit.byUser(first, RECORDS_PER_TASK).iterator()),
            partitions,
            folder.resolve(name));
    if (records != 2 * RECORDS_PER_TASK) {
      throw new IllegalStateException(name + ": the job gave " + records + " records");
    }
    return folder.resolve(name);
  }

  private JsonNode whatIf(Path shuffle, String... options) throws Exception {
    String[] all =
        Stream.concat(Stream.of("--json", "--what-if"), Stream.of(options)).toArray(String[]::new);
    return new ObjectMapper().readTree(profile(shuffle, all)).at("/what_if/sizes");
  }

  private String profile(Path shuffle, String... options) throws Exception {
    Path classes = Path.of(Visit.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<String> command =
        new ArrayList<>(
            List.of(
                program,
                "profile",
                shuffle.toString(),
                "--spark=" + release,
                "--classpath=" + classes));
    command.addAll(List.of(options));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException("this failed: " + String.join(" ", command));
    }
    return output;
  }

  // Spark's own codec measures the files.
  private void compare(String name, JsonNode predicted, SparkConf conf, Path shuffle)
      throws IOException {
    long bytes = 0;
    long stored = 0;
    try (Stream<Path> files = Files.list(shuffle)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".data")).toList()) {
        stored += Files.size(file);
        try (InputStream plain =
            CompressionCodec$.MODULE$
                .createCodec(conf)
                .compressedInputStream(Files.newInputStream(file))) {
          bytes += plain.transferTo(OutputStream.nullOutputStream());
        }
      }
    }
    boolean holds =
        predicted.path("bytes").asLong() == bytes
            && Math.abs(predicted.path("stored_bytes").asLong() - stored) <= TOLERANCE * stored;
    System.out.printf(
        "%s %s: Spark wrote %d bytes, stored in %d; kryopp said %s%n",
        holds ? "ok" : "FAILED", name, bytes, stored, predicted);
    hasFailed |= !holds;
  }
}
