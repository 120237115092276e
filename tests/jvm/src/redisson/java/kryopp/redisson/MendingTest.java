package kryopp.redisson;

import static kryopp.testing.Commands.kryopp;
import static kryopp.testing.MoreAssertions.assertContains;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Named.named;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.redisson.Redisson;
import org.redisson.api.RBucket;
import org.redisson.api.RMap;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.ByteArrayCodec;
import org.redisson.config.Config;

/** Changes what Redisson has stored in a Redis on loopback, and has Redisson read it back. */
final class MendingTest {
  private static final String KEY = "user:7";
  private static final String OLD_EMAIL = "ann@exmaple.com";
  private static final String NEW_EMAIL = "ann@example.com";
  private static final String CHANGE = ".email = \"" + NEW_EMAIL + "\"";

  @TempDir private static Path folder;
  private static int port;
  private static Process server;
  private static RedissonClient redisson;

  private record Outcome(int status, String output) {}

  /** Commands of bash that give the user at user:7 the new email. Its classes are in app.jar. */
  static Stream<Named<String>> ways() throws IOException {
    Stream.Builder<Named<String>> ways = Stream.builder();
    ways.add(named("the shell", commandsOfThePage(1)));
    String arguments = " app.jar " + NEW_EMAIL;
    ways.add(named("C++", throughFilter(System.getProperty("kryopp.mender") + arguments)));
    // It is empty in a build without the Python module.
    String python = System.getProperty("kryopp.python-mender");
    if (!python.isEmpty()) {
      ways.add(named("Python", throughFilter(python + arguments)));
    }
    return ways.build();
  }

  /** For a program that reads the old bytes and writes the new ones. */
  private static String throughFilter(String program) {
    return "redis-cli --raw GET user:7 | head -c -1 > old.bin && "
        + program
        + " < old.bin > new.bin && redis-cli -e -x EVAL"
        + " 'return redis.call(\"SET\", KEYS[1], ARGV[1], \"KEEPTTL\")' 1 user:7 < new.bin";
  }

  private static String commandsOfThePage(int block) throws IOException {
    Path page = Path.of(System.getProperty("kryopp.root"), "docs", "redis.md");
    return Files.readString(page).split("```sh\n")[block].split("```")[0];
  }

  @BeforeAll
  static void startRedis() throws Exception {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      port = free.getLocalPort();
    }
    server =
        new ProcessBuilder("redis-server", "--bind", "127.0.0.1", "--port", "" + port, "--save", "")
            .directory(folder.toFile())
            .start();
    assertTrue(server.inputReader().lines().anyMatch(line -> line.contains("Ready to accept")));
    Config config = new Config();
    config
        .useSingleServer()
        .setAddress("redis://127.0.0.1:" + port)
        .setConnectionMinimumIdleSize(1);
    redisson = Redisson.create(config);
    Path classes = Path.of(User.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Files.createSymbolicLink(folder.resolve("app.jar"), classes);
  }

  @AfterAll
  static void stopRedis() throws InterruptedException {
    server.destroy();
    server.waitFor();
    if (redisson != null) {
      redisson.shutdown();
    }
  }

  @BeforeEach
  void storeTheUser() {
    redisson.getBucket(KEY).set(User.withEmail(OLD_EMAIL), Duration.ofHours(1));
  }

  private static Outcome run(String commands) throws IOException, InterruptedException {
    String ownCommands =
        "redis-cli() { command redis-cli -h 127.0.0.1 -p \"$PORT\" \"$@\"; }\n"
            + "kryopp() { \"$KRYOPP\" \"$@\"; }\n";
    ProcessBuilder builder = new ProcessBuilder("bash", "-c", ownCommands + commands);
    builder.environment().putAll(Map.of("PORT", "" + port, "KRYOPP", kryopp()));
    Process bash = builder.directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Outcome(bash.waitFor(), output);
  }

  private static byte[] bytesAt(String key) {
    return redisson.<byte[]>getBucket(key, ByteArrayCodec.INSTANCE).get();
  }

  @ParameterizedTest
  @MethodSource("ways")
  void nothingElseChanges(String commands) throws Exception {
    assertEquals(new Outcome(0, "OK\n"), run(commands));
    RBucket<User> mended = redisson.getBucket(KEY);
    assertEquals(User.withEmail(NEW_EMAIL).describe(), mended.get().describe());
    assertTrue(mended.remainTimeToLive() > 0);
    redisson.getBucket("expected").set(User.withEmail(NEW_EMAIL));
    assertArrayEquals(bytesAt("expected"), bytesAt(KEY));
  }

  @Test
  void anEntryOfAMapChanges() throws Exception {
    RMap<String, User> users = redisson.getMap("users");
    users.putAll(Map.of("ann", User.withEmail(OLD_EMAIL), "bob", User.withEmail("bob")));
    users.expire(Duration.ofHours(1));
    assertEquals(new Outcome(0, "0\n"), run(commandsOfThePage(2)));
    assertEquals(User.withEmail(NEW_EMAIL).describe(), users.get("ann").describe());
    assertEquals("bob", users.get("bob").email);
    assertTrue(users.remainTimeToLive() > 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        ".emial = 1; no field 'emial'",
        ".email = [; syntax error",
        ".email; jq: error",
        "empty; no records came in",
        ".id = 1234567890123456789; may have been rounded"
      })
  void aFailedStepStoresNothing(String change, String message) throws Exception {
    byte[] before = bytesAt(KEY);
    Outcome outcome = run(commandsOfThePage(1).replace(CHANGE, change));
    assertNotEquals(0, outcome.status());
    assertContains(outcome.output(), message);
    assertArrayEquals(before, bytesAt(KEY));
  }

  @Test
  void aValueThatHasGoneInTheMeantimeIsNotStoredAgain() throws Exception {
    String removingJq = "jq() { redis-cli DEL user:7 >&2; command jq \"$@\"; }\n";
    Outcome outcome = run(removingJq + commandsOfThePage(1));
    assertNotEquals(0, outcome.status());
    assertContains(outcome.output(), "not stored");
    assertFalse(redisson.getBucket(KEY).isExists());
  }

  @Test
  void aCounterIsNotReplacedByKryo() throws Exception {
    redisson.getAtomicLong(KEY).set(41);
    Outcome outcome = run(commandsOfThePage(1).replace(CHANGE, ".\"@value\" = 42"));
    assertContains(outcome.output(), "not stored");
    assertEquals(41, redisson.getAtomicLong(KEY).get());
  }
}
