package kryopp.spark.live;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The job's datasets, and the choice of what is sampled. Their number is bounded, and so is what
 * each keeps, however many tasks the job has.
 */
final class Datasets {
  static final int MOST_LISTED = 2000;

  private static final int MOST_OUTLIERS = 4;
  private static final int CACHED_BLOCKS = 4;

  /** Of a loop, so many rounds are sampled, and later ones only if their records differ in size. */
  private static final int SAMPLED_ROUNDS = 3;

  private static final double SIMILAR_SIZE = 1.2;

  private final SampleSettings settings;
  private final Path spool;
  private final String objection;
  private final Map<String, Dataset> all = new LinkedHashMap<>();
  private int sampled;
  private long changes;
  private boolean hasLeftOut;

  /** Nothing is sampled if there is an objection. */
  Datasets(SampleSettings settings, Path spool, String objection) {
    this.settings = settings;
    this.spool = spool;
    this.objection = objection;
  }

  /** Returns whether more of it is wanted. One that is known already stays as it is. */
  synchronized boolean add(Dataset found) {
    if (!all.containsKey(found.name)) {
      if (all.size() == MOST_LISTED) {
        hasLeftOut = true;
        return false;
      }
      found.problem = found.canBeSampled() ? objection : null;
      all.put(found.name, found);
      changes++;
    }
    return isOpen(all.get(found.name));
  }

  synchronized void change(String name, Consumer<Dataset> change) {
    if (all.containsKey(name)) {
      change.accept(all.get(name));
      changes++;
    }
  }

  /** The dataset, or null if this output is not wanted. */
  synchronized Dataset accept(Messages.Offer offer) {
    Dataset dataset = all.get(offer.dataset);
    if (dataset == null || !isOpen(dataset)) {
      return null;
    }
    if (dataset.accepted.isEmpty() ? !begin(dataset, offer) : !adds(offer, dataset)) {
      return null;
    }
    dataset.accepted.add(offer);
    return dataset;
  }

  synchronized void store(Messages.Copy copy) throws IOException {
    Dataset dataset = all.get(copy.offer.dataset);
    changes++;
    dataset.store(copy, spool);
  }

  /** It rises with each change. */
  synchronized long changes() {
    return changes;
  }

  synchronized boolean hasLeftOut() {
    return hasLeftOut;
  }

  synchronized List<Dataset> snapshot() {
    List<Dataset> copies = new ArrayList<>();
    all.values().forEach(dataset -> copies.add(dataset.snapshot()));
    return copies;
  }

  private boolean isOpen(Dataset dataset) {
    int most =
        dataset.kind.isShuffle()
            ? TaskChoice.RANGES + MOST_OUTLIERS
            : Math.min(CACHED_BLOCKS, dataset.partitions);
    return dataset.canBeSampled()
        && dataset.like == null
        && dataset.accepted.size() < most
        && (dataset.problem == null || !dataset.accepted.isEmpty());
  }

  private boolean begin(Dataset dataset, Messages.Offer first) {
    dataset.bytesOfRecord = first.records == 0 ? 1 : (double) first.bytes / first.records;
    int rounds = 0;
    String latest = null;
    for (Dataset earlier : all.values()) {
      double ratio = dataset.bytesOfRecord / earlier.bytesOfRecord;
      if (earlier.site.equals(dataset.site)
          && !earlier.accepted.isEmpty()
          && Math.max(ratio, 1 / ratio) < SIMILAR_SIZE) {
        rounds++;
        latest = earlier.name;
      }
    }
    if (rounds >= (dataset.isSerialized ? SAMPLED_ROUNDS : 1)) {
      dataset.like = latest;
      return false;
    }
    if (sampled == settings.stages) {
      dataset.problem = "the job has more samples than " + SampleSettings.STAGES;
      return false;
    }
    sampled++;
    return true;
  }

  private static boolean adds(Messages.Offer offer, Dataset dataset) {
    long largest = 0;
    int outliers = 0;
    for (Messages.Offer earlier : dataset.accepted) {
      if (earlier.partition == offer.partition) {
        return false;
      }
      largest = Math.max(largest, earlier.bytes);
      outliers += TaskChoice.isChosen(earlier.partition, dataset.partitions) ? 0 : 1;
    }
    return !dataset.kind.isShuffle()
        || TaskChoice.isChosen(offer.partition, dataset.partitions)
        || outliers < MOST_OUTLIERS && offer.bytes > TaskChoice.OUTLIER_FACTOR * largest;
  }
}
