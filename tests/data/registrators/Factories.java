package reg;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.SerializerFactory.CompatibleFieldSerializerFactory;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import com.esotericsoftware.kryo.serializers.CompatibleFieldSerializer;
import com.esotericsoftware.kryo.serializers.CompatibleFieldSerializer.CompatibleFieldSerializerConfig;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.util.Pool;
import java.util.ArrayList;
import java.util.List;
import reg.Model.*;

/** Methods that set up a Kryo 5. */
public class Factories {
  private final List<Class<?>> known = new ArrayList<>(List.of(ArrayList.class, Label.class));
  final Pool<Kryo> pool = new Pool<>(true, false) {
    protected Kryo create() {
      return ofInstance();
    }
  };

  private Kryo ofInstance() {
    Kryo kryo = new Kryo();
    known.forEach(kryo::register);
    kryo.register(Parcel.class, 40);
    return kryo;
  }

  static void takingOne(Kryo kryo) {
    kryo.setRegistrationRequired(false);
    CompatibleFieldSerializerFactory factory = new CompatibleFieldSerializerFactory();
    factory.getConfig().setChunkedEncoding(true);
    kryo.setDefaultSerializer(factory);
  }

  static Kryo referencesLater() {
    Kryo kryo = new Factories().ofInstance();
    kryo.setReferences(true);
    return kryo;
  }

  static Kryo withoutGenerics() {
    Kryo kryo = new Factories().ofInstance();
    kryo.setOptimizedGenerics(false);
    return kryo;
  }

  static Kryo withConfigs() {
    Kryo kryo = new Kryo();
    CompatibleFieldSerializerConfig config = new CompatibleFieldSerializerConfig();
    config.setExtendedFieldNames(true);
    kryo.register(Label.class, new CompatibleFieldSerializer<>(kryo, Label.class, config));
    config.setReadUnknownFieldData(false);
    FieldSerializer<Parcel> fields = new FieldSerializer<>(kryo, Parcel.class);
    fields.getFieldSerializerConfig().setVariableLengthEncoding(false);
    fields.updateFields();
    fields.getFieldSerializerConfig().setFixedFieldTypes(true); // Too late.
    CollectionSerializer<List<String>> strings = new CollectionSerializer<>();
    strings.setElementClass(String.class, kryo.getSerializer(String.class));
    strings.setElementsCanBeNull(false);
    fields.getField("tags").setValueClass(ArrayList.class, strings);
    kryo.register(ArrayList.class);
    kryo.register(Parcel.class, fields);
    return kryo;
  }

  static Kryo byArgument(boolean audit) {
    Kryo kryo = new Kryo();
    if (audit) kryo.register(A.class);
    return kryo;
  }

  static class Holder {
    static final Kryo KRYO = referencesLater();
  }
}
