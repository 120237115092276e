package kryopp.spark.codec;

import com.esotericsoftware.kryo.Serializer;
import java.util.ArrayList;
import java.util.Collection;
import kryopp.spark.internal.Binding;

/** Kryo's {@code CollectionSerializer}, for the JDK's collections. */
final class CollectionCodec extends Codec {
  private final Instantiator instantiator;
  private final Slot element;

  private CollectionCodec(Codecs codecs, Class<?> type) {
    instantiator = new Instantiator(codecs.kryo, type);
    element = new Slot(codecs);
  }

  static Codec of(Codecs codecs, Class<?> type, Serializer<?> serializer) {
    return isPlain(type, serializer) ? new CollectionCodec(codecs, type) : null;
  }

  /** A job's own container might not bear being walked twice, when a record is given up. */
  static boolean isPlain(Class<?> type, Serializer<?> serializer) {
    return type.getName().startsWith("java.util.") && Binding.ofItems(serializer).isEmpty();
  }

  @Override
  public void write(Encoder out, Object value) {
    Collection<?> collection = (Collection<?>) value;
    out.writeVarInt(collection.size());
    out.enter();
    for (Object each : collection) {
      element.write(out, each);
    }
    out.leave();
  }

  @Override
  @SuppressWarnings("unchecked")
  public Object read(Decoder in) {
    Collection<Object> collection = (Collection<Object>) in.made(instantiator.make());
    int size = in.checkedCount(in.readVarInt());
    if (collection instanceof ArrayList) {
      ((ArrayList<?>) collection).ensureCapacity(size);
    }
    in.enter();
    for (int i = 0; i < size; i++) {
      collection.add(element.read(in));
    }
    in.leave();
    return collection;
  }

  @Override
  public void skip(Decoder in) {
    element.skip(in, in.checkedCount(in.readVarInt()));
  }
}
