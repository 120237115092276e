package kryopp.spark.live;

import com.esotericsoftware.kryo.ClassResolver;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.IntMap;
import com.esotericsoftware.kryo.util.ObjectMap;

/** Takes the place of a new Kryo's class resolver, with the registrations made so far. */
abstract class ReplacementResolver extends DefaultClassResolver {
  static final Hidden<IntMap<Registration>> BY_ID =
      new Hidden<>(DefaultClassResolver.class, "idToRegistration");
  static final Hidden<ObjectMap<Class<?>, Registration>> BY_CLASS =
      new Hidden<>(DefaultClassResolver.class, "classToRegistration");

  private static final Hidden<ClassResolver> RESOLVER = new Hidden<>(Kryo.class, "classResolver");

  /** Does nothing if the resolver is not Kryo's own, as it would then lose its ways. */
  final void replaceIn(Kryo owner) {
    ClassResolver old = owner.getClassResolver();
    if (old.getClass() == DefaultClassResolver.class) {
      BY_ID.set(this, BY_ID.of(old));
      BY_CLASS.set(this, BY_CLASS.of(old));
      setKryo(owner);
      RESOLVER.set(owner, this);
    }
  }
}
