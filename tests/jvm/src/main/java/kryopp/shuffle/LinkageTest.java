package kryopp.shuffle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import kryopp.spark.shuffle.Releases;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.FieldInsnNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The jar is compiled against one Spark and Scala. Even its rarest path must link on this one. */
@Tag("quick")
final class LinkageTest {
  @Test
  void thisReleaseIsKnown() {
    assertTrue(Releases.isKnown());
  }

  @Test
  void everyMemberThatTheJarUsesExists() throws Exception {
    Set<String> missing = new TreeSet<>();
    int checked = 0;
    File path =
        new File(Releases.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (JarFile jar = new JarFile(path)) {
      for (JarEntry entry : jar.stream().toList()) {
        if (entry.getName().matches("kryopp/spark/(codec/|shuffle/|Kryo|Shuffle).*\\.class")) {
          ClassNode type = new ClassNode();
          new ClassReader(jar.getInputStream(entry)).accept(type, 0);
          for (var method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
              if (instruction instanceof MethodInsnNode call) {
                check(call.owner, call.name + call.desc, missing);
                checked++;
              } else if (instruction instanceof FieldInsnNode field) {
                check(field.owner, field.name + field.desc, missing);
              }
            }
          }
        }
      }
    }
    assertEquals(Set.of(), missing);
    assertTrue(checked > 0);
  }

  private static void check(String owner, String member, Set<String> missing) throws Exception {
    if (!owner.startsWith("java/") && !owner.startsWith("[")) {
      Class<?> type =
          Class.forName(owner.replace('/', '.'), false, LinkageTest.class.getClassLoader());
      if (!has(type, member)) {
        missing.add(owner + "." + member);
      }
    }
  }

  private static boolean has(Class<?> type, String member) {
    String name = member.substring(0, Math.max(0, member.indexOf('(')));
    Stream<String> own =
        switch (name) {
          case "" ->
              Stream.of(type.getDeclaredFields())
                  .map(field -> field.getName() + Type.getDescriptor(field.getType()));
          case "<init>" ->
              Stream.of(type.getDeclaredConstructors())
                  .map(each -> name + Type.getConstructorDescriptor(each));
          default ->
              Stream.of(type.getDeclaredMethods())
                  .filter(method -> method.getName().equals(name))
                  .map(method -> name + Type.getMethodDescriptor(method));
        };
    List<Class<?>> parents = new ArrayList<>(Arrays.asList(type.getInterfaces()));
    if (type.getSuperclass() != null) {
      parents.add(type.getSuperclass());
    }
    return own.anyMatch(member::equals) || parents.stream().anyMatch(each -> has(each, member));
  }
}
