package kryopp.shuffle;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import java.util.zip.CRC32;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;

/** Tells graphs apart by their classes, values and sharing, with none of the code under test. */
final class Fingerprint {
  private static final ThreadLocal<Kryo> KRYO =
      ThreadLocal.withInitial(
          () ->
              new KryoSerializer(
                      new SparkConf(false).set("spark.kryo.registrator", Model.class.getName()))
                  .newKryo());

  private Fingerprint() {}

  static long of(Object graph) {
    Output output = new Output(256, -1);
    KRYO.get().writeClassAndObject(output, graph);
    CRC32 sum = new CRC32();
    sum.update(output.getBuffer(), 0, output.position());
    return sum.getValue();
  }
}
