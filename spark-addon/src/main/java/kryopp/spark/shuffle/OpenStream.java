package kryopp.spark.shuffle;

import java.io.IOException;
import java.io.OutputStream;

/** Lets a codec's stream be finished while the file goes on, without a system call. */
final class OpenStream extends OutputStream {
  private final OutputStream file;

  OpenStream(OutputStream file) {
    this.file = file;
  }

  @Override
  public void write(int value) throws IOException {
    file.write(value);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    file.write(bytes, offset, length);
  }
}
