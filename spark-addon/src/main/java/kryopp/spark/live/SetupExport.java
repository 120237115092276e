package kryopp.spark.live;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.factories.SerializerFactory;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.io.UnsafeOutput;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.ListReferenceResolver;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import kryopp.spark.internal.Hidden;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;

/** A job's setup file (docs/setup-file.md), from a Kryo that its real registrators have set up. */
final class SetupExport {
  private static final Hidden<Boolean> AUTO_RESET = new Hidden<>(Kryo.class, "autoReset");
  private static final Hidden<SerializerFactory> LAST_RESORT =
      new Hidden<>(Kryo.class, "defaultSerializer");
  private static final Hidden<Integer> MAX_CAPACITY = new Hidden<>(Output.class, "maxCapacity");

  private final SparkTable table = new SparkTable();
  private final KryoSerializer serializer;
  private final Kryo kryo;
  private final KryoState afterJob;
  private final KryoState complete;
  private final SerializerJson json;

  SetupExport(SparkConf conf) {
    serializer = JobKryo.serializer(conf, KryoState.Probe.class.getName());
    kryo = serializer.newKryo();
    afterJob = KryoState.probed(kryo);
    complete = new KryoState(kryo);
    json = new SerializerJson(kryo, table);
  }

  String text() {
    return format(file());
  }

  private ObjectNode file() {
    List<Registration> kryosOwn = new KryoState(new Kryo()).registered;
    requireExpressible(kryosOwn);
    ObjectNode file = settings();

    SparkConf noJob = new SparkConf(false);
    Kryo stock = JobKryo.serializer(noJob, KryoState.Probe.class.getName()).newKryo();
    KryoState stockBeforeJob = KryoState.probed(stock);
    List<Registration> calls =
        without(afterJob.registered, stockBeforeJob.registered, new SerializerJson(stock, table));
    // A subclass or a vendor's build may have changed anything.
    if (serializer.getClass() != KryoSerializer.class
        || !table.predicts(kryosOwn, calls, complete.registered)) {
      file.put("baseRegistrations", false);
      calls = without(complete.registered, kryosOwn, json);
    }

    ArrayNode register = file.putArray("register");
    calls.forEach(call -> register.add(entry(call, json)));
    addDefaults(register, new KryoState(stock).rules.size());
    return file;
  }

  private ObjectNode settings() {
    Output output = serializer.newKryoOutput();
    ObjectNode file = SerializerJson.object().put("version", 1).put("spark", table.release);
    file.put("references", kryo.getReferences())
        .put("unsafe", output instanceof UnsafeOutput)
        .put("autoReset", AUTO_RESET.of(kryo))
        .put("registrationRequired", kryo.isRegistrationRequired())
        .put("bufferSize", output.getBuffer().length)
        .put("maxBufferSize", MAX_CAPACITY.of(output));
    Set<String> context = new TreeSet<>();
    for (Object key : kryo.getContext().keys()) {
      if (key instanceof String) {
        context.add((String) key);
      }
    }
    if (!context.isEmpty()) {
      context.forEach(file.putArray("context")::add);
    }
    return file;
  }

  /** These come after the job's classes, whose serializers are spelled out. */
  private void addDefaults(ArrayNode register, int sparksRules) {
    // Such a class may have had its serializer changed in place, which no entry can say.
    for (Registration each : complete.implicit) {
      Class<?> type = each.getType();
      JsonNode usual = json.of(kryo.getDefaultSerializer(type), type);
      if (!json.of(each.getSerializer(), type).equals(usual)) {
        addRule(register, SerializerJson.unknown(each.getSerializer().getClass()), type);
      }
    }
    List<KryoState.Rule> rules = new ArrayList<>(afterJob.rules);
    int sparksEnd = Math.min(rules.size() + sparksRules, complete.rules.size());
    rules.addAll(complete.rules.subList(sparksEnd, complete.rules.size()));
    rules.forEach(rule -> addRule(register, json.of(rule.factory, rule.type), rule.type));

    JsonNode lastResort = json.of(LAST_RESORT.of(kryo), Object.class);
    if (!lastResort.asText().equals("field")) {
      register.addObject().set("default", lastResort);
    }
  }

  private static void addRule(ArrayNode register, JsonNode serializer, Class<?> type) {
    register.addObject().<ObjectNode>set("default", serializer).put("for", type.getName());
  }

  private List<Registration> without(
      List<Registration> all, List<Registration> given, SerializerJson givenJson) {
    Set<JsonNode> same =
        given.stream().map(each -> entry(each, givenJson)).collect(Collectors.toSet());
    return all.stream()
        .filter(each -> !same.contains(entry(each, json)))
        .collect(Collectors.toList());
  }

  private static ObjectNode entry(Registration registration, SerializerJson json) {
    Class<?> type = registration.getType();
    ObjectNode entry = SerializerJson.object().put("class", type.getName());
    entry.put("id", registration.getId());
    return entry.set("serializer", json.of(registration.getSerializer(), type));
  }

  /** These change the bytes of every record, so that no class can be marked in their place. */
  private void requireExpressible(List<Registration> kryosOwn) {
    if (kryo.getClassResolver().getClass() != DefaultClassResolver.class) {
      throw inexpressible("writes classes with " + kryo.getClassResolver().getClass().getName());
    }
    Class<?> resolver = kryo.getReferenceResolver().getClass();
    if (kryo.getReferences()
        && resolver != MapReferenceResolver.class
        && resolver != ListReferenceResolver.class) {
      throw inexpressible("tracks references with " + resolver.getName());
    }
    for (Registration own : kryosOwn) {
      Class<?> used = kryo.getSerializer(own.getType()).getClass();
      if (used != own.getSerializer().getClass()) {
        throw inexpressible("writes " + own.getType().getName() + " with " + used.getName());
      }
    }
  }

  private static IllegalStateException inexpressible(String what) {
    return new IllegalStateException(
        "the job " + what + ", which a setup file cannot say. kryopp reads only Kryo's own.");
  }

  /** A key a line and a call a line, so that two files compare well. */
  private static String format(ObjectNode file) {
    StringJoiner lines = new StringJoiner(",\n  ", "{\n  ", "\n}\n");
    for (String key : (Iterable<String>) file::fieldNames) {
      StringJoiner calls = new StringJoiner(",\n    ", "[\n    ", "\n  ]").setEmptyValue("[]");
      file.get(key).forEach(call -> calls.add(call.toString()));
      lines.add("\"" + key + "\": " + (file.get(key).isArray() ? calls : file.get(key)));
    }
    return lines.toString();
  }
}
