package kryopp.spark.codec;

import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer.CachedField;
import com.esotericsoftware.kryo.serializers.FieldSerializerConfig;
import java.util.ArrayList;
import java.util.List;
import kryopp.spark.internal.Binding;
import kryopp.spark.internal.Hidden;

/** Kryo's {@code FieldSerializer}. {@link FieldsCompiler} makes a subclass for each layout. */
public abstract class FieldsCodec extends Codec {
  private static final Hidden<FieldSerializerConfig> CONFIG =
      new Hidden<>(FieldSerializer.class, "config");
  private static final Hidden<Long> OFFSET = new Hidden<>(CachedField.class, "offset");
  private static final Hidden<Boolean> HAS_VARINTS =
      new Hidden<>(CachedField.class, "varIntsEnabled");
  private static final String UNSAFE_FIELD =
      "com.esotericsoftware.kryo.serializers.UnsafeCacheFields$Unsafe";

  /** The JIT does not compile the methods of a larger class. */
  private static final int MOST_FIELDS = 200;

  protected Instantiator instantiator;

  /** By the index of the field. Null for a number or a string. */
  protected Slot[] slots;

  protected FieldsCodec() {}

  /** Follows the serializer's own list of fields. Null if it has options that are not mirrored. */
  static Codec of(Codecs codecs, Class<?> type, FieldSerializer<?> serializer) {
    CachedField<?>[] fields = serializer.getFields();
    if (serializer.getKryo() != codecs.kryo
        || serializer.getType() != type
        || serializer.getAcceptsNull()
        || serializer.getSerializeTransient()
        || CONFIG.of(serializer).isOptimizedGenerics()
        || fields.length > MOST_FIELDS) {
      return null;
    }
    List<FieldStep> steps = new ArrayList<>();
    Slot[] slots = new Slot[fields.length];
    for (CachedField<?> field : fields) {
      FieldStep step = stepOf(codecs, field);
      if (step == null) {
        return null;
      }
      if (step.isSlot()) {
        Binding binding = Binding.of(field);
        slots[steps.size()] = new Slot(codecs, binding.type, binding.canBeNull);
      }
      steps.add(step);
    }
    FieldsCodec codec = FieldsCompiler.newCodec(steps);
    codec.instantiator = new Instantiator(codecs.kryo, type);
    codec.slots = slots;
    return codec;
  }

  private static FieldStep stepOf(Codecs codecs, CachedField<?> field) {
    String kind = field.getClass().getName();
    long offset = OFFSET.of(field);
    for (Primitive primitive : Primitive.values()) {
      if (kind.equals(UNSAFE_FIELD + primitive.word + "Field")) {
        return HAS_VARINTS.of(field) ? new FieldStep(primitive.word, primitive.type, offset) : null;
      }
    }
    if (kind.equals(UNSAFE_FIELD + "StringField")) {
      return new FieldStep("String", Object.class, offset);
    }
    if (!kind.equals(UNSAFE_FIELD + "ObjectField")) {
      return null;
    }
    Binding binding = Binding.of(field);
    // Kryo itself binds the serializer of a final class, when it first meets the field.
    if (binding.serializer != null
        && (binding.type == null
            || binding.serializer != codecs.kryo.getSerializer(binding.type))) {
      return null;
    }
    boolean isString =
        binding.type == String.class
            && binding.canBeNull
            && codecs.hasReferences
            && codecs.kryo.getSerializer(String.class).getClass()
                == DefaultSerializers.StringSerializer.class;
    return new FieldStep(isString ? "TrackedString" : FieldStep.SLOT, Object.class, offset);
  }
}
