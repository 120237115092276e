package kryopp.spark.live;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** A file or folder in any of Hadoop's file systems, which appears only when it is whole. */
final class Storage {
  final Path target;
  private final FileSystem files;

  interface Writing<T> {
    void to(T place) throws IOException;
  }

  Storage(Path path, Configuration hadoop) throws IOException {
    FileSystem found = path.getFileSystem(hadoop);
    // The raw one leaves no .crc files.
    files = found instanceof LocalFileSystem ? ((LocalFileSystem) found).getRaw() : found;
    target = files.makeQualified(path);
  }

  void requireAbsent() throws IOException {
    if (files.exists(target)) {
      throw new IOException(target + " exists. Remove it, or name another folder.");
    }
  }

  void replaceText(String text) throws IOException {
    if (files.exists(target) && files.getFileStatus(target).isDirectory()) {
      throw new IOException(target + " is a folder. Name a file.");
    }
    publish(
        draft -> {
          writeText(draft, text);
          files.delete(target, false);
        });
  }

  /** {@code writing} makes a draft, which then gets the target's name. */
  void publish(Writing<Path> writing) throws IOException {
    Path draft = new Path(target.getParent(), "." + UUID.randomUUID() + ".tmp");
    try {
      writing.to(draft);
      requireAbsent();
      if (!files.rename(draft, target)) {
        throw new IOException("cannot rename " + draft + " to " + target);
      }
    } finally {
      files.delete(draft, true);
    }
  }

  void write(Path file, Writing<DataOutputStream> writing) throws IOException {
    try (DataOutputStream stream = files.create(file)) {
      writing.to(stream);
    }
  }

  void writeText(Path file, String text) throws IOException {
    write(file, stream -> stream.write(text.getBytes(StandardCharsets.UTF_8)));
  }
}
