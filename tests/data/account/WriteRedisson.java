package com.example.account;

import io.netty.buffer.ByteBufUtil;
import java.io.FileOutputStream;
import java.io.OutputStream;
import org.redisson.codec.Kryo5Codec;

class WriteRedisson {
  /** The argument is the file. */
  public static void main(String[] arguments) throws Exception {
    try (OutputStream output = new FileOutputStream(arguments[0])) {
      for (Account account : Samples.all(false)) {
        output.write(ByteBufUtil.getBytes(new Kryo5Codec().getValueEncoder().encode(account)));
      }
    }
  }
}
