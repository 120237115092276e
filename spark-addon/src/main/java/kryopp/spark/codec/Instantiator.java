package kryopp.spark.codec;

import com.esotericsoftware.kryo.Kryo;
import org.objenesis.instantiator.ObjectInstantiator;

/** Makes empty objects of a class in the way that Kryo has chosen for it. */
public final class Instantiator {
  /** Whether that way runs no constructor, so that it is the same to allocate the object. */
  public boolean onlyAllocates;

  private final Kryo kryo;
  private final Class<?> type;
  private ObjectInstantiator<?> chosen;

  Instantiator(Kryo kryo, Class<?> type) {
    this.kryo = kryo;
    this.type = type;
  }

  public Object make() {
    if (chosen != null) {
      return chosen.newInstance();
    }
    Object first = kryo.newInstance(type);
    // Generated code stores into it by offset.
    if (first.getClass() != type) {
      throw GiveUp.SIGNAL;
    }
    chosen = kryo.getRegistration(type).getInstantiator();
    String way = chosen.getClass().getName();
    onlyAllocates =
        way.equals("org.objenesis.instantiator.sun.SunReflectionFactoryInstantiator")
            || way.equals("org.objenesis.instantiator.sun.UnsafeFactoryInstantiator");
    return first;
  }
}
