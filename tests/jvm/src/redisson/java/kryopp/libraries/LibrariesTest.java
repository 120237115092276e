package kryopp.libraries;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.abort;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import kryopp.testing.Commands;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** The serializers of kryo-serializers and chill-protobuf, with only their jars. */
final class LibrariesTest {
  private static final Set<String> REFUSED = Set.of("fieldAnnotationAware", "cglibProxy");

  @TempDir private Path folder;

  @TestFactory
  Stream<DynamicTest> areReadAsTheJvmReadsThemOrRefused() {
    return Samples.ALL.stream()
        .map(sample -> DynamicTest.dynamicTest(sample.name(), () -> check(sample)));
  }

  private void check(Samples.Sample sample) throws Exception {
    byte[] bytes;
    byte[] withReferences;
    try {
      bytes = written(sample, false);
      withReferences = written(sample, true);
    } catch (RuntimeException | ReflectiveOperationException | LinkageError e) {
      abort("The JVM cannot round-trip it: " + e);
      return;
    }
    Path input = Files.write(folder.resolve(sample.name()), withReferences);
    Process dump = kryopp(sample, "dump", input.toString()).redirectErrorStream(true).start();
    String text = new String(dump.getInputStream().readAllBytes());
    System.out.println(sample.name() + ": " + text.lines().reduce("", (first, last) -> last));
    if (REFUSED.contains(sample.name())) {
      assertEquals(1, dump.waitFor(), text);
      assertTrue(text.contains("cannot follow") || text.contains("not on the classpath"), text);
      return;
    }
    assertEquals(0, dump.waitFor(), text);
    assertTrue(text.contains(sample.shown()), text);
    for (boolean references : List.of(false, true)) {
      Process convert =
          kryopp(sample, "convert", input.toString(), "-o", "-", "--to-references=" + references)
              .start();
      assertArrayEquals(
          references ? withReferences : bytes, convert.getInputStream().readAllBytes());
    }
  }

  /** Two records, which the JVM has read back. */
  private static byte[] written(Samples.Sample sample, boolean references)
      throws ReflectiveOperationException {
    Kryo kryo = new Kryo();
    kryo.setRegistrationRequired(false);
    kryo.setReferences(references);
    kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    Setups.class.getDeclaredMethod(sample.name(), Kryo.class).invoke(null, kryo);
    Output output = new Output(4096);
    kryo.writeClassAndObject(output, sample.value().get());
    kryo.writeClassAndObject(output, sample.value().get());
    Input input = new Input(output.toBytes());
    kryo.readClassAndObject(input);
    kryo.readClassAndObject(input);
    return output.toBytes();
  }

  private static ProcessBuilder kryopp(Samples.Sample sample, String... arguments) {
    List<String> command = new ArrayList<>(List.of(Commands.kryopp()));
    command.addAll(List.of(arguments));
    String jars =
        String.join(
            ":",
            Stream.of(System.getProperty("java.class.path").split(":"))
                .filter(entry -> Files.exists(Path.of(entry)))
                .toList());
    command.addAll(
        List.of(
            "--kryo=5",
            "--references=true",
            "--classpath=" + jars,
            "--configured-by=" + Setups.class.getName() + "." + sample.name()));
    return new ProcessBuilder(command);
  }
}
