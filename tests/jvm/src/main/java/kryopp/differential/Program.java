package kryopp.differential;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Runs kryopp on files in the folder of a model's classes. */
final class Program {
  private final Path executable;
  private final Path folder;
  private final Path errors;
  private List<String> command;

  /** kryopp and the JVM disagree. */
  static final class Disagreement extends Exception {
    private static final long serialVersionUID = 1;

    Disagreement(String message) {
      super(message);
    }
  }

  Program(Path executable, Path folder) {
    this.executable = executable;
    this.folder = folder;
    errors = folder.resolve("errors.txt");
  }

  byte[] run(String verb, byte[] input, List<String> options)
      throws IOException, InterruptedException, Disagreement {
    Path file = Files.write(folder.resolve("input.bin"), input);
    command = new ArrayList<>(List.of(executable.toString(), verb, file.toString()));
    command.add("--classpath=" + folder);
    command.addAll(options);
    if (verb.equals("convert") || verb.equals("encode")) {
      command.addAll(List.of("-o", "-"));
    }
    Process process = new ProcessBuilder(command).redirectError(errors.toFile()).start();
    byte[] output = process.getInputStream().readAllBytes();
    if (process.waitFor() != 0) {
      throw disagreement("exit " + process.exitValue() + ": " + Files.readString(errors).strip());
    }
    return output;
  }

  /** Those of the last run. */
  List<String> warnings() throws IOException {
    return Files.readAllLines(errors);
  }

  Disagreement disagreement(String what, byte[] expected) throws IOException {
    return disagreement(what + " " + Files.write(folder.resolve("expected.bin"), expected));
  }

  Disagreement disagreement(String what) {
    return new Disagreement(
        command.stream().collect(Collectors.joining("' '", what + "\n  '", "'")));
  }
}
