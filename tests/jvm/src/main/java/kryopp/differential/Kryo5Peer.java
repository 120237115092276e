package kryopp.differential;

import com.esotericsoftware.kryo.kryo5.Kryo;
import com.esotericsoftware.kryo.kryo5.Serializer;
import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import com.esotericsoftware.kryo.kryo5.objenesis.strategy.StdInstantiatorStrategy;
import com.esotericsoftware.kryo.kryo5.serializers.CompatibleFieldSerializer;
import com.esotericsoftware.kryo.kryo5.serializers.FieldSerializer;
import com.esotericsoftware.kryo.kryo5.serializers.JavaSerializer;
import com.esotericsoftware.kryo.kryo5.serializers.TaggedFieldSerializer;
import com.esotericsoftware.kryo.kryo5.serializers.VersionFieldSerializer;
import com.esotericsoftware.kryo.kryo5.unsafe.UnsafeInput;
import com.esotericsoftware.kryo.kryo5.unsafe.UnsafeOutput;
import com.esotericsoftware.kryo.kryo5.util.DefaultInstantiatorStrategy;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** A plain Kryo 5. */
final class Kryo5Peer implements Peer {
  private final Kryo kryo = new Kryo();
  private final boolean unsafe;

  Kryo5Peer(Settings settings, ClassLoader loader) {
    unsafe = settings.unsafe();
    kryo.setRegistrationRequired(false);
    kryo.setReferences(settings.references());
    kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    settings.entries().forEach(this::register);
    settings.configure(kryo, loader);
    kryo.setClassLoader(loader);
  }

  private void register(Settings.Entry entry) {
    Class<?> type = entry.type();
    Serializer<?> serializer =
        switch (entry.serializer()) {
          case "field" -> new FieldSerializer<>(kryo, type);
          case "compatible" -> new CompatibleFieldSerializer<>(kryo, type);
          case "compatible-chunked" -> {
            var config = new CompatibleFieldSerializer.CompatibleFieldSerializerConfig();
            config.setChunkedEncoding(true);
            yield new CompatibleFieldSerializer<>(kryo, type, config);
          }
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
