package kryopp.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The source of a class {@code Model} whose members have random hand-written serializers, and of a
 * class {@code Setup} that registers them in random ways.
 */
final class RandomSerializers {
  private static final int CLASSES = 10;

  /** Statements that write {@code v}, and that set it. They may use {@code n} and {@code i}. */
  private record Coding(String type, String write, String read) {}

  private static final List<Coding> STRAIGHT =
      List.of(
          call("boolean", "Boolean", ""),
          call("byte", "Byte", ""),
          call("char", "Char", ""),
          call("short", "Short", ""),
          call("int", "Int", ""),
          call("int", "Int", "true"),
          call("int", "VarInt", "false"),
          call("long", "Long", ""),
          call("long", "Long", "false"),
          call("long", "VarLong", "true"),
          call("float", "Float", ""),
          call("double", "Double", ""),
          call("String", "String", ""),
          new Coding("Object", "k.writeClassAndObject(o, v);", "v = k.readClassAndObject(s);"),
          new Coding(
              "String",
              "k.writeObjectOrNull(o, v, String.class);",
              "v = k.readObjectOrNull(s, String.class);"));

  private static final List<Coding> STEERED =
      List.of(
          new Coding("int", "o.writeInt(~v ^ 77);", "v = ~(s.readInt() ^ 77);"),
          new Coding(
              "long",
              "o.writeInt((int) (v >> 32), false); o.writeInt((int) v);",
              "v = (long) s.readInt(false) << 32 | s.readInt() & 0xffffffffL;"),
          new Coding("boolean", "o.writeByte(v ? 9 : 4);", "v = s.readByteUnsigned() > 5;"),
          new Coding(
              "Model.Plain",
              "o.writeVarInt(v == null ? 0 : v.ordinal() + 1, true);",
              "n = s.readVarInt(true); v = n == 0 ? null : Model.Plain.values()[n - 1];"),
          nullable(
              "Model.Plain",
              "o.writeString(v.name());",
              "v = Model.Plain.valueOf(s.readString());"),
          nullable("Long", "o.writeLong(v, true);", "v = s.readLong(true);"),
          nullable("Integer", "k.writeObject(o, v);", "v = k.readObject(s, Integer.class);"),
          nullable("Date", "o.writeLong(v.getTime());", "v = new Date(s.readLong());"),
          nullable(
              "UUID",
              "o.writeLong(v.getMostSignificantBits()); o.writeLong(v.getLeastSignificantBits());",
              "v = new UUID(s.readLong(), s.readLong());"),
          nullable(
              "Object",
              "k.writeClass(o, v.getClass()); k.writeObject(o, v);",
              "v = k.readObject(s, k.readClass(s).getType());"),
          nullable(
              "byte[]",
              "o.writeInt(v.length, true); o.writeBytes(v);",
              "v = new byte[s.readInt(true)]; s.readBytes(v);"),
          nullable(
              "int[]",
              "o.writeInt(v.length); for (int e : v) o.writeVarInt(e, false);",
              "v = new int[s.readInt()]; for (i = 0; i < v.length; i++) v[i] = s.readVarInt(false);"),
          nullable(
              "String[]",
              "o.writeShort(v.length); for (String e : v) o.writeString(e);",
              "v = new String[s.readShort()]; Arrays.setAll(v, at -> s.readString());"),
          nullable(
              "List<Object>",
              "for (Object e : v) { o.writeBoolean(true); k.writeClassAndObject(o, e); } o.writeBoolean(false);",
              "v = new ArrayList<>(); while (s.readBoolean()) v.add(k.readClassAndObject(s));"),
          nullable(
              "Set<String>",
              "o.writeInt(v.size(), true); for (String e : v) o.writeString(e);",
              "v = new LinkedHashSet<>(); n = s.readInt(true); while (v.size() < n) v.add(s.readString());"),
          nullable(
              "Map<String, Object>",
              "o.writeByte(v.size()); v.forEach((a, b) -> { o.writeString(a); k.writeClassAndObject(o, b); });",
              "v = new LinkedHashMap<>(); for (n = s.readByte(); n > 0; n--) v.put(s.readString(), k.readClassAndObject(s));"));

  private final Dice dice;
  private final StringBuilder model = new StringBuilder();
  private final StringBuilder codecs = new StringBuilder();
  private final List<String> calls = new ArrayList<>();

  RandomSerializers(Dice dice) {
    this.dice = dice;
    for (int i = 0; i < CLASSES; i++) {
      declare("C" + i);
    }
    Collections.shuffle(calls, new java.util.Random(dice.number()));
  }

