package kryopp.spark.live;

import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.Serializer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.IOUtils;
import org.apache.spark.SparkConf;
import org.apache.xbean.asm9.ClassReader;

/** A jar of the classes that a sample needs, so that it opens without the application's. */
final class ClassFiles {
  private static final int MOST_CODE_CLASSES = 500;
  private static final int CLASS_CONSTANT = 7;

  /** kryopp has models of these, and needs none of their code. */
  private static final Pattern FRAMEWORK =
      Pattern.compile(
          "(scala|org\\.apache\\.spark|com\\.esotericsoftware|com\\.twitter\\.chill|kryopp\\.spark)\\..*");

  private final Map<String, Class<?>> classes = new TreeMap<>();
  private final Set<Class<?>> followed = new HashSet<>();
  private final Set<String> named = new HashSet<>();
  private final Deque<String> code = new ArrayDeque<>();

  /** Takes the classes that were met in the records, and their serializers. */
  ClassFiles(SparkConf conf, Collection<Class<?>> met) {
    for (Class<?> type : met) {
      if (Serializer.class.isAssignableFrom(type)
          || KryoSerializable.class.isAssignableFrom(type)) {
        addCode(type.getName());
      }
      if (!Serializer.class.isAssignableFrom(type)) {
        addWritten(type);
      }
    }
    // kryopp reads a hand-written serializer by following its code, from where it is made.
    if (!code.isEmpty()) {
      Settings.registrators(conf).forEach(this::addCode);
    }
    for (int count = 0; count < MOST_CODE_CLASSES && !code.isEmpty(); count++) {
      followCode(code.remove());
    }
  }

  void writeJar(OutputStream stream) throws IOException {
    try (ZipOutputStream jar = new ZipOutputStream(stream)) {
      for (Class<?> type : classes.values()) {
        byte[] bytes = fileOf(type);
        if (bytes != null) {
          jar.putNextEntry(new ZipEntry(entryOf(type)));
          jar.write(bytes);
        }
      }
    }
  }

  private static String entryOf(Class<?> type) {
    return type.getName().replace('.', '/') + ".class";
  }

  /** What has none, such as a lambda, is kryopp's to know or refuse. */
  private static byte[] fileOf(Class<?> type) throws IOException {
    try (InputStream bytes = type.getClassLoader().getResourceAsStream(entryOf(type))) {
      return bytes == null ? null : IOUtils.toByteArray(bytes);
    }
  }

  private void addCode(String name) {
    if (!FRAMEWORK.matcher(name).matches() && named.add(name)) {
      code.add(name);
    }
  }

  private void followCode(String name) {
    try {
      Class<?> type = Class.forName(name, false, Thread.currentThread().getContextClassLoader());
      byte[] bytes = isOfJdk(type) || type.isArray() ? null : fileOf(type);
      if (bytes == null) {
        return;
      }
      follow(type);
      ClassReader file = new ClassReader(bytes);
      char[] buffer = new char[file.getMaxStringLength()];
      for (int item = 1; item < file.getItemCount(); item++) {
        int offset = file.getItem(item);
        if (offset > 0 && bytes[offset - 1] == CLASS_CONSTANT) {
          addCode(file.readUTF8(offset, buffer).replace('/', '.'));
        }
      }
    } catch (ClassNotFoundException
        | IOException
        | LinkageError
        | IllegalArgumentException absent) {
      // kryopp names what it misses.
      return;
    }
  }

  private void addWritten(Class<?> type) {
    try {
      follow(type);
    } catch (LinkageError absent) {
      add(type);
    }
  }

  /** A field's type matters even if it is always null, as a final one has no class on the wire. */
  private void follow(Class<?> type) {
    if (type == null || !followed.add(type)) {
      return;
    }
    add(type);
    follow(type.getComponentType());
    follow(type.getSuperclass());
    for (Field field : type.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers())) {
        continue;
      }
      add(field.getType());
      if (Modifier.isFinal(field.getType().getModifiers()) && !isOfJdk(field.getType())) {
        follow(field.getType());
      }
    }
  }

  private void add(Class<?> type) {
    if (type == null || isOfJdk(type)) {
      return;
    }
    if (type.isArray()) {
      add(type.getComponentType());
    } else if (classes.put(type.getName(), type) == null) {
      add(type.getSuperclass());
      for (Class<?> each : type.getInterfaces()) {
        add(each);
      }
    }
  }

  static boolean isOfJdk(Class<?> type) {
    ClassLoader owner = type.getClassLoader();
    return owner == null || owner == ClassLoader.getSystemClassLoader().getParent();
  }
}
