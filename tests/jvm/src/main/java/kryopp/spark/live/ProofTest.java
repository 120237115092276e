package kryopp.spark.live;

import static kryopp.testing.MoreAssertions.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.serializer.KryoSerializer;
import org.junit.jupiter.api.Test;
import scala.Option;
import scala.Tuple2;

/** What counts as equal after real Kryo, and which classes may be listed. */
final class ProofTest {
  private static final SparkConf KRYO =
      new SparkConf(false).set("spark.serializer", KryoSerializer.class.getName());

  static final class Node implements Serializable {
    private static final long serialVersionUID = 1;

    Object next;
    transient long cached;

    Node(Object next) {
      this.next = next;
    }
  }

  static final class Only implements Serializable {
    static final Only INSTANCE = new Only();
    private static final long serialVersionUID = 1;

    private Object readResolve() {
      return INSTANCE;
    }
  }

  public static final class NamedList extends ArrayList<String> {
    private static final long serialVersionUID = 1;

    String name;
  }

  public static final class WithDefault implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.addDefaultSerializer(Only.class, new JavaSerializer());
    }
  }

  public static final class WithNextId implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.register(Only.class, 44);
    }
  }

  private static String afterKryo(Object... records) {
    Encoding kryo = new Encoding(KRYO, Encoding.Kind.CACHE, false);
    List<Object> originals = Arrays.asList(records);
    return Difference.between(originals, kryo.read(kryo.write(originals)));
  }

  @Test
  void whatKryoKeepsIsEqual() {
    Node cycle = new Node(null);
    cycle.next = new ArrayList<>(List.of(cycle));
    Map<String, Node> roomy = new HashMap<>(4096);
    List.of("pear", "fig", "plum", "sloe").forEach(key -> roomy.put(key, new Node(key)));
    assertNull(
        afterKryo(
            null,
            cycle,
            roomy,
            new HashSet<>(Set.of(1, 2, 3)),
            new TreeMap<>(Map.of(1, new double[] {Double.NaN})),
            new Tuple2<>(Option.apply(new Node(TimeUnit.DAYS)), Option.empty()),
            new Object[] {Instant.EPOCH, new BigDecimal("1.50"), new StringBuilder("a")}));
  }

  @Test
  void whatKryoLosesIsNamed() {
    Node node = new Node(null);
    node.cached = 1;
    assertContains(afterKryo(new Tuple2<>(1, new Node(node))), "Node.cached comes back changed");
    assertContains(afterKryo(new Node(Only.INSTANCE)), "Node.next comes back as a copy");
    Properties defaults = new Properties();
    defaults.setProperty("a", "1");
    assertContains(afterKryo(new Properties(defaults)), "without its defaults");
    assertContains(afterKryo(new LinkedHashMap<>(4, 1, true)), "without the access order");
    assertContains(afterKryo(new LinkedBlockingQueue<>(4)), "without the bound");
    NamedList list = new NamedList();
    list.name = "lost";
    assertContains(afterKryo(list), "NamedList.name comes back as null");
    scala.collection.mutable.LinkedHashMap<String, String> linked =
        new scala.collection.mutable.LinkedHashMap<>();
    assertContains(afterKryo(new Node(linked)), "not a scala.collection.mutable.LinkedHashMap");
  }

  @Test
  void aUsedClassWithAHookMustBeSampledOrHaveASerializer() {
    JavaHooks hooks = new JavaHooks(List.of(Only.class.getName()));
    Set<Class<?>> sampled = Set.of(Only.INSTANCE.getClass());
    Kryo kryo = JobKryo.serializer(KRYO).newKryo();
    assertContains(hooks.problem(Set.of(), kryo), "ProofTest$Only, whose readResolve");
    assertNull(hooks.problem(sampled, kryo));
    assertNull(
        hooks.problem(Set.of(), JobKryo.serializer(KRYO, WithDefault.class.getName()).newKryo()));
  }

  @Test
  void soMustAUsedCollectionWithAFieldOfItsOwn() {
    JavaHooks hooks = new JavaHooks(List.of(new NamedList().getClass().getName()));
    assertContains(
        hooks.problem(Set.of(), JobKryo.serializer(KRYO).newKryo()),
        "field name Kryo does not write");
  }

  @Test
  void orderCountsWhereACollectionKeepsIt() {
    Map<Integer, Integer> one = new LinkedHashMap<>();
    Map<Integer, Integer> other = new LinkedHashMap<>();
    List.of(1, 2).forEach(key -> one.put(key, 0));
    List.of(2, 1).forEach(key -> other.put(key, 0));
    assertContains(
        Difference.between(List.of(one), List.of(other)), "a part of a java.util.Linked");
  }

  @Test
  void aClassIsNotListedIfThatChangesItsSerializerOrTakesAnId() {
    List<Class<?>> classes =
        List.of(Only.class, Node.class, scala.collection.mutable.LinkedHashMap.class);
    ClassList list =
        new ClassList(KRYO.clone().set(Settings.REGISTRATOR, WithDefault.class.getName()), classes);
    assertEquals(Node.class.getName(), list.setting());
    assertNull(list.problem());
    SparkConf withId = KRYO.clone().set(Settings.REGISTRATOR, WithNextId.class.getName());
    assertContains(new ClassList(withId, List.of(Node.class)).problem(), "Node would have the id");
  }
}
