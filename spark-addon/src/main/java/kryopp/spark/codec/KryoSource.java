package kryopp.spark.codec;

import com.esotericsoftware.kryo.Kryo;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import kryopp.spark.internal.Hidden;
import kryopp.spark.internal.Notices;
import org.apache.spark.serializer.KryoSerializer;

/**
 * Gives each thread one Kryo of a serializer. Every task gets its own copy of a shuffle's
 * serializer, and with it an empty pool, so the copies are known by an identity that they share.
 */
public final class KryoSource {
  private static final Hidden<Boolean> USES_UNSAFE =
      new Hidden<>(KryoSerializer.class, "useUnsafe");
  private static final Hidden<Boolean> USES_POOL = new Hidden<>(KryoSerializer.class, "usePool");
  private static final int MOST_PER_THREAD = 8;

  // Soft, as in Spark's pool: a Kryo holds on to its class loader.
  private static final ThreadLocal<Deque<SoftReference<Codecs>>> OF_THREAD =
      ThreadLocal.withInitial(ArrayDeque::new);

  final KryoSerializer serializer;
  final boolean isUnsafe;
  final boolean usesPool;

  private final Key key;

  static final class Key {
    private final UUID identity;
    private final ClassLoader loader;

    Key(UUID identity, ClassLoader loader) {
      this.identity = identity;
      this.loader = loader;
    }

    boolean matches(Key other) {
      return loader == other.loader && identity.equals(other.identity);
    }
  }

  public KryoSource(KryoSerializer serializer, UUID identity) {
    this.serializer = serializer;
    isUnsafe = USES_UNSAFE.of(serializer);
    usesPool = USES_POOL.of(serializer);
    ClassLoader loader =
        serializer.defaultClassLoader().isDefined()
            ? serializer.defaultClassLoader().get()
            : Thread.currentThread().getContextClassLoader();
    key = new Key(identity, loader);
  }

  /** False if the job has set Kryo up in a way that only Spark's own code follows. */
  public boolean isSupported() {
    String objection = usesPool ? codecs().objection : "spark.kryo.pool is false";
    if (objection != null) {
      Notices.warn("kryopp leaves this job's Kryo to Spark, because " + objection + ".");
    }
    return objection == null;
  }

  /** Those that this thread may use now. */
  Codecs codecs() {
    Deque<SoftReference<Codecs>> kept = OF_THREAD.get();
    for (SoftReference<Codecs> reference : kept) {
      Codecs codecs = reference.get();
      if (codecs != null && !codecs.isBusy && !codecs.isSpoilt() && codecs.key.matches(key)) {
        return codecs;
      }
    }
    Codecs codecs = new Codecs(newKryo(), key, isUnsafe);
    kept.addFirst(new SoftReference<>(codecs));
    if (kept.size() > MOST_PER_THREAD) {
      kept.removeLast();
    }
    return codecs;
  }

  private Kryo newKryo() {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(key.loader);
    try {
      return serializer.newKryo();
    } finally {
      thread.setContextClassLoader(before);
    }
  }
}
