package com.example.account;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.CompatibleFieldSerializer;
import java.io.FileOutputStream;

/** Writes the samples with the Kryo on the classpath. */
class Write {
  /** The arguments are the file, whether references are on, and whether the classes are compatible. */
  public static void main(String[] arguments) throws Exception {
    Kryo kryo = new Kryo();
    kryo.setRegistrationRequired(false);
    kryo.setReferences(Boolean.parseBoolean(arguments[1]));
    if (Boolean.parseBoolean(arguments[2])) {
      for (Class<?> type : new Class<?>[] {Account.class, Groups.class, Oddities.class, Link.class}) {
        kryo.register(type, new CompatibleFieldSerializer<>(kryo, type));
      }
    }
    try (Output output = new Output(new FileOutputStream(arguments[0]))) {
      for (Account account : Samples.all(kryo.getReferences())) {
        kryo.writeClassAndObject(output, account);
      }
    }
  }
}
