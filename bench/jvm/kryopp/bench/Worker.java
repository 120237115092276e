package kryopp.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;

/**
 * Runs one codec on one workload for kryopp-bench, which sends one command a line. Times are the
 * thread's CPU time in nanoseconds.
 *
 * <pre>
 * encode PASSES   answers the time
 * decode PASSES   answers the time and the unsigned checksum of one pass
 * bytes           answers the size of the stream, and after that line the stream
 * </pre>
 */
public final class Worker {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final Codec codec;
  private final long expectedChecksum;
  private final PrintStream answers;

  private Worker(Codec codec, long expectedChecksum, PrintStream answers) {
    this.codec = codec;
    this.expectedChecksum = expectedChecksum;
    this.answers = answers;
  }

  public static void main(String[] args) throws IOException {
    if (args.length != 2) {
      System.err.println("usage: Worker CODEC WORKLOAD");
      System.exit(2);
    }
    // Whatever a library prints must not be taken for an answer.
    PrintStream answers = System.out;
    System.setOut(System.err);

    Workload<?> workload = Workload.named(args[1]);
    Codec codec = codecNamed(args[0], workload);
    codec.encode();
    Worker worker = new Worker(codec, workload.expectedChecksum(), answers);
    BufferedReader commands =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      worker.obey(line.split(" "));
    }
  }

  private static Codec codecNamed(String name, Workload<?> workload) {
    return switch (name) {
      case "spark" -> SparkCodec.kryo(workload);
      case "spark-safe" -> SparkCodec.safeKryo(workload);
      case "java" -> SparkCodec.java(workload);
      case "kryo5" -> new Kryo5Codec(workload);
      case "fory" -> new ForyCodec(workload);
      default -> throw new IllegalArgumentException("unknown codec: " + name);
    };
  }

  private void obey(String[] command) {
    switch (command[0]) {
      case "encode" -> timeEncode(Long.parseLong(command[1]));
      case "decode" -> timeDecode(Long.parseLong(command[1]));
      case "bytes" -> sendBytes();
      default -> throw new IllegalArgumentException("unknown command: " + command[0]);
    }
    answers.flush();
  }

  private void timeEncode(long passes) {
    long start = THREADS.getCurrentThreadCpuTime();
    for (long pass = 0; pass < passes; pass++) {
      codec.encode();
    }
    long elapsed = THREADS.getCurrentThreadCpuTime() - start;
    answers.println(elapsed);
  }

  private void timeDecode(long passes) {
    long checksum = 0;
    long start = THREADS.getCurrentThreadCpuTime();
    for (long pass = 0; pass < passes; pass++) {
      checksum = codec.decode();
      if (checksum != expectedChecksum) {
        throw new IllegalStateException(
            "the decoded records sum to " + checksum + ", not " + expectedChecksum);
      }
    }
    long elapsed = THREADS.getCurrentThreadCpuTime() - start;
    answers.println(elapsed + " " + Long.toUnsignedString(checksum));
  }

  private void sendBytes() {
    byte[] bytes = codec.bytes();
    answers.println(bytes.length);
    answers.write(bytes, 0, bytes.length);
  }
}
