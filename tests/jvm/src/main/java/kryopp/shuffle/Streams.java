package kryopp.shuffle;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import scala.reflect.ClassTag$;

/** Spark's serializer and kryopp's, with the same settings. */
public record Streams(KryoSerializer sparks, KryoSerializer ours) {
  public Streams(SparkConf conf) {
    this(new KryoSerializer(conf), new kryopp.spark.KryoSerializer(conf));
  }

  public static byte[] write(Serializer serializer, List<?> records) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (SerializationStream stream = serializer.newInstance().serializeStream(bytes)) {
      records.forEach(record -> stream.writeObject(record, ClassTag$.MODULE$.Any()));
    }
    return bytes.toByteArray();
  }

  /** The stream gives a few bytes at a time, so that every item is split somewhere. */
  public static List<Object> read(Serializer serializer, byte[] bytes) {
    ByteArrayInputStream trickle =
        new ByteArrayInputStream(bytes) {
          @Override
          public synchronized int read(byte[] target, int offset, int length) {
            return super.read(target, offset, Math.min(length, 1 + pos % 89));
          }
        };
    List<Object> records = new ArrayList<>();
    var iterator = serializer.newInstance().deserializeStream(trickle).asIterator();
    while (iterator.hasNext()) {
      records.add(iterator.next());
    }
    return records;
  }

  /** Both write the same bytes, and read the same graphs of them. Returns the bytes. */
  public byte[] assertAgreeOn(List<?> records, String what) {
    byte[] bytes = write(sparks, records);
    assertArrayEquals(bytes, write(ours, records), "writing " + what);
    assertArrayEquals(
        write(sparks, read(sparks, bytes)), write(sparks, read(ours, bytes)), "reading " + what);
    return bytes;
  }
}
