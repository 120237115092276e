package kryopp.spark.live;

import com.esotericsoftware.kryo.Registration;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.package$;
import scala.util.Properties;

/** What kryopp takes the running release of Spark to register: its file of tables/. */
final class SparkTable {
  final String release = runningRelease();

  /** The serializers that the table names, all of which kryopp knows. */
  final Set<String> serializers = new HashSet<>();

  private final List<String> beforeJob = new ArrayList<>();
  private final List<String> afterJob = new ArrayList<>();

  SparkTable() {
    InputStream table = SparkTable.class.getResourceAsStream("spark-" + release + ".tsv");
    if (table == null) {
      throw unknownRelease();
    }
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(table, StandardCharsets.UTF_8))) {
      List<String> classes = beforeJob;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String[] cells = line.split("\t");
        if (cells[0].equals("scala") && !Properties.versionNumberString().startsWith(cells[1])) {
          throw unknownRelease();
        } else if (cells[0].equals("job")) {
          classes = afterJob;
        } else if (cells.length == 3) {
          serializers.add(cells[2]);
          if (!cells[0].equals("default")) {
            classes.add(cells[1]);
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String runningRelease() {
    String line = package$.MODULE$.SPARK_VERSION_SHORT().replaceFirst("\\.\\d+$", "");
    boolean hasNewerScala =
        line.startsWith("3.") && Properties.versionNumberString().startsWith("2.13");
    return hasNewerScala ? line + "_2.13" : line;
  }

  /** Whether this table, around the job's calls, hands out the ids that the real Kryo has. */
  boolean predicts(List<Registration> kryos, List<Registration> jobs, List<Registration> real) {
    Map<String, Integer> ids = new HashMap<>();
    Set<Integer> taken = new HashSet<>();
    give(kryos, ids, taken);
    giveLowestFree(beforeJob, ids, taken);
    give(jobs, ids, taken);
    giveLowestFree(afterJob, ids, taken);
    Map<String, Integer> realIds = new HashMap<>();
    give(real, realIds, new HashSet<>());
    // Without the SQL or MLlib jars, the real table only ends sooner.
    return ids.entrySet().containsAll(realIds.entrySet());
  }

  private static void give(List<Registration> calls, Map<String, Integer> ids, Set<Integer> taken) {
    for (Registration call : calls) {
      ids.put(call.getType().getName(), call.getId());
      taken.add(call.getId());
    }
  }

  private static void giveLowestFree(
      List<String> classes, Map<String, Integer> ids, Set<Integer> taken) {
    int id = 0;
    for (String name : classes) {
      if (!ids.containsKey(name)) {
        while (!taken.add(id)) {
          id++;
        }
        ids.put(name, id);
      }
    }
  }

  private IllegalStateException unknownRelease() {
    return new IllegalStateException(
        String.format(
            "kryopp has no table for Spark %s with Scala %s. See docs/classes.md for its releases.",
            release, Properties.versionNumberString()));
  }
}
