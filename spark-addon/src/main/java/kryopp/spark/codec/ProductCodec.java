package kryopp.spark.codec;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import scala.Product;
import scala.Some;
import scala.Tuple2;

/** Chill's serializers of tuples, {@code Some}, {@code Left} and {@code Right}. */
final class ProductCodec extends Codec {
  private final Slot[] elements;
  private final MethodHandle constructor;

  private ProductCodec(Slot[] elements, MethodHandle constructor) {
    this.elements = elements;
    this.constructor = constructor;
  }

  static Codec of(Codecs codecs, Class<?> type) {
    if (!type.getName().startsWith("scala.")) {
      return null;
    }
    MethodHandle constructor;
    try {
      constructor = MethodHandles.publicLookup().unreflectConstructor(type.getConstructors()[0]);
    } catch (IllegalAccessException closed) {
      return null;
    }
    Slot[] elements = new Slot[constructor.type().parameterCount()];
    Arrays.setAll(elements, unused -> new Slot(codecs));
    return new ProductCodec(
        elements,
        constructor
            .asSpreader(Object[].class, elements.length)
            .asType(MethodType.methodType(Object.class, Object[].class)));
  }

  @Override
  public void write(Encoder out, Object value) {
    Product product = (Product) value;
    out.enter();
    for (int i = 0; i < elements.length; i++) {
      elements[i].write(out, product.productElement(i));
    }
    out.leave();
  }

  @Override
  public Object read(Decoder in) {
    int number = in.currentNumber();
    in.enter();
    Object product;
    if (type == Tuple2.class) {
      product = new Tuple2<>(elements[0].read(in), elements[1].read(in));
    } else if (type == Some.class) {
      product = new Some<>(elements[0].read(in));
    } else {
      product = readAny(in);
    }
    in.leave();
    return in.made(number, product);
  }

  private Object readAny(Decoder in) {
    Object[] values = new Object[elements.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = elements[i].read(in);
    }
    try {
      return (Object) constructor.invokeExact(values);
    } catch (Throwable failure) {
      throw GiveUp.SIGNAL;
    }
  }

  @Override
  public void skip(Decoder in) {
    elements[0].skip(in, elements.length);
  }
}
