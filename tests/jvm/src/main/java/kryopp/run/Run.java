package kryopp.run;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import kryopp.run.jobs.Jobs;
import kryopp.testing.Commands;

/** One command that has ended, and the folder that {@code kryopp run} was given for it. */
record Run(Path folder, int status, String out, String err) {
  static final Path FOLDER = Path.of(System.getProperty("kryopp.folder"));
  static final Path SPARK = Path.of(System.getProperty("kryopp.spark.home"));
  static final ObjectMapper JSON = new ObjectMapper();
  static final String LOCAL = "local[2]";
  static final String CLUSTER = "local-cluster[2,1,1024]";

  /** These JVMs are short-lived, so their optimising compiler would only take a core away. */
  private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  /** One of Spark's commands, with the options that all tests have. */
  static List<String> spark(String command, String master) {
    return new ArrayList<>(
        List.of(
            SPARK.resolve("bin").resolve(command).toString(),
            "--master=" + master,
            "--conf=spark.ui.enabled=false",
            "--conf=spark.master.rest.enabled=false",
            "--conf=spark.executor.extraJavaOptions=" + QUICK_JVM));
  }

  static List<String> submit(String master, String job, int records, List<String> options) {
    List<String> command = spark("spark-submit", master);
    command.addAll(options);
    command.addAll(List.of("--class", Jobs.class.getName(), "jobs.jar", job, "" + records));
    return command;
  }

  static List<String> wrapped(String name, List<String> job) {
    List<String> command = new ArrayList<>(List.of(Commands.kryopp(), "run", "-o", name, "--"));
    command.addAll(job);
    return command;
  }

  static Run of(String name, List<String> job) throws IOException, InterruptedException {
    return await(name, start(name, wrapped(name, job), ""));
  }

  static Process start(String name, List<String> command, String input) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(FOLDER.toFile())
            .redirectInput(Files.writeString(FOLDER.resolve(name + ".in"), input).toFile())
            .redirectOutput(FOLDER.resolve(name + ".out").toFile())
            .redirectError(FOLDER.resolve(name + ".err").toFile());
    builder.environment().put("SPARK_HOME", SPARK.toString());
    builder.environment().put("PYTHONPATH", SPARK.getParent().toString());
    builder.environment().put("SPARK_SUBMIT_OPTS", QUICK_JVM + " -Duser.home=" + FOLDER);
    builder.environment().put("SPARK_SCALA_VERSION", isSpark3() ? "2.12" : "2.13");
    return builder.start();
  }

  static Run await(String name, Process process) throws IOException, InterruptedException {
    int status = process.waitFor();
    return new Run(
        FOLDER.resolve(name),
        status,
        Files.readString(FOLDER.resolve(name + ".out")),
        Files.readString(FOLDER.resolve(name + ".err")));
  }

  /** What another command of kryopp's prints. */
  static String kryopp(Object... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(Commands.kryopp()));
    List.of(arguments).forEach(argument -> command.add(argument.toString()));
    return await("kryopp", start("kryopp", command, "")).succeeded().out();
  }

  private static boolean isSpark3() {
    return SPARK.getParent().getFileName().toString().startsWith("3.");
  }

  Run succeeded() {
    assertEquals(0, status, err);
    assertEquals(List.of(), err.lines().filter(line -> line.contains("WARN Insight")).toList());
    return this;
  }

  JsonNode report() throws IOException {
    return JSON.readTree(folder.resolve("report.json").toFile());
  }

  /** The report in the terminal, with its lines joined. */
  String text() {
    return err.substring(err.lastIndexOf("\nReport on ")).replace("\n  ", " ");
  }

  String result() {
    return out.lines().filter(line -> line.contains("result: ")).collect(Collectors.joining());
  }

  /** The printed block, as a shell takes it apart. */
  List<String> block() throws IOException, InterruptedException {
    String block =
        text().lines().filter(line -> line.startsWith("--conf ")).collect(Collectors.joining("\n"));
    return block.isEmpty()
        ? List.of()
        : Commands.output("sh", "-c", "printf '%s\\n' " + block).lines().toList();
  }
}
