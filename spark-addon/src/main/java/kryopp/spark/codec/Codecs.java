package kryopp.spark.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.IntMap;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import com.twitter.chill.KryoBase;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import kryopp.spark.internal.Hidden;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.array.ByteArrayMethods;

/** One Kryo of the job's and the codecs of its classes, for all the streams of one thread. */
final class Codecs {
  private static final Hidden<Boolean> AUTO_RESET = new Hidden<>(Kryo.class, "autoReset");
  private static final Hidden<Integer> MAX_DEPTH = new Hidden<>(Kryo.class, "maxDepth");
  private static final int USUAL_IDS = 1024;
  private static final int RECENT_NAMES = 64;

  final Kryo kryo;
  final KryoSource.Key key;
  final boolean isUnsafe;
  final boolean hasReferences;

  /** Why this Kryo's ways cannot be mirrored, or null if they can. */
  final String objection;

  /** A serializer or a stream may start another stream in the middle of a record. */
  boolean isBusy;

  /** The stream in which a serializer failed, or changed the Kryo. No other stream may use it. */
  private Object spoiler;

  private final Thread thread = Thread.currentThread();
  private final IntMap<Registration> registrations;
  private final int registrationCount;
  private final Map<Class<?>, Codec> byClass = new IdentityHashMap<>();
  private final Codec[] byUsualId = new Codec[USUAL_IDS];
  private final Map<Integer, Codec> byId = new HashMap<>();
  private final Map<ByteBuffer, Codec> byName = new HashMap<>();
  private final byte[][] recentNames = new byte[RECENT_NAMES][];
  private final Codec[] recentCodecs = new Codec[RECENT_NAMES];

  Codecs(Kryo kryo, KryoSource.Key key, boolean isUnsafe) {
    this.kryo = kryo;
    this.key = key;
    this.isUnsafe = isUnsafe;
    hasReferences = kryo.getReferences();
    objection = objectionTo(kryo);
    registrations = objection == null ? Hidden.BY_ID.of(kryo.getClassResolver()) : new IntMap<>();
    registrationCount = registrations.size;
  }

  private static String objectionTo(Kryo kryo) {
    if (kryo.getClass() != KryoBase.class) {
      return "it is a " + kryo.getClass().getName();
    }
    if (kryo.getClassResolver().getClass() != DefaultClassResolver.class) {
      return "its class resolver is a " + kryo.getClassResolver().getClass().getName();
    }
    if (kryo.getReferenceResolver().getClass() != MapReferenceResolver.class) {
      return "its reference resolver is a " + kryo.getReferenceResolver().getClass().getName();
    }
    if (!AUTO_RESET.of(kryo)) {
      return "its auto-reset is off";
    }
    if (MAX_DEPTH.of(kryo) != Integer.MAX_VALUE) {
      return "it has a maximum depth";
    }
    return kryo.getFieldSerializerConfig().isOptimizedGenerics() ? "it optimizes generics" : null;
  }

  boolean isSpoilt() {
    return spoiler != null;
  }

  boolean isAvailableTo(Object stream) {
    return thread == Thread.currentThread() && !isBusy && (spoiler == null || spoiler == stream);
  }

  void writeByKryo(Object stream, Output output, Object record) {
    boolean isSound = false;
    try {
      kryo.writeClassAndObject(output, record);
      isSound = true;
    } finally {
      checkAfter(stream, isSound);
    }
  }

  Object readByKryo(Object stream, Input input) {
    boolean isSound = false;
    try {
      Object record = kryo.readClassAndObject(input);
      isSound = true;
      return record;
    } finally {
      checkAfter(stream, isSound);
    }
  }

  private void checkAfter(Object stream, boolean isSound) {
    if (!isSound
        || registrations.size != registrationCount
        || kryo.getReferences() != hasReferences) {
      spoiler = stream;
    }
  }

  Codec ofClass(Class<?> type) {
    Codec codec = byClass.get(type);
    if (codec == null) {
      codec = Catalogue.codec(this, type, kryo.getRegistration(type));
      byClass.put(type, codec);
    }
    return codec;
  }

  Codec ofId(int id) {
    Codec codec = id < USUAL_IDS ? byUsualId[id] : byId.get(id);
    return codec != null ? codec : link(id);
  }

  private Codec link(int id) {
    Registration registration = kryo.getRegistration(id);
    if (registration == null) {
      throw GiveUp.SIGNAL;
    }
    Codec codec = Catalogue.codec(this, registration.getType(), registration);
    if (id < USUAL_IDS) {
      byUsualId[id] = codec;
    } else {
      byId.put(id, codec);
    }
    return codec;
  }

  /** A class without an id has its name in every record, so the name is looked up as bytes. */
  Codec ofName(byte[] bytes, int offset, int length) {
    int end = offset + length;
    int cell = (31 * length + 7 * bytes[end - 1] + bytes[end - 1 - length / 8]) & RECENT_NAMES - 1;
    byte[] recent = recentNames[cell];
    long base = Platform.BYTE_ARRAY_OFFSET;
    if (recent == null
        || recent.length != length
        || !ByteArrayMethods.arrayEquals(recent, base, bytes, base + offset, length)) {
      byte[] name = Arrays.copyOfRange(bytes, offset, end);
      recentCodecs[cell] = byName.computeIfAbsent(ByteBuffer.wrap(name), unused -> load(name));
      recentNames[cell] = name;
    }
    return recentCodecs[cell];
  }

  /** Has Kryo read the name, so that the class comes from the loader that it would ask. */
  private Codec load(byte[] name) {
    byte[] firstName = new byte[name.length + 2];
    firstName[0] = DefaultClassResolver.NAME + 2;
    System.arraycopy(name, 0, firstName, 2, name.length);
    Registration registration = kryo.readClass(new Input(firstName));
    return Catalogue.codec(this, registration.getType(), registration);
  }
}
