package kryopp.tables;

import static kryopp.tables.ClassTable.loaded;

import com.esotericsoftware.kryo.Registration;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes the tables of the JDK, Scala and Spark that this JVM runs: {@code GenerateTables DIR}. One
 * release for each Scala has all its classes written, and must come before the others.
 */
public final class GenerateTables {
  private static final Map<String, String> BASE_RELEASES = Map.of("2.12", "3.5", "2.13", "4.1");
  private static final Pattern JDK_DATA_CLASSES =
      Pattern.compile(
          "java\\.(lang|math|sql|nio|nio\\.charset|time(\\.temporal|\\.chrono)?"
              + "|util(\\.concurrent(\\.atomic|\\.locks)?|\\.function|\\.regex)?)\\.[^.]+"
              + "|java\\.io\\.(File|Serializable|Externalizable)"
              + "|java\\.net\\.(UR[IL]|Inet[46]?(Socket)?Address)|java\\.text\\.[A-Za-z]*Format"
              + "|sun\\.util\\.calendar\\.ZoneInfo"
              + "|sun\\.nio\\.cs\\.(UTF_|US_|ISO_|MS12|KOI8)\\w+");
  private static final Pattern SCALA_DATA_CLASSES =
      Pattern.compile(
          "scala\\.((collection(\\.(immutable|mutable|concurrent|convert|generic))?"
              + "|math|reflect|util(\\.matching)?|concurrent\\.duration)\\.)?[^.]+"
              + "|scala\\.runtime\\.(BoxedUnit|Nothing\\$|Null\\$|\\w*Ref|\\w*Proxy)");
  // What rows hold, which some or all releases do not register.
  private static final List<String> ROW_CLASSES =
      List.of(
          "org.apache.spark.unsafe.types.UTF8String",
          "org.apache.spark.sql.catalyst.expressions.GenericInternalRow",
          "org.apache.spark.sql.catalyst.util.GenericArrayData",
          "org.apache.spark.sql.catalyst.util.ArrayBasedMapData",
          "org.apache.spark.sql.execution.columnar.DefaultCachedBatch");
  // What the algorithms of GraphX and MLlib shuffle, cache and broadcast.
  private static final Pattern ALGORITHM_CLASSES =
      Pattern.compile(
          "org\\.apache\\.spark\\.(graphx\\..*|util\\.(collection\\.(Open|Primitive).*|StatCounter)"
              + "|(Hash|Range)Partitioner|ml(lib)?\\.(linalg|stat|tree|recommendation|clustering"
              + "|fpm|regression|evaluation\\.binary|optim\\.aggregator|feature|classification)\\..*)"
              + "|breeze\\.linalg\\.(Dense(Vector|Matrix)|SparseVector)(\\$mcD\\$sp)?");
  private static final Pattern ALGORITHM_JARS =
      Pattern.compile("(spark-(core|graphx|mllib.*)|breeze)_.*");
  private static final List<String> NO_DATA =
      List.of(
          "org.apache.spark.ml.param.Params",
          "org.apache.spark.rdd.RDD",
          "org.apache.spark.graphx.Graph",
          "scala.Function1");
  private static final Pattern SQL_DATA_CLASSES =
      Pattern.compile(
          "org\\.apache\\.spark\\.sql\\.(Row|catalyst\\.expressions\\.GenericRow(WithSchema)?"
              + "|types\\.([A-Za-z]+Type\\$?|Decimal|NoConstraint\\$|(Max|Fixed)Length))");

  private GenerateTables() {}

  /** The one argument is the folder to write into. */
  public static void main(String[] arguments) throws Exception {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    String sparkVersion = org.apache.spark.package$.MODULE$.SPARK_VERSION();
    String line = sparkVersion.replaceFirst("\\.\\d+$", "");
    String binary = scala.util.Properties.versionNumberString().replaceFirst("\\.\\d+$", "");
    boolean hasUsualScala = line.startsWith("3.") == binary.equals("2.12");
    String spark = "spark-" + line + (hasUsualScala ? "" : "_" + binary);
    String origin = "Spark " + sparkVersion;

    List<String> registrations = new ArrayList<>(List.of("scala\t" + binary));
    registrations.addAll(RegistrationTable.rows());
    write(folder.resolve(spark + ".tsv"), origin, registrations);
    if (hasUsualScala && line.compareTo("3.5") >= 0) {
      write(folder.resolve(spark + "-keys.tsv"), origin, KeyTable.rows());
    }

    ClassTable libraries = libraryClasses();
    Path baseOfSpark = folder.resolve("spark-" + BASE_RELEASES.get(binary) + "-classes.tsv");
    Path baseOfScala = folder.resolve("scala-" + binary + "-classes.tsv");
    Path own = folder.resolve(spark + "-classes.tsv");
    if (!own.equals(baseOfSpark)) {
      Set<String> known = new HashSet<>(Files.readAllLines(baseOfSpark));
      known.addAll(Files.readAllLines(baseOfScala));
      write(
          own, origin, libraries.differences(known, name -> !name.matches("(java|jdk|sun)\\..*")));
      return;
    }
    write(own, origin, libraries.rows(name -> !name.matches("(java|jdk|sun|scala)\\..*")));
    write(baseOfScala, "Scala " + binary, libraries.rows(name -> name.startsWith("scala.")));

    ClassTable jdk = new ClassTable();
    FileSystem modules = FileSystems.getFileSystem(URI.create("jrt:/"));
    for (String module : List.of("java.base", "java.sql")) {
      addDataClasses(jdk, modules.getPath("/modules", module), JDK_DATA_CLASSES);
    }
    write(
        folder.resolve("jdk-classes.tsv"),
        "JDK " + System.getProperty("java.version"),
        jdk.rows(name -> true));
  }

