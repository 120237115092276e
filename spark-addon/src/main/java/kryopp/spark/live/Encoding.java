package kryopp.spark.live;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.io.CompressionCodec$;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** Writes and reads one kind of block with the serializer and codec that Spark would take. */
final class Encoding {
  private static final ClassTag<Object> ANY = ClassTag$.MODULE$.Any();

  final Serializer serializer;
  private final SerializerInstance instance;
  private final CompressionCodec codec;
  private final boolean passesFlushes;
  private final int objectsOfRecord;

  /** What decides a block's encoding, beside the job's settings. */
  enum Kind {
    SHUFFLE("spark.shuffle.compress", true),
    /** One that Spark's serialized writer takes if the serializer lets it. */
    SORTABLE_SHUFFLE("spark.shuffle.compress", true),
    CACHE("spark.rdd.compress", false),
    BROADCAST("spark.broadcast.compress", true);

    private final String compression;
    private final boolean isUsuallyCompressed;

    Kind(String compression, boolean isUsuallyCompressed) {
      this.compression = compression;
      this.isUsuallyCompressed = isUsuallyCompressed;
    }

    boolean isShuffle() {
      return this == SHUFFLE || this == SORTABLE_SHUFFLE;
    }
  }

  /** Spark takes Kryo for blocks of simple types, whatever {@code spark.serializer} says. */
  Encoding(SparkConf conf, Kind kind, boolean isSimple) {
    if (isSimple) {
      serializer =
          JobKryo.serializer(conf.clone().set(JobKryo.SERIALIZER, KryoSerializer.class.getName()));
    } else {
      serializer = JobKryo.usesJava(conf) ? new JavaSerializer(conf) : JobKryo.serializer(conf);
    }
    instance = serializer.newInstance();
    boolean isCompressed = conf.getBoolean(kind.compression, kind.isUsuallyCompressed);
    codec = isCompressed ? CompressionCodec$.MODULE$.createCodec(conf) : null;
    // The serialized writer copies finished records, so Kryo's flushes do not end a codec's block.
    passesFlushes =
        kind != Kind.SORTABLE_SHUFFLE || !serializer.supportsRelocationOfSerializedObjects();
    objectsOfRecord = kind.isShuffle() ? 2 : 1;
  }

  boolean isJava() {
    return serializer instanceof JavaSerializer;
  }

  InputStream unpacked(InputStream stored) {
    return codec == null ? stored : codec.compressedInputStream(stored);
  }

  DeserializationStream open(InputStream stored) {
    return instance.deserializeStream(unpacked(stored));
  }

  /** A shuffle's keys and values take turns. */
  List<Object> read(byte[] block) {
    List<Object> objects = new ArrayList<>();
    try (DeserializationStream stream = open(new ByteArrayInputStream(block))) {
      Scala.iterator(stream.asIterator()).forEachRemaining(objects::add);
    }
    return objects;
  }

  byte[] write(List<Object> objects) {
    return excerpt(objects.iterator(), Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);
  }

  /**
   * A block of the first records, which ends once it has enough records or enough bytes. Null if
   * the first record by itself has more than {@code mostBytes}. Bytes count before compression.
   */
  byte[] excerpt(Iterator<?> objects, long enoughRecords, long enoughBytes, long mostBytes) {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    Meter plain =
        new Meter(codec == null ? stored : codec.compressedOutputStream(stored), mostBytes);
    List<Object> written = new ArrayList<>();
    try (SerializationStream stream = instance.serializeStream(plain)) {
      for (long records = 0;
          records < enoughRecords && plain.total < enoughBytes && objects.hasNext();
          records++) {
        for (int part = 0; part < objectsOfRecord; part++) {
          written.add(objects.next());
          stream.writeObject(written.get(written.size() - 1), ANY);
        }
      }
    } catch (Exception failure) {
      if (plain.total <= mostBytes) {
        throw failure;
      }
      int whole = (written.size() - 1) / objectsOfRecord * objectsOfRecord;
      return whole == 0 ? null : write(written.subList(0, whole));
    }
    return stored.toByteArray();
  }

  long recordsIn(List<Object> objects) {
    return objects.size() / objectsOfRecord;
  }

  private final class Meter extends OutputStream {
    long total;
    private final OutputStream stream;
    private final long most;

    Meter(OutputStream stream, long most) {
      this.stream = stream;
      this.most = most;
    }

    @Override
    public void write(int each) throws IOException {
      write(new byte[] {(byte) each}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      total += length;
      if (total > most) {
        throw new IOException("the record is larger than the sample");
      }
      stream.write(bytes, offset, length);
    }

    @Override
    public void flush() throws IOException {
      if (passesFlushes) {
        stream.flush();
      }
    }

    @Override
    public void close() throws IOException {
      stream.close();
    }
  }
}