  String text(boolean isKryo5) {
    String kryo = "com.esotericsoftware.kryo" + (isKryo5 ? ".kryo5" : "");
    String registrator =
        "public static class Registrator implements org.apache.spark.serializer.KryoRegistrator {\n"
            + "  public void registerClasses(Kryo k) { configure(k); } }\n";
    return String.format("import %s.*; import %<s.io.*; import java.util.*;%n", kryo)
        + "@SuppressWarnings(\"unchecked\") public class Model {\npublic enum Plain { A, B, C }\n"
        + model
        + "}\n@SuppressWarnings(\"unchecked\") class Setup {\n"
        + codecs
        + "public static void configure(Kryo k) {\n"
        + String.join("\n", calls)
        + "}\n"
        + (isKryo5 ? "" : registrator)
        + "}\n";
  }

  private static Coding call(String type, String method, String argument) {
    return new Coding(
        type,
        "o.write" + method + "(v" + (argument.isEmpty() ? "" : ", " + argument) + ");",
        "v = s.read" + method + "(" + argument + ");");
  }

  private static Coding nullable(String type, String write, String read) {
    return new Coding(
        type,
        "o.writeBoolean(v != null); if (v != null) { " + write + " }",
        "if (s.readBoolean()) { " + read + " } else v = null;");
  }

  /** A block that reads field {@code index} of {@code x}, by itself or through a helper. */
  private String reading(Coding coding, String owner, int index) {
    String body = coding.type + " v; int n, i; " + coding.read;
    if (dice.oneIn(2)) {
      return "{ " + body + " x.f" + index + " = v; }";
    }
    String helper = "read" + owner + index;
    codecs.append(
        String.format(
            "static %s %s(Kryo k, Input s) { %s return v; }%n", coding.type, helper, body));
    return "x.f" + index + " = Setup." + helper + "(k, s);";
  }

  private void declare(String name) {
    boolean isStraight = dice.oneIn(3);
    List<Coding> fields = new ArrayList<>();
    for (int left = dice.below(7); left > 0; left--) {
      fields.add(dice.pick(isStraight || dice.oneIn(2) ? STRAIGHT : STEERED));
    }
    StringBuilder members = new StringBuilder();
    List<String> writes = new ArrayList<>();
    List<String> reads = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      Coding coding = fields.get(i);
      members.append(String.format("  public %s f%d;%n", coding.type, i));
      int place = dice.below(i + 1);
      writes.add(place, String.format("{ %s v = x.f%d; %s }", coding.type, i, coding.write));
      reads.add(place, reading(coding, name, i));
    }
    String type = "Model." + name;
    String write = type + " x = (" + type + ") value;\n" + lines(writes);
    int style = dice.below(6);
    String head = "public static class " + name;
    if (style == 0) {
      head += " implements KryoSerializable";
      members.append(
          "  public void write(Kryo k, Output o) { Object value = this; " + write + "}\n");
      members.append(
          "  public void read(Kryo k, Input s) { " + name + " x = this;\n" + lines(reads) + "}\n");
    } else if (style < 5) {
      String made = dice.oneIn(2) ? "new " + type + "()" : "(" + type + ") k.newInstance(c)";
      codecs.append("public static class " + name + "Codec extends Serializer {\n");
      codecs.append("  public void write(Kryo k, Output o, Object value) { " + write + "}\n");
      codecs.append("  public Object read(Kryo k, Input s, Class c) {\n" + type + " x = " + made);
      codecs.append("; k.reference(x);\n" + lines(reads) + "return x; } }\n");
    }
    if (style == 1) {
      head = "@DefaultSerializer(Setup." + name + "Codec.class) " + head;
    }
    model.append(head + " {\n" + members + "}\n");
    calls.add(registration(type, name + "Codec", style));
  }

  private String registration(String type, String codec, int style) {
    String id = dice.oneIn(3) ? ", " + (400 + calls.size() * 150 + dice.below(150)) : "";
    String plain =
        switch (dice.below(4)) {
          case 0 -> "";
          case 1 -> "k.register(" + type + ".class" + id + ");";
          case 2 -> "List.of(" + type + ".class, " + type + "[].class).forEach(k::register);";
          default ->
              "for (String name : new String[] {\"Model$No\", \""
                  + type.replace('.', '$')
                  + "\"}) try { k.register(Class.forName(name)); } catch (ClassNotFoundException e) {}";
        };
    return switch (style) {
      case 2 -> "k.addDefaultSerializer(" + type + ".class, " + codec + ".class); " + plain;
      case 3, 4 -> "k.register(" + type + ".class, new " + codec + "()" + id + ");";
      default -> plain;
    };
  }

  private static String lines(List<String> statements) {
    return statements.stream().map(line -> "    " + line + "\n").collect(Collectors.joining());
  }
}
