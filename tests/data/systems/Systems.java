package sys;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.FastOutput;
import com.esotericsoftware.kryo.io.Output;
import java.util.*;

/** Prints the bytes that tests/cli/systems_test.cpp has from Kryo 4. */
public class Systems {
  static class Numbers {
    int small = -3;
    long large = 1L << 40;
    double real = 0.5;
    int[] ints = {1, 300};
    Map<String, Long> map = new HashMap<>(Map.of("aa", 5L));
  }

  static class Route {
    List<String> ports = new ArrayList<>(Arrays.asList("Oban", null));
    Map<String, Object> notes = new TreeMap<>(Map.of("aa", 1));
    List<List<String>> nested = new ArrayList<>(List.of(new ArrayList<>(List.of("bb"))));
    List<? extends String> bounded = new ArrayList<>(List.of("cc"));
    Set<Long> ids = new TreeSet<>(List.of(7L));
  }

  static class Box<T> {
    T value;
  }

  static class Shelf<T> {
    Box<T>[] boxes;
    Map<String, T> labels = new HashMap<>();
    List<Box<T>> spare = new ArrayList<>();
  }

  static class Store {
    Box<Long> count = new Box<>();
    Box<?> other = new Box<>();
  }

  static class Depot {
    Shelf<String> shelf = new Shelf<>();
  }

  static <T> Box<T> box(T value) {
    Box<T> box = new Box<>();
    box.value = value;
    return box;
  }

  @SuppressWarnings("unchecked")
  static Depot depot(Box<?>... boxes) {
    Depot depot = new Depot();
    depot.shelf.boxes = (Box<String>[]) boxes;
    depot.shelf.labels.put("aa", "bb");
    depot.shelf.spare.add(box("dd"));
    return depot;
  }

  static void print(Object value, Output output, boolean optimizesGenerics) {
    Kryo kryo = new Kryo();
    kryo.getFieldSerializerConfig().setOptimizedGenerics(optimizesGenerics);
    for (Class<?> type : List.of(value.getClass(), ArrayList.class, TreeMap.class, TreeSet.class, HashMap.class))
      kryo.register(type);
    kryo.writeClassAndObject(output, value);
    System.out.println(HexFormat.of().formatHex(output.toBytes()));
  }

  public static void main(String[] arguments) {
    print(new Numbers(), new FastOutput(999), false);
    print(new Route(), new Output(999), true);
    Store store = new Store();
    store.count.value = 7L;
    store.other = box(8L);
    for (Object value : List.of(store, depot(box("cc")), depot())) print(value, new Output(999), true);
  }
}
