package kryopp.differential;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import kryopp.differential.Settings.Engine;
import kryopp.shuffle.Streams;
import kryopp.spark.codec.Decoder;
import kryopp.spark.codec.Encoder;
import kryopp.spark.codec.KryoSource;
import kryopp.spark.codec.ScannedPair;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code kryopp.spark.KryoSerializer} beside Spark's, on random classes, graphs and settings. */
@Tag("quick")
final class CompiledSerializerTest {
  private static final int GRAPHS = 100;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("kryopp.seeds", 12) / 6);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithSpark(int seed, @TempDir Path folder) throws Exception {
    Dice dice = new Dice(seed);
    boolean scala = seed % 2 == 1;
    Model model = Model.compile(new RandomSource(dice, false, scala).text(), folder);
    int compiled = 0;
    for (int round = 0; round < 6; round++) {
      Settings settings = Settings.random(dice, Engine.SPARK, model);
      // This also gives the registrator its calls.
      Oracle oracle = new Oracle(settings, model.loader());
      var features = new RandomGraph.Features(settings.references(), scala, dice.oneIn(3), true);
      List<Object> graphs = new ArrayList<>();
      for (int i = 0; i < GRAPHS; i++) {
        Object graph = new RandomGraph(dice, model, features).make();
        if (oracle.fingerprint(graph) != null) {
          graphs.add(graph);
        }
      }
      Streams streams = streams(settings, model);
      streams.assertAgreeOn(graphs, "round " + round);
      compiled += checkCompiled(streams, graphs);
    }
    assertTrue(compiled > GRAPHS, "only " + compiled + " graphs were compiled");
  }

  private static Streams streams(Settings settings, Model model) {
    Streams streams =
        new Streams(
            new SparkConf(false)
                .set("spark.kryo.registrator", Kryo4Peer.Registrator.class.getName())
                .set("spark.kryo.unsafe", String.valueOf(settings.unsafe()))
                .set("spark.kryo.referenceTracking", String.valueOf(settings.references())));
    streams.sparks().setDefaultClassLoader(model.loader());
    streams.ours().setDefaultClassLoader(model.loader());
    return streams;
  }

  /**
   * One graph that is given up pauses its class. A scan never pauses, so this finds all that can be
   * compiled, and tries them with a Kryo that has seen no others. Returns their number.
   */
  private static int checkCompiled(Streams streams, List<Object> graphs) {
    KryoSource source = new KryoSource(streams.ours(), UUID.randomUUID());
    List<Object> compiled = new ArrayList<>();
    for (Object graph : graphs) {
      byte[] bytes = Streams.write(streams.sparks(), Arrays.asList(graph, graph));
      ScannedPair pair = new ScannedPair();
      if (new Decoder(source, new ByteArrayInputStream(bytes)).scan(pair)) {
        assertEquals(bytes.length, pair.length);
        assertEquals(bytes.length, 2 * pair.keyLength);
        compiled.add(graph);
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Encoder encoder = new Encoder(source, bytes);
    compiled.forEach(encoder::write);
    encoder.drain();
    assertArrayEquals(Streams.write(streams.sparks(), compiled), bytes.toByteArray());
    Decoder decoder = new Decoder(source, new ByteArrayInputStream(bytes.toByteArray()));
    List<Object> copies = compiled.stream().map(unused -> decoder.read()).toList();
    assertArrayEquals(
        Streams.write(streams.sparks(), Streams.read(streams.sparks(), bytes.toByteArray())),
        Streams.write(streams.sparks(), copies));
    return (int) (compiled.size() - Math.max(encoder.recordsByKryo(), decoder.recordsByKryo()));
  }
}
