package kryopp.spark.live;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.fs.Path;

/** Saves a sample with all that it takes to open it: the records, their setup and their classes. */
final class SampleFolder {
  private SampleFolder() {}

  /** {@code setup} is null if no setup file can say what the job does. */
  static void save(Storage storage, String setup, ClassFiles classes, Storage.Writing<Path> records)
      throws IOException {
    storage.publishPrivateFolder(
        draft -> {
          records.to(draft);
          if (setup != null) {
            storage.writePrivateFile(
                new Path(draft, "setup.json"),
                file -> file.write(setup.getBytes(StandardCharsets.UTF_8)));
          }
          storage.writePrivateFile(new Path(draft, "classes.jar"), classes::writeJar);
        });
  }
}
