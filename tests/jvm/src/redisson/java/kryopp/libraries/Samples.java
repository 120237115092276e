package kryopp.libraries;

import com.github.andrewoma.dexx.collection.IndexedLists;
import com.github.andrewoma.dexx.collection.Maps;
import com.github.andrewoma.dexx.collection.Sets;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ArrayTable;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.ImmutableTable;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import com.google.common.collect.TreeMultimap;
import com.google.protobuf.StringValue;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import net.sf.cglib.proxy.Enhancer;
import net.sf.cglib.proxy.NoOp;
import org.apache.wicket.util.collections.MiniMap;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.Interval;
import org.joda.time.LocalDate;
import org.joda.time.LocalDateTime;
import org.joda.time.LocalTime;

/** A value for each method of {@link Setups}, and some text that its dump must have. */
final class Samples {
  record Sample(String name, java.util.function.Supplier<Object> value, String shown) {}

  enum Side {
    LEFT,
    RIGHT
  }

  /** It also serves as the handler of proxies. */
  public static class Pair implements InvocationHandler, NoOp {
    String left = "ab";
    @Deprecated String right = "cd";

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      return null;
    }
  }

  private static final ImmutableMultimap<String, String> MULTIMAP =
      ImmutableMultimap.of("ab", "cd", "ab", "ef");
  private static final ImmutableTable<String, String, Integer> TABLE =
      ImmutableTable.of("ab", "cd", 1);

  static final List<Sample> ALL =
      List.of(
          new Sample("arraysAsList", () -> Arrays.asList("ab", "cd"), "[\"ab\",\"cd\"]"),
          new Sample("bitSet", () -> BitSet.valueOf(new long[] {5}), "true"),
          new Sample("emptyList", () -> Collections.emptyList(), "[]"),
          new Sample("emptyMap", () -> Collections.emptyMap(), "{}"),
          new Sample("emptySet", () -> Collections.emptySet(), "[]"),
          new Sample("singletonList", () -> Collections.singletonList("ab"), "[\"ab\"]"),
          new Sample("singletonMap", () -> Collections.singletonMap("ab", 1), "{\"ab\":1}"),
          new Sample("singletonSet", () -> Collections.singleton("ab"), "[\"ab\"]"),
          new Sample("reflectionFactory", () -> new Pair(), "\"left\":\"ab\""),
          new Sample(
              "copyForIterateCollection",
              () -> new ArrayList<>(List.of("ab", "cd")),
              "[\"ab\",\"cd\"]"),
          new Sample("copyForIterateMap", () -> new HashMap<>(Map.of("ab", 1)), "{\"ab\":1}"),
          new Sample("date", () -> new Date(86_400_000), "86400000"),
          new Sample("enumMap", () -> new EnumMap<>(Map.of(Side.RIGHT, "ab")), "\"ab\""),
          new Sample("enumSet", () -> EnumSet.of(Side.RIGHT), "RIGHT"),
          new Sample("fieldAnnotationAware", () -> new Pair(), "\"left\":\"ab\""),
          new Sample(
              "gregorianCalendar",
              () ->
                  GregorianCalendar.from(
                      Instant.ofEpochMilli(7_000_123).atZone(ZoneId.of("Europe/Oslo"))),
              "7000123"),
          new Sample(
              "jdkProxy",
              () ->
                  Proxy.newProxyInstance(
                      Pair.class.getClassLoader(), new Class<?>[] {Runnable.class}, new Pair()),
              "\"left\":\"ab\""),
          new Sample("regex", () -> Pattern.compile("a+", 2), "\"a+\""),
          new Sample(
              "subList", () -> new ArrayList<>(List.of("ab", "cd", "ef")).subList(1, 2), "\"cd\""),
          new Sample(
              "synchronizedCollections",
              () -> Collections.synchronizedList(new ArrayList<>(List.of("ab"))),
              "[\"ab\"]"),
          new Sample("uri", () -> URI.create("file:/ab"), "\"file:/ab\""),
          new Sample("uuid", () -> new UUID(1, 2), "\"00000000-0000-0001-0000-000000000002\""),
          new Sample("unicodeBlock", () -> Character.UnicodeBlock.GREEK, "GREEK"),
          new Sample(
              "unmodifiableCollections",
              () -> Collections.unmodifiableMap(new HashMap<>(Map.of("ab", 1))),
              "{\"ab\":1}"),
          new Sample(
              "cglibProxy", () -> Enhancer.create(Pair.class, new Pair()), "\"left\":\"ab\""),
          new Sample("dexxList", () -> IndexedLists.of("ab", "cd"), "\"cd\""),
          new Sample("dexxMap", () -> Maps.of("ab", 1), "\"ab\""),
          new Sample("dexxSet", () -> Sets.of("ab"), "\"ab\""),
          new Sample("arrayListMultimap", () -> ArrayListMultimap.create(MULTIMAP), "\"cd\""),
          new Sample("arrayTable", () -> ArrayTable.create(TABLE), "\"cd\""),
          new Sample("hashBasedTable", () -> HashBasedTable.create(TABLE), "\"cd\""),
          new Sample("hashMultimap", () -> HashMultimap.create(MULTIMAP), "\"cd\""),
          new Sample("immutableList", () -> ImmutableList.of("ab", "cd"), "\"cd\""),
          new Sample("immutableMap", () -> ImmutableMap.of("ab", 1, "cd", 2), "\"cd\""),
          new Sample("immutableMultimap", () -> MULTIMAP, "\"cd\""),
          new Sample("immutableSet", () -> ImmutableSet.of("ab", "cd"), "\"cd\""),
          new Sample("immutableSortedMap", () -> ImmutableSortedMap.of("ab", 1, "cd", 2), "\"cd\""),
          new Sample("immutableSortedSet", () -> ImmutableSortedSet.of("ab", "cd"), "\"cd\""),
          new Sample("immutableTable", () -> TABLE, "\"cd\""),
          new Sample("linkedHashMultimap", () -> LinkedHashMultimap.create(MULTIMAP), "\"cd\""),
          new Sample("linkedListMultimap", () -> LinkedListMultimap.create(MULTIMAP), "\"cd\""),
          new Sample(
              "reverseList", () -> Lists.reverse(new ArrayList<>(List.of("ab", "cd"))), "\"cd\""),
          new Sample("treeBasedTable", () -> filled(TreeBasedTable.create()), "\"cd\""),
          new Sample("treeMultimap", () -> TreeMultimap.create(MULTIMAP), "\"cd\""),
          new Sample(
              "unmodifiableNavigableSet",
              () ->
                  com.google.common.collect.Sets.unmodifiableNavigableSet(
                      new TreeSet<>(List.of("ab", "cd"))),
              "\"cd\""),
          new Sample("jodaDateTime", () -> new DateTime(7_000_123, DateTimeZone.UTC), "7000123"),
          new Sample("jodaInterval", () -> new Interval(5, 7_000_123, DateTimeZone.UTC), "7000123"),
          new Sample("jodaLocalDate", () -> new LocalDate(2024, 2, 29), ""),
          new Sample("jodaLocalDateTime", () -> new LocalDateTime(2024, 2, 29, 1, 2), ""),
          new Sample("jodaLocalTime", () -> new LocalTime(1, 2), ""),
          new Sample("protobuf", () -> StringValue.of("ab"), "\"CgJhYg==\""),
          new Sample("wicketMiniMap", () -> new MiniMap<>(Map.of("ab", 1), 4), "\"ab\""),
          new Sample("chillProtobuf", () -> StringValue.of("ab"), "\"CgJhYg==\""));

  private Samples() {}

  private static Object filled(Table<String, String, Integer> table) {
    table.putAll(TABLE);
    return table;
  }
}
