package kryopp.spark.live;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import kryopp.spark.Insight;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import org.slf4j.LoggerFactory;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** Saves a sample with all that it takes to open it: the records, their setup and their classes. */
final class SampleFolder {
  private static final String SETUP = "setup.json";
  private static final String CLASSES = "classes.jar";

  private final Storage storage;
  private final SparkConf conf;
  private final String setup;

  /** Fails now, and not after the sampling, if the folder exists or the setup cannot be said. */
  SampleFolder(Storage storage, SparkConf conf) throws IOException {
    this.storage = storage;
    this.conf = conf;
    storage.requireAbsent();
    setup = new SetupExport(conf).textWithAutoReset();
  }

  void saveRdd(Reservoir sample, boolean isJava) throws IOException {
    List<byte[]> records = sample.records();
    String name = "part-00000";
    save(
        sample,
        name,
        draft ->
            storage.write(
                new Path(draft, name),
                stream -> {
                  if (isJava) {
                    joinJavaStreams(records, stream);
                  } else {
                    join(records, stream);
                  }
                }));
  }

  /** As a shuffle file of one partition, by whose name kryopp knows to pair keys and values. */
  void saveShuffle(Reservoir sample) throws IOException {
    List<byte[]> records = sample.records();
    String name = "shuffle_0_0_0";
    save(
        sample,
        name + ".data",
        draft -> {
          storage.write(new Path(draft, name + ".data"), stream -> join(records, stream));
          storage.write(
              new Path(draft, name + ".index"),
              index -> {
                index.writeLong(0);
                index.writeLong(records.stream().mapToLong(record -> record.length).sum());
              });
        });
  }

  private void save(Reservoir sample, String input, Storage.Writing<Path> records)
      throws IOException {
    storage.publish(
        draft -> {
          records.to(draft);
          storage.writeText(new Path(draft, SETUP), setup);
          storage.write(new Path(draft, CLASSES), jar -> ClassFiles.writeJar(sample.classes, jar));
        });
    String message = "Saved {} in {}. Run there: kryopp profile {} --setup {} --classpath {}";
    Object[] details = {sample.summary(), storage.target, input, SETUP, CLASSES};
    if (sample.tooLarge == 0) {
      LoggerFactory.getLogger(Insight.class).info(message, details);
    } else {
      LoggerFactory.getLogger(Insight.class).warn(message, details);
    }
  }

  private static void join(List<byte[]> records, DataOutputStream stream) throws IOException {
    for (byte[] record : records) {
      stream.write(record);
    }
  }

  /** Java's records share class descriptions, so they are written again as one stream. */
  private void joinJavaStreams(List<byte[]> records, DataOutputStream stream) {
    ClassTag<Object> any = ClassTag$.MODULE$.Any();
    SerializerInstance java = new JavaSerializer(conf).newInstance();
    try (SerializationStream joined = java.serializeStream(stream)) {
      for (byte[] record : records) {
        joined.writeObject(java.deserialize(ByteBuffer.wrap(record), any), any);
      }
    }
  }
}
