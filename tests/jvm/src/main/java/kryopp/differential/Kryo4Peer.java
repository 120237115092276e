package kryopp.differential;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.io.UnsafeInput;
import com.esotericsoftware.kryo.io.UnsafeOutput;
import com.esotericsoftware.kryo.serializers.CompatibleFieldSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import com.esotericsoftware.kryo.serializers.TaggedFieldSerializer;
import com.esotericsoftware.kryo.serializers.VersionFieldSerializer;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.serializer.KryoSerializer;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** Kryo 4, plain or as Spark sets it up. */
public final class Kryo4Peer implements Peer {
  private final Kryo kryo;
  private final boolean unsafe;

  /** Spark makes its registrator from a name, so the calls reach it through a static field. */
  public static final class Registrator implements KryoRegistrator {
    private static List<Settings.Entry> entries;

    @Override
    public void registerClasses(Kryo kryo) {
      entries.forEach(entry -> register(kryo, entry));
    }
  }

  Kryo4Peer(Settings settings, ClassLoader loader) {
    unsafe = settings.unsafe();
    if (settings.engine() == Settings.Engine.SPARK) {
      Registrator.entries = settings.entries();
      SparkConf conf =
          new SparkConf(false)
              .set(
                  "spark.kryo.registrator",
                  settings.byCode() ? "Setup$Registrator" : Registrator.class.getName())
              .set("spark.kryo.referenceTracking", String.valueOf(settings.references()));
      KryoSerializer serializer = new KryoSerializer(conf);
      serializer.setDefaultClassLoader(loader);
      Thread.currentThread().setContextClassLoader(loader);
      kryo = serializer.newKryo();
    } else {
      kryo = new Kryo();
      kryo.setReferences(settings.references());
      kryo.setInstantiatorStrategy(
          new Kryo.DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
      settings.entries().forEach(entry -> register(kryo, entry));
      settings.configure(kryo, loader);
    }
    kryo.setClassLoader(loader);
  }

  private static void register(Kryo kryo, Settings.Entry entry) {
    Class<?> type = entry.type();
    Serializer<?> serializer =
        switch (entry.serializer()) {
          case "field" -> new FieldSerializer<>(kryo, type);
          case "compatible" -> new CompatibleFieldSerializer<>(kryo, type);
          case "tagged" -> new TaggedFieldSerializer<>(kryo, type);
          case "version" -> new VersionFieldSerializer<>(kryo, type);
          case "java" -> new JavaSerializer();
          default -> kryo.getDefaultSerializer(type);
        };
    if (entry.id() == 0) {
      kryo.register(type, serializer);
    } else {
      kryo.register(type, serializer, entry.id());
    }
  }

  @Override
  public void write(List<Object> records, ByteArrayOutputStream bytes) {
    for (Object record : records) {
      Output output = unsafe ? new UnsafeOutput(4096, MAX_RECORD) : new Output(4096, MAX_RECORD);
      kryo.writeClassAndObject(output, record);
      bytes.writeBytes(output.toBytes());
    }
  }

  @Override
  public List<Object> readAll(byte[] bytes) {
    // Kryo writes into the buffer while it reads a string.
    Input input = unsafe ? new UnsafeInput(bytes.clone()) : new Input(bytes.clone());
    List<Object> records = new ArrayList<>();
    while (input.position() < bytes.length) {
      records.add(kryo.readClassAndObject(input));
    }
    return records;
  }
}
