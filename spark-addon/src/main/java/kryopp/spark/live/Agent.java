package kryopp.spark.live;

import java.io.File;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import kryopp.spark.Insight;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;

/**
 * How {@code kryopp run} gets the plugin into a driver. Any setting could be replaced by the job's
 * flags, files or code. So this Java agent adds to the settings when they are final, which is just
 * before Spark loads its plugins.
 */
public final class Agent implements ClassFileTransformer {
  private static final String FOLDER_VARIABLE = "KRYOPP_RUN_FOLDER";
  private static final String LOADER_OF_PLUGINS =
      "org/apache/spark/internal/plugin/PluginContainer$";
  private static final String CONTEXT = "Lorg/apache/spark/SparkContext;";

  private final Instrumentation jvm;

  private Agent(Instrumentation jvm) {
    this.jvm = jvm;
  }

  /** Called by the JVM. */
  public static void premain(String unused, Instrumentation jvm) {
    jvm.addTransformer(new Agent(jvm));
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
    // Another loader might not see this class.
    if (!LOADER_OF_PLUGINS.equals(name) || loader != Agent.class.getClassLoader()) {
      return null;
    }
    jvm.removeTransformer(this);
    return Patch.applyTo(bytes);
  }

  /** Called by the patched class, for each new context. */
  public static void attach(SparkContext spark) {
    Background.attempt(
        "add kryopp's plugin",
        () -> {
          SparkConf conf = spark.conf();
          if (!spark.isLocal()) {
            shipAddOn(spark);
          }
          conf.set(SampleSettings.DIR, "file:" + System.getenv(FOLDER_VARIABLE));
          append(conf, "spark.plugins.defaultList", Insight.class.getName());
        });
  }

  /** An executor fetches these jars before it loads its plugins. */
  private static void shipAddOn(SparkContext spark) throws Exception {
    String key = "spark.app.initial.jar.urls";
    File jar = new File(Agent.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    // Spark serves only one file of a name, and the job may ship the add-on itself.
    if (!(spark.conf().get(key, "") + ",").contains("/" + jar.getName() + ",")) {
      append(spark.conf(), key, spark.env().rpcEnv().fileServer().addJar(jar));
    }
  }

  private static void append(SparkConf conf, String key, String item) {
    String list = conf.get(key, "").trim();
    conf.set(key, list.isEmpty() ? item : list + "," + item);
  }

  /** Has {@code PluginContainer.apply(SparkContext, Map)} call {@link #attach} first. */
  private static final class Patch extends ClassVisitor {
    private Patch(ClassWriter writer) {
      super(Opcodes.ASM9, writer);
    }

    static byte[] applyTo(byte[] bytes) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      new ClassReader(bytes).accept(new Patch(writer), 0);
      return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String type, String generics, String[] exceptions) {
      MethodVisitor method = super.visitMethod(access, name, type, generics, exceptions);
      if (!name.equals("apply") || !type.startsWith("(" + CONTEXT)) {
        return method;
      }
      return new MethodVisitor(api, method) {
        @Override
        public void visitCode() {
          super.visitCode();
          String agent = Agent.class.getName().replace('.', '/');
          visitVarInsn(Opcodes.ALOAD, 1);
          visitMethodInsn(Opcodes.INVOKESTATIC, agent, "attach", "(" + CONTEXT + ")V", false);
        }
      };
    }
  }
}
