package kryopp.spark.live;

import com.esotericsoftware.kryo.ClassResolver;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/** Takes the place of a Kryo's class resolver, and leaves every answer to that one. */
@SuppressWarnings("rawtypes")
abstract class ForwardingResolver implements ClassResolver {
  private static final Hidden<ClassResolver> RESOLVER = new Hidden<>(Kryo.class, "classResolver");

  final Kryo kryo;
  final ClassResolver real;

  ForwardingResolver(Kryo kryo) {
    this.kryo = kryo;
    real = kryo.getClassResolver();
  }

  final void install() {
    RESOLVER.set(kryo, this);
  }

  @Override
  public void setKryo(Kryo owner) {
    real.setKryo(owner);
  }

  @Override
  public Registration register(Registration registration) {
    return real.register(registration);
  }

  @Override
  public Registration registerImplicit(Class type) {
    return real.registerImplicit(type);
  }

  @Override
  public Registration getRegistration(Class type) {
    return real.getRegistration(type);
  }

  @Override
  public Registration getRegistration(int id) {
    return real.getRegistration(id);
  }

  @Override
  public Registration writeClass(Output output, Class type) {
    return real.writeClass(output, type);
  }

  @Override
  public Registration readClass(Input input) {
    return real.readClass(input);
  }

  @Override
  public void reset() {
    real.reset();
  }
}
