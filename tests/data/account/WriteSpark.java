package com.example.account;

import java.io.FileOutputStream;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializationStream;
import scala.reflect.ClassTag$;

class WriteSpark {
  /** The arguments are the file, and whether references are on. */
  public static void main(String[] arguments) throws Exception {
    SparkConf conf = new SparkConf(false).set("spark.kryo.referenceTracking", arguments[1]);
    try (SerializationStream output =
        new KryoSerializer(conf).newInstance().serializeStream(new FileOutputStream(arguments[0]))) {
      for (Account account : Samples.all(Boolean.parseBoolean(arguments[1]))) {
        output.writeObject(account, ClassTag$.MODULE$.Any());
      }
    }
  }
}
