package kryopp.spark.live;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.xbean.asm9.ClassReader;

/**
 * The job's own classes that have a method which Java serialization calls and Kryo does not, or
 * that add a field to a collection, of which Kryo writes only the elements. No sample shows what a
 * job collects, a zero value or a rare record, so a switch to Kryo is unsafe if the job uses such a
 * class and no sample holds it.
 */
final class JavaHooks {
  private static final Pattern HOOK =
      Pattern.compile("readObject|writeObject|readResolve|writeReplace|readExternal");
  private static final Pattern NOT_THE_JOBS =
      Pattern.compile("(javax?|jdk|sun|scala|py4j|org\\.apache\\.spark|kryopp\\.spark)\\..*");

  /** The start of a class's name that its organisation's classes share. */
  private static final Pattern OWNER =
      Pattern.compile("((org\\.apache|com\\.github|io\\.github)\\.[^.]+\\.|([^.]+\\.){0,2})");

  /** These travel in closures, which keep Java serialization. */
  private static final Pattern OF_CLOSURES =
      Pattern.compile(
          "scala\\.Function\\d+|org\\.apache\\.spark\\.(api\\.java\\.function\\..*|Partition(er)?|rdd\\.RDD)");

  private final Set<String> unused = new ConcurrentSkipListSet<>();
  private final Set<String> used = new ConcurrentSkipListSet<>();

  JavaHooks(Collection<String> classes) {
    unused.addAll(classes);
  }

  /** The job's own classes are those with the owner of the code that is making its context. */
  static JavaHooks ofCaller(Collection<File> jars) throws IOException {
    Set<String> owners = new HashSet<>();
    Set<File> places = new HashSet<>(jars);
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String name = frame.getClassName();
      Class<?> type = NOT_THE_JOBS.matcher(name).matches() ? null : load(name);
      if (type != null && type.getProtectionDomain().getCodeSource() != null) {
        URL place = type.getProtectionDomain().getCodeSource().getLocation();
        Matcher owner = OWNER.matcher(name);
        owner.lookingAt();
        owners.add(owner.group().replace('.', '/'));
        places.add(FileUtils.toFile(place));
      }
    }
    Set<String> found = new TreeSet<>();
    for (File place : places) {
      if (place != null && place.isFile()) {
        addFrom(place, owners, found);
      }
    }
    return new JavaHooks(found);
  }

  private static void addFrom(File file, Set<String> owners, Set<String> found) throws IOException {
    try (ZipFile jar = new ZipFile(file)) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        String path = entry.getName();
        // Kryo keeps a Scala object single by itself.
        if (!path.endsWith(".class") || path.endsWith("$.class") || !isOwned(path, owners)) {
          continue;
        }
        String name = path.substring(0, path.lastIndexOf('.')).replace('/', '.');
        try (InputStream bytes = jar.getInputStream(entry)) {
          // Few classes pass this, and only those are loaded.
          if (isSuspect(IOUtils.toByteArray(bytes)) && lossOf(load(name)) != null) {
            found.add(name);
          }
        }
      }
    }
  }

  private static boolean isOwned(String path, Set<String> owners) {
    return owners.stream()
        .anyMatch(own -> own.isEmpty() ? !path.contains("/") : path.startsWith(own));
  }

  private static boolean isSuspect(byte[] file) {
    if (HOOK.matcher(new String(file, StandardCharsets.ISO_8859_1)).find()) {
      return true;
    }
    try {
      return String.valueOf(new ClassReader(file).getSuperName()).startsWith("java/util/");
    } catch (RuntimeException tooNewForSpark) {
      return true;
    }
  }

  /** Such as "readObject Kryo does not call". Null if the class loses nothing, or is no data. */
  private static String lossOf(Class<?> type) {
    if (type == null || !Serializable.class.isAssignableFrom(type) || isOfClosures(type)) {
      return null;
    }
    try {
      Stream<String> hooks =
          Arrays.stream(type.getDeclaredMethods())
              .map(Method::getName)
              .filter(name -> HOOK.matcher(name).matches())
              .sorted()
              .map(name -> name + " Kryo does not call");
      return Stream.concat(hooks, addedFields(type)).findFirst().orElse(null);
    } catch (LinkageError lacksClasses) {
      return null;
    }
  }

  private static Stream<String> addedFields(Class<?> type) {
    boolean isCollection =
        Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    return Arrays.stream(isCollection ? type.getDeclaredFields() : new Field[0])
        .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
        .filter(field -> !field.isSynthetic())
        .map(field -> "field " + field.getName() + " Kryo does not write");
  }

  private static boolean isOfClosures(Class<?> type) {
    return type != null
        && (OF_CLOSURES.matcher(type.getName()).matches()
            || isOfClosures(type.getSuperclass())
            || Arrays.stream(type.getInterfaces()).anyMatch(JavaHooks::isOfClosures));
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
    } catch (ClassNotFoundException | LinkageError absent) {
      return null;
    }
  }

  /** Those that no JVM is yet known to use. */
  Set<String> unused() {
    return unused;
  }

  /** The classes that this JVM has begun to use since the last call. */
  String[] takeNewlyUsed() {
    String[] names =
        unused.stream().filter(name -> isInitialized(load(name))).toArray(String[]::new);
    noteUsed(Arrays.asList(names));
    return names;
  }

  void noteUsed(List<String> names) {
    used.addAll(names);
    names.forEach(unused::remove);
  }

  /** A class has no instance until it is initialized. A JDK that does not tell gets a yes. */
  private static boolean isInitialized(Class<?> type) {
    try {
      Class<?> unsafe = Class.forName("sun.misc.Unsafe");
      return type != null
          && !(Boolean)
              unsafe
                  .getMethod("shouldBeInitialized", Class.class)
                  .invoke(FieldUtils.readDeclaredStaticField(unsafe, "theUnsafe", true), type);
    } catch (ReflectiveOperationException sinceJdk22) {
      return true;
    }
  }

  /** Why Kryo is not proven, given the classes that the samples hold. Null if it is. */
  String problem(Set<Class<?>> sampled, Kryo kryo) {
    takeNewlyUsed();
    kryo.setRegistrationRequired(false);
    for (String name : used) {
      Class<?> type = load(name);
      if (type != null && !sampled.contains(type) && !hasOwnSerializer(type, kryo)) {
        return "the job uses "
            + name
            + ", whose "
            + lossOf(type)
            + ", and no sample holds one. Register that class with Kryo's"
            + " JavaSerializer in a spark.kryo.registrator, and run this again";
      }
    }
    return null;
  }

  private static boolean hasOwnSerializer(Class<?> type, Kryo kryo) {
    String serializer = kryo.getSerializer(type).getClass().getName();
    return !serializer.equals(FieldSerializer.class.getName())
        && !serializer.matches(".*\\.(Collection|Map|Traversable)Serializer");
  }
}
