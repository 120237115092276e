package kryopp.spark.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import kryopp.spark.Insight;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.slf4j.LoggerFactory;

/** The folder of one application, which {@code kryopp profile} opens. docs/run.md describes it. */
final class JobFolder {
  private final SparkConf conf;
  private final Storage storage;

  /** By dataset, how many blocks its saved sample has. */
  private final Map<String, Integer> saved = new HashMap<>();

  JobFolder(SparkConf conf, Configuration hadoop) throws IOException {
    this.conf = conf;
    Path parent = new Path(conf.get(SampleSettings.DIR).trim());
    Storage free = new Storage(new Path(parent, conf.getAppId()), hadoop);
    // A cluster may try an application again under the same id.
    for (int attempt = 2; free.exists(); attempt++) {
      free = new Storage(new Path(parent, conf.getAppId() + "-" + attempt), hadoop);
    }
    storage = free;
    storage.makePrivateFolder();
    // So that a driver that is killed still leaves a folder that opens.
    storage.child("job.json").replacePrivateText(Manifest.of(conf, false).toString());
  }

  URI uri() {
    return storage.target.toUri();
  }

  /** Adds the proof to the manifest. */
  void save(Proof proof, ObjectNode manifest) throws IOException {
    String setup = null;
    if (proof.datasets.stream().anyMatch(dataset -> !dataset.blocks.isEmpty())) {
      try {
        setup = new SetupExport(conf).text();
      } catch (Exception | LinkageError failure) {
        manifest.put("setup_problem", Names.cause(failure));
      }
    }
    for (Dataset dataset : proof.datasets) {
      if (dataset.blocks.size() > saved.getOrDefault(dataset.name, 0)) {
        saveSample(dataset, setup, proof);
      }
    }
    Manifest.add(manifest, proof);
    storage.child("job.json").replacePrivateText(manifest.toPrettyString());
    LoggerFactory.getLogger(Insight.class)
        .info("Saved {}. Give that folder, or a local copy, to kryopp profile.", storage.target);
  }

  private void saveSample(Dataset dataset, String setup, Proof proof) throws IOException {
    Storage sample = storage.child(dataset.name);
    sample.remove();
    SampleFolder.save(
        sample,
        setup,
        proof.classesOf(dataset),
        draft -> {
          for (String name : dataset.files.keySet()) {
            sample.writePrivateFile(
                new Path(draft, name), copy -> Files.copy(dataset.files.get(name), copy));
          }
        });
    saved.put(dataset.name, dataset.blocks.size());
  }
}
