package kryopp.spark.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import kryopp.spark.internal.Hidden;

/** Kryo's {@code ObjectArraySerializer} and {@code StringArraySerializer}. */
final class ObjectArrayCodec extends Codec {
  private final Class<?> component;
  private final Slot element;

  private ObjectArrayCodec(Class<?> component, Slot element) {
    this.component = component;
    this.element = element;
  }

  static Codec ofStrings(Codecs codecs, Class<?> type) {
    Codec string = codecs.ofClass(String.class);
    return type == String[].class && string instanceof StringCodec && string.acceptsNull
        ? new ObjectArrayCodec(String.class, new Slot(codecs, String.class, true))
        : null;
  }

  static Codec of(Codecs codecs, Class<?> type, Serializer<?> serializer) {
    Class<?> component = type.getComponentType();
    boolean isKnown =
        option(serializer, "elementsAreSameType") || Modifier.isFinal(component.getModifiers());
    return new ObjectArrayCodec(
        component,
        isKnown
            ? new Slot(codecs, component, option(serializer, "elementsCanBeNull"))
            : new Slot(codecs));
  }

  private static boolean option(Serializer<?> serializer, String name) {
    return new Hidden<Boolean>(serializer.getClass(), name).of(serializer);
  }

  @Override
  public void write(Encoder out, Object value) {
    if (value == null) {
      out.writeVarInt(Kryo.NULL);
      return;
    }
    Object[] array = (Object[]) value;
    out.writeVarInt(array.length + 1);
    element.resolve();
    out.enter();
    for (Object each : array) {
      element.write(out, each);
    }
    out.leave();
  }

  @Override
  public Object read(Decoder in) {
    int code = in.readVarInt();
    if (code == Kryo.NULL) {
      return null;
    }
    Object[] array = (Object[]) in.made(Array.newInstance(component, in.checkedCount(code - 1)));
    in.enter();
    for (int i = 0; i < array.length; i++) {
      array[i] = element.read(in);
    }
    in.leave();
    return array;
  }

  @Override
  public void skip(Decoder in) {
    int code = in.readVarInt();
    element.skip(in, code == Kryo.NULL ? 0 : in.checkedCount(code - 1));
  }
}
