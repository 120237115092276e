package kryopp.spark.internal;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.io.UnsafeInput;
import com.esotericsoftware.kryo.io.UnsafeOutput;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.Serializer;
import scala.util.Properties;

/**
 * The job's Kryo, as it is used with one worker. Both ends of the pipe are ours, so the worker's
 * classes all get ids, and references are off unless its types can hold them.
 */
final class WorkerKryo {
  private static final int FIRST_BUFFER_BYTES = 4096;

  final Kryo kryo;

  private final boolean isUnsafe;
  private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
  private final List<Class<?>> workerClasses = new ArrayList<>();

  /** Reads the rest of the worker's hello, after its version. */
  WorkerKryo(Input hello) {
    boolean needsReferences = hello.readBoolean();
    KryoSerializer serializer = serializerOfJob(needsReferences);
    isUnsafe = serializer.newKryoOutput() instanceof UnsafeOutput;
    kryo = serializer.newKryo();
    kryo.setReferences(needsReferences && kryo.getReferences());
    kryo.setAutoReset(true);
    for (long left = hello.readVarLong(true); left > 0; left--) {
      register(hello.readString());
    }
  }

  private static KryoSerializer serializerOfJob(boolean needsReferences) {
    Serializer own = SparkEnv.get().serializer();
    boolean makesSparksKryo =
        own.getClass() == KryoSerializer.class || own instanceof kryopp.spark.KryoSerializer;
    if (own instanceof KryoSerializer && !makesSparksKryo) {
      return (KryoSerializer) own;
    }
    SparkConf conf = SparkEnv.get().conf().clone();
    // Field serializers that are made with references off have a quicker way with strings.
    return new KryoSerializer(
        needsReferences ? conf : conf.set("spark.kryo.referenceTracking", "false"));
  }

  private void register(String name) {
    Class<?> type;
    try {
      type = Class.forName(name, false, loader);
    } catch (ClassNotFoundException absent) {
      // It may be for another job. If an operation needs it, the worker says so.
      return;
    }
    if (type.isArray() || type.isEnum() || !Modifier.isAbstract(type.getModifiers())) {
      kryo.register(type);
      workerClasses.add(type);
    }
  }

  /** The answer to the hello. */
  void writeTable(Output table) {
    table.writeString(Properties.versionNumberString());
    table.writeBoolean(isUnsafe);
    table.writeBoolean(kryo.getReferences());
    new RegistrationTable(kryo, workerClasses).write(table);
  }

  /** Empty if there is no such class. */
  byte[] classFile(String name) throws IOException {
    try (InputStream file = loader.getResourceAsStream(name.replace('.', '/') + ".class")) {
      return file == null ? new byte[0] : IOUtils.toByteArray(file);
    }
  }

  Output newOutput(int capacity) {
    return isUnsafe
        ? new UnsafeOutput(capacity + FIRST_BUFFER_BYTES, Frame.LARGEST)
        : new Output(capacity + FIRST_BUFFER_BYTES, Frame.LARGEST);
  }

  Input newInput() {
    return isUnsafe ? new UnsafeInput() : new Input();
  }
}
