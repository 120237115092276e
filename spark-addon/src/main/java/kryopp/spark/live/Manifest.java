package kryopp.spark.live;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import org.apache.spark.SparkConf;
import org.apache.spark.package$;

/** The text of {@code job.json}, which src/job/job_folder.cpp reads. */
final class Manifest {
  private Manifest() {}

  static ObjectNode of(SparkConf conf, boolean hasEnded) {
    return SerializerJson.object()
        .put("format", "kryopp-job")
        .put("version", 1)
        .put("id", conf.getAppId())
        .put("name", conf.get("spark.app.name", ""))
        .put("spark", package$.MODULE$.SPARK_VERSION())
        .put("local", conf.get("spark.master", "").startsWith("local"))
        .put("java", JobKryo.usesJava(conf))
        .put("ended", hasEnded);
  }

  static void add(ObjectNode manifest, Proof proof) {
    ArrayNode choices = manifest.putArray("choices");
    for (Choice choice : proof.choices) {
      ObjectNode json = choices.addObject().put("id", choice.id).put("label", choice.label);
      choice.settings.forEach(json.putObject("settings")::put);
      choice.keysSetInCode().forEach(json.putArray("set_in_code")::add);
      putUnlessNull(json, "problem", choice.problem);
      putUnlessNull(json, "base", choice.base);
    }
    ArrayNode datasets = manifest.putArray("datasets");
    proof.datasets.forEach(dataset -> add(datasets.addObject(), dataset, proof));
  }

  private static void add(ObjectNode json, Dataset dataset, Proof proof) {
    json.put("name", dataset.name)
        .put("title", dataset.title)
        .put("content", dataset.content.name().toLowerCase(Locale.ROOT))
        .put("serialized", dataset.isSerialized)
        .put("sampled", !dataset.blocks.isEmpty())
        .put("bytes", dataset.bytes)
        .put("heap_bytes", dataset.heapBytes)
        .put("records", dataset.records)
        .put("partitions", dataset.partitions);
    if (dataset.kind.isShuffle()) {
      json.put("shuffle_id", dataset.shuffleId)
          .put("reducers", dataset.reducers)
          .put("stream_for_each_reducer", dataset.opensStreamForEachReducer);
    }
    if (dataset.skew != null) {
      dataset.skew.addTo(json.putObject("skew"));
    }
    putUnlessNull(json, "like", dataset.like);
    putUnlessNull(json, "problem", dataset.problem);
    Trials trials = proof.trialsOf(dataset);
    if (trials == null) {
      return;
    }
    json.put("compared_records", trials.records);
    ObjectNode byChoice = json.putObject("trials");
    trials.outcomes.forEach(
        (choice, outcome) -> {
          ObjectNode trial = byChoice.putObject(choice.id);
          if (outcome.problem != null) {
            trial.put("problem", outcome.problem);
          } else {
            trial.put("bytes", Math.round(dataset.bytes * trials.ratioOf(outcome)));
            trial.put("cpu_micros", Math.round(trials.nanosOf(outcome) / 1000));
          }
        });
  }

  private static void putUnlessNull(ObjectNode json, String key, String text) {
    if (text != null) {
      json.put(key, text);
    }
  }
}
