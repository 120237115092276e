package kryopp.spark.codec;

import com.esotericsoftware.kryo.Serializer;
import com.twitter.chill.TraversableSerializer;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import kryopp.spark.internal.Hidden;
import scala.collection.Iterable;
import scala.collection.mutable.Builder;
import scala.runtime.AbstractFunction1;
import scala.util.Properties;

/** Chill's {@code TraversableSerializer}, which builds with the serializer's own factory. */
final class TraversableCodec extends Codec {
  private static final Hidden<Object> FACTORY = new Hidden<>(TraversableSerializer.class, "cbf");

  // These two differ between Scala 2.12 and 2.13.
  private static final MethodHandle NEW_BUILDER =
      Properties.versionNumberString().startsWith("2.12")
          ? method("scala.collection.generic.CanBuildFrom", "apply")
          : method("scala.collection.Factory", "newBuilder");
  private static final MethodHandle ADD = method(Builder.class.getName(), "$plus$eq", Object.class);

  private final Object factory;
  private final Slot element;

  TraversableCodec(Codecs codecs, Serializer<?> serializer) {
    factory = FACTORY.of(serializer);
    element = new Slot(codecs);
  }

  private static MethodHandle method(String owner, String name, Class<?>... parameters) {
    try {
      return MethodHandles.publicLookup()
          .unreflect(Class.forName(owner).getMethod(name, parameters))
          .asType(MethodType.genericMethodType(parameters.length + 1));
    } catch (ReflectiveOperationException absent) {
      throw new IllegalStateException(absent);
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  public void write(Encoder out, Object value) {
    Iterable<Object> items = (Iterable<Object>) value;
    out.writeSize(items.size());
    out.enter();
    items.foreach(
        new AbstractFunction1<Object, Object>() {
          @Override
          public Object apply(Object each) {
            element.write(out, each);
            return null;
          }
        });
    out.leave();
  }

  @Override
  public Object read(Decoder in) {
    int number = in.currentNumber();
    int size = in.readSize();
    Builder<?, ?> builder = newBuilder();
    builder.sizeHint(size);
    in.enter();
    for (int i = 0; i < size; i++) {
      add(builder, element.read(in));
    }
    in.leave();
    return in.made(number, builder.result());
  }

  private Builder<?, ?> newBuilder() {
    try {
      return (Builder<?, ?>) (Object) NEW_BUILDER.invokeExact(factory);
    } catch (Throwable failure) {
      throw GiveUp.SIGNAL;
    }
  }

  private static Object add(Object builder, Object item) {
    try {
      return (Object) ADD.invokeExact(builder, item);
    } catch (Throwable failure) {
      throw GiveUp.SIGNAL;
    }
  }

  @Override
  public void skip(Decoder in) {
    element.skip(in, in.readSize());
  }
}
