package kryopp.spark.live;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** A file or folder in any of Hadoop's file systems, which appears only when it is whole. */
final class Storage {
  private static final FsPermission PRIVATE_FOLDER = new FsPermission("700");
  private static final FsPermission PRIVATE_FILE = new FsPermission("600");
  private static final int BUFFER_BYTES = 64 << 10;

  final Path target;
  private final FileSystem files;

  interface Writing<T> {
    void to(T place) throws IOException;
  }

  Storage(Path path, Configuration hadoop) throws IOException {
    FileSystem found = path.getFileSystem(hadoop);
    files = found instanceof LocalFileSystem ? new LocalFiles(hadoop) : found;
    target = files.makeQualified(path);
  }

  private Storage(Storage parent, String name) {
    files = parent.files;
    target = new Path(parent.target, name);
  }

  Storage child(String name) {
    return new Storage(this, name);
  }

  boolean exists() throws IOException {
    return files.exists(target);
  }

  void remove() throws IOException {
    files.delete(target, true);
  }

  void requireAbsent() throws IOException {
    if (exists()) {
      throw new IOException(target + " exists. Remove it, or name another folder.");
    }
  }

  void replaceText(String text) throws IOException {
    if (files.exists(target) && files.getFileStatus(target).isDirectory()) {
      throw new IOException(target + " is a folder. Name a file.");
    }
    publish(
        draft -> {
          try (DataOutputStream stream = files.create(draft)) {
            stream.write(text.getBytes(StandardCharsets.UTF_8));
          }
          files.delete(target, false);
        });
  }

  void replacePrivateText(String text) throws IOException {
    publish(
        draft -> {
          writePrivateFile(draft, stream -> stream.write(text.getBytes(StandardCharsets.UTF_8)));
          files.delete(target, false);
        });
  }

  /** Makes the target a folder that only its owner can enter. */
  void makePrivateFolder() throws IOException {
    makePrivateFolder(target);
  }

  /**
   * The same with content. It is private before {@code filling} runs, since some file systems set a
   * file's permissions only after they have made it.
   */
  void publishPrivateFolder(Writing<Path> filling) throws IOException {
    publish(
        draft -> {
          makePrivateFolder(draft);
          filling.to(draft);
        });
  }

  void writePrivateFile(Path file, Writing<DataOutputStream> writing) throws IOException {
    short copies = files.getDefaultReplication(file);
    long blockSize = files.getDefaultBlockSize(file);
    try (DataOutputStream stream =
        files.create(file, PRIVATE_FILE, false, BUFFER_BYTES, copies, blockSize, null)) {
      writing.to(stream);
    }
  }

  private void makePrivateFolder(Path folder) throws IOException {
    // Apart, or HDFS would make the missing parents private too, and other users may share those.
    files.mkdirs(folder.getParent());
    if (!files.mkdirs(folder, PRIVATE_FOLDER)) {
      throw new IOException("cannot make the folder " + folder);
    }
  }

  /** {@code writing} makes a draft, which then gets the target's name. */
  private void publish(Writing<Path> writing) throws IOException {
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

  /** Hadoop's own leaves .crc files, and starts a process for each file's permissions. */
  private static final class LocalFiles extends RawLocalFileSystem {
    LocalFiles(Configuration hadoop) throws IOException {
      initialize(getUri(), hadoop);
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      Files.setPosixFilePermissions(
          pathToFile(path).toPath(), PosixFilePermissions.fromString(permission.toString()));
    }
  }
}
