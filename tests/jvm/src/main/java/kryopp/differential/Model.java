package kryopp.differential;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Random classes, compiled into a folder and loaded. */
record Model(ClassLoader loader, List<Class<?>> classes) {
  // Opening all of Spark's jars would take the compiler longer than its work.
  private static final String LIBRARIES =
      Stream.of(System.getProperty("java.class.path").split(":"))
          .filter(jar -> jar.matches(".*/(kryo|scala-library|spark-core)[^/]*\\.jar"))
          .collect(Collectors.joining(":"));

  static Model compile(String source, Path folder) throws IOException, ClassNotFoundException {
    Path file = Files.writeString(folder.resolve("Model.java"), source);
    String[] arguments = {
      "-proc:none", "-nowarn", "-encoding", "UTF-8", "-cp", LIBRARIES, file.toString()
    };
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) != 0) {
      throw new IllegalStateException(file + " does not compile");
    }
    ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> member : loader.loadClass("Model").getDeclaredClasses()) {
      classes.add(member);
      classes.addAll(List.of(member.getDeclaredClasses()));
    }
    classes.sort(Comparator.comparing(Class::getName));
    return new Model(loader, classes);
  }

  /** Its dumps are compared with what the JVM has read, in which a hash table has a new order. */
  boolean hasSerializers() {
    return loader.getResource("Setup.class") != null;
  }

  boolean hasRecords() {
    return classes.stream().anyMatch(Class::isRecord);
  }
}