  private static ClassTable libraryClasses() throws Exception {
    ClassTable libraries = new ClassTable();
    for (Registration registration : RegistrationTable.registrations()) {
      libraries.add(registration.getType(), true);
    }
    ROW_CLASSES.forEach(name -> libraries.add(loaded(name), true));
    try (FileSystem jar = jarOf(org.apache.spark.sql.Row.class)) {
      classesIn(jar.getPath("/"), SQL_DATA_CLASSES).forEach(type -> libraries.add(type, true));
    }
    try (FileSystem jar = jarOf(scala.Some.class)) {
      addDataClasses(libraries, jar.getPath("/"), SCALA_DATA_CLASSES);
    }
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (ALGORITHM_JARS.matcher(new File(entry).getName()).matches()) {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(entry))) {
          classesIn(jar.getPath("/"), ALGORITHM_CLASSES).stream()
              .filter(GenerateTables::isAlgorithmData)
              .forEach(type -> libraries.add(type, true));
        }
      }
    }
    return libraries;
  }

  private static boolean isAlgorithmData(Class<?> type) {
    return Serializable.class.isAssignableFrom(type)
        && !type.isInterface()
        && !type.getName()
            .matches(".*(\\$\\$.*|\\$|SaveLoad.*|(Reader|Writer)\\$.*|Summary(Impl)?)")
        && NO_DATA.stream().noneMatch(name -> loaded(name).isAssignableFrom(type));
  }

  private static FileSystem jarOf(Class<?> member) throws IOException, URISyntaxException {
    URI jar = member.getProtectionDomain().getCodeSource().getLocation().toURI();
    return FileSystems.newFileSystem(Path.of(jar));
  }

  private static void addDataClasses(ClassTable table, Path root, Pattern wanted)
      throws IOException {
    for (Class<?> type : classesIn(root, wanted)) {
      if (canHoldData(type)) {
        table.add(type, false);
      }
    }
  }

  private static List<Class<?>> classesIn(Path root, Pattern wanted) throws IOException {
    List<Class<?>> classes = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        String name = root.relativize(file).toString().replace(".class", "").replace('/', '.');
        if (wanted.matcher(name).matches()) {
          classes.add(loaded(name));
        }
      }
    }
    return classes;
  }

  /** Whether a record may hold an instance, or a field may be declared with this type. */
  private static boolean canHoldData(Class<?> type) {
    String name = type.getName();
    if (name.matches(".*(\\$\\$anon|\\$\\d+$|Iterator|Spliterator|Stepper|Task|Builder\\$).*")
        || (name.contains("$mc") && !name.startsWith("scala.Tuple"))) {
      return false;
    }
    boolean fieldType = Modifier.isPublic(type.getModifiers()) && !name.contains("$");
    boolean container =
        Stream.of(Collection.class, Map.class, scala.collection.Iterable.class)
            .anyMatch(family -> family.isAssignableFrom(type));
    boolean companion =
        name.matches("[^$]*\\$") && !name.matches("scala\\.(None|.*\\.Wrappers)\\$");
    // Java serialization names the factory of a collection.
    boolean factory = name.startsWith("scala.collection.");
    boolean serializable = Serializable.class.isAssignableFrom(type) && (!companion || factory);
    return fieldType
        || container
        || serializable
        || name.matches("sun\\..*|scala\\.runtime\\..*|java\\.nio\\.Heap.*");
  }

  private static void write(Path file, String origin, List<String> rows) throws IOException {
    String heading = "# Generated by kryopp.tables.GenerateTables from " + origin + "\n";
    Files.writeString(file, heading + String.join("\n", rows) + "\n");
  }
}
