package kryopp.spark.codec;

import com.esotericsoftware.kryo.Serializer;
import java.util.Map;

/** Kryo's {@code MapSerializer}, for the JDK's maps. */
final class MapCodec extends Codec {
  private final Instantiator instantiator;
  private final Slot keys;
  private final Slot values;

  private MapCodec(Codecs codecs, Class<?> type) {
    instantiator = new Instantiator(codecs.kryo, type);
    keys = new Slot(codecs);
    values = new Slot(codecs);
  }

  static Codec of(Codecs codecs, Class<?> type, Serializer<?> serializer) {
    return CollectionCodec.isPlain(type, serializer) ? new MapCodec(codecs, type) : null;
  }

  @Override
  public void write(Encoder out, Object value) {
    Map<?, ?> map = (Map<?, ?>) value;
    out.writeSize(map.size());
    out.enter();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      keys.write(out, entry.getKey());
      values.write(out, entry.getValue());
    }
    out.leave();
  }

  @Override
  @SuppressWarnings("unchecked")
  public Object read(Decoder in) {
    Map<Object, Object> map = (Map<Object, Object>) in.made(instantiator.make());
    in.enter();
    for (int left = in.readSize(); left > 0; left--) {
      map.put(keys.read(in), values.read(in));
    }
    in.leave();
    return map;
  }

  @Override
  public void skip(Decoder in) {
    keys.skip(in, 2 * in.readSize());
  }
}
