package ser;

import com.esotericsoftware.kryo.*;
import com.esotericsoftware.kryo.io.*;
import com.esotericsoftware.kryo.serializers.*;
import java.io.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Hand-written serializers for Kryo 4. {@code main} prints the rows of expected.tsv. */
public class Cases {
  public enum Size { SMALL, LARGE }

  public static final class Tag {
    String text;

    Tag(String text) { this.text = text; }
  }

  /** Its calls never change, and each value goes into a field. */
  public static class Flat {
    long id;
    int count;
    String name;
    Tag tag;
    Object extra;

    static class Codec extends Serializer<Flat> {
      public void write(Kryo kryo, Output out, Flat flat) {
        out.writeString(flat.name);
        out.writeVarLong(flat.id, true);
        out.writeInt(flat.count);
        kryo.writeObjectOrNull(out, flat.tag, Tag.class);
        kryo.writeClassAndObject(out, flat.extra);
      }

      public Flat read(Kryo kryo, Input in, Class<Flat> type) {
        Flat flat = new Flat();
        flat.name = in.readString();
        flat.id = in.readVarLong(true);
        flat.count = in.readInt();
        flat.tag = kryo.readObjectOrNull(in, Tag.class);
        flat.extra = kryo.readClassAndObject(in);
        return flat;
      }
    }
  }

  /** The same, with values that are put together on the way. */
  public record Stamp(UUID id, Date at, byte[] digest) {
    static class Codec extends Serializer<Stamp> {
      public void write(Kryo kryo, Output out, Stamp stamp) {
        out.writeLong(stamp.id.getMostSignificantBits());
        out.writeLong(stamp.id.getLeastSignificantBits());
        out.writeLong(stamp.at.getTime(), true);
        out.writeInt(stamp.digest.length, true);
        out.writeBytes(stamp.digest);
      }

      public Stamp read(Kryo kryo, Input in, Class<Stamp> type) {
        return new Stamp(new UUID(in.readLong(), in.readLong()), new Date(in.readLong(true)), in.readBytes(in.readInt(true)));
      }
    }
  }

  @DefaultSerializer(Crate.Codec.class)
  public static class Crate {
    Size size;
    boolean isOpen;
    int[] slots;
    Map<String, Tag> labels = new LinkedHashMap<>();

    public static class Codec extends Serializer<Crate> {
      public void write(Kryo kryo, Output out, Crate crate) {
        out.writeByte(3);
        out.writeByte(crate.size.ordinal() | (crate.isOpen ? 8 : 0));
        out.writeVarInt(crate.slots.length, true);
        for (int i = 0; i < crate.slots.length; i++) out.writeInt(crate.slots[i] - (i > 0 ? crate.slots[i - 1] : 0), false);
        out.writeInt(crate.labels.size(), true);
        crate.labels.forEach((key, tag) -> {
          out.writeAscii(key);
          kryo.writeObject(out, tag);
        });
      }

      public Crate read(Kryo kryo, Input in, Class<Crate> type) {
        int version = in.readByte();
        if (version != 3) throw new KryoException("unknown version " + version);
        Crate crate = new Crate();
        int bits = in.readByte();
        crate.size = Size.values()[bits & 7];
        crate.isOpen = (bits & 8) != 0;
        crate.slots = new int[in.readVarInt(true)];
        for (int i = 0, sum = 0; i < crate.slots.length; i++) crate.slots[i] = sum += in.readInt(false);
        for (int left = in.readInt(true); left > 0; left--) crate.labels.put(in.readString(), kryo.readObject(in, Tag.class));
        return crate;
      }
    }
  }

  public static class Link implements KryoSerializable {
    int number;
    Link next;

    public void write(Kryo kryo, Output out) {
      out.writeByte(number);
      out.writeBoolean(next != null);
      if (next != null) kryo.writeObject(out, next);
    }

    public void read(Kryo kryo, Input in) {
      number = in.readByteUnsigned();
      if (in.readBoolean()) next = kryo.readObject(in, Link.class);
    }
  }

  /** Its serializer writes null by itself. */
  public static final class Grade {
    int value;

    static class Codec extends Serializer<Grade> {
      Codec() { super(true); }

      public void write(Kryo kryo, Output out, Grade grade) { out.writeByte(grade == null ? -1 : grade.value); }

      public Grade read(Kryo kryo, Input in, Class<Grade> type) {
        Grade grade = new Grade();
        grade.value = in.readByte();
        return grade.value < 0 ? null : grade;
      }
    }
  }

  public static class Report {
    Grade first;
    Grade second;
  }

  /** Its values go through code that has no model. */
  public static class Packed implements KryoSerializable {
    java.net.URI home;
    double weight;

    public void write(Kryo kryo, Output out) {
      out.writeString(home.toString());
      out.writeBytes(ByteBuffer.allocate(8).putDouble(weight).array());
      out.writeByte(7);
    }

    public void read(Kryo kryo, Input in) {
      home = java.net.URI.create(in.readString());
      weight = ByteBuffer.wrap(in.readBytes(8)).getDouble();
      in.readByte();
    }
  }

  /** Code that has no model changes its list, and makes its set. */
  public static class Ranking implements KryoSerializable {
    List<Integer> ranks = new ArrayList<>();
    BitSet seen = new BitSet();

    public void write(Kryo kryo, Output out) {
      kryo.writeObject(out, ranks);
      out.writeBytes(Arrays.copyOf(seen.toByteArray(), 3));
    }

    @SuppressWarnings("unchecked")
    public void read(Kryo kryo, Input in) {
      Collections.shuffle(ranks = kryo.readObject(in, ArrayList.class));
      seen = BitSet.valueOf(in.readBytes(3));
    }
  }

  /** Nobody has finished its read method. */
  public static class Stub implements KryoSerializable {
    String name = "stub";

    public void write(Kryo kryo, Output out) {
      out.writeString(name);
      out.writeInt(1);
    }

    public void read(Kryo kryo, Input in) {
      in.readString();
    }
  }

  /** Its serializer keeps a buffer and a cache. */
  public record Note(String text) {
    static class Codec extends Serializer<Note> {
      private final byte[] buffer = new byte[64];
      private java.nio.charset.Charset charset;

      public void write(Kryo kryo, Output out, Note note) {
        byte[] bytes = note.text.getBytes(StandardCharsets.UTF_8);
        out.writeByte(bytes.length);
        out.writeBytes(bytes);
      }

      public Note read(Kryo kryo, Input in, Class<Note> type) {
        if (charset == null) charset = java.nio.charset.Charset.forName("UTF-8");
        int size = in.readByte();
        in.readBytes(buffer, 0, size);
        return new Note(new String(buffer, 0, size, charset));
      }
    }
  }

  /** Each is written as its distance from that of the record before. */
  public record Tick(long time) {
    static class Codec extends Serializer<Tick> {
      private long last;

      public void write(Kryo kryo, Output out, Tick tick) {
        out.writeVarLong(tick.time - last, false);
        last = tick.time;
      }

      public Tick read(Kryo kryo, Input in, Class<Tick> type) { return new Tick(last += in.readVarLong(false)); }
    }
  }

  public static class Pass implements Externalizable {
    List<String> zones = new ArrayList<>();

    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeShort(zones.size());
      for (String zone : zones) out.writeUTF(zone);
    }

    public void readExternal(ObjectInput in) throws IOException {
      for (int left = in.readShort(); left > 0; left--) zones.add(in.readUTF());
    }
  }

  // kryopp must refuse the rest.
  public abstract static class Unwritten implements KryoSerializable {
    Object value;

    public void write(Kryo kryo, Output out) {}
  }

  public static class Foreign extends Unwritten {
    public void read(Kryo kryo, Input in) { value = new Scanner(in).next(); }
  }

  public static class ByEnvironment extends Unwritten {
    public void read(Kryo kryo, Input in) { value = System.getenv("WIDE") != null ? in.readLong() : in.readByte(); }
  }

  public static class BySetting extends Unwritten {
    public static boolean isWide = false;

    public void read(Kryo kryo, Input in) { value = isWide ? in.readLong() : in.readByte(); }
  }

  public static class Twice extends Unwritten {
    public void read(Kryo kryo, Input in) { value = kryo.readClassAndObject(new Input(in.readBytes(2))); }
  }

  public static class Endless extends Unwritten {
    public void read(Kryo kryo, Input in) {
      for (int turns = 0; turns >= 0; turns &= 7) turns++;
      value = in.readByte();
    }
  }

  public static Kryo newKryo() {
    Kryo kryo = new Kryo();
    kryo.setInstantiatorStrategy(new Kryo.DefaultInstantiatorStrategy(new org.objenesis.strategy.StdInstantiatorStrategy()));
    kryo.register(Flat.class, new Flat.Codec(), 20);
    kryo.register(Stamp.class, new Stamp.Codec(), 21);
    kryo.register(Crate.class, 22);
    kryo.register(Link.class, 23);
    kryo.register(Grade.class, new Grade.Codec(), 24);
    kryo.register(Report.class, 25);
    kryo.register(Packed.class, 26);
    kryo.register(Note.class, new Note.Codec(), 27);
    kryo.register(Tick.class, new Tick.Codec(), 28);
    kryo.register(Pass.class, new ExternalizableSerializer(), 29);
    int id = 30;
    for (Class<?> type : List.of(Foreign.class, ByEnvironment.class, BySetting.class, Twice.class, Endless.class, Tag.class))
      kryo.register(type, id++);
    return kryo;
  }

  static Map<String, List<Object>> samples() {
    Flat flat = new Flat();
    flat.id = 300;
    flat.count = -2;
    flat.name = "flat";
    flat.extra = flat.tag = new Tag("both");
    Crate crate = new Crate();
    crate.size = Size.LARGE;
    crate.isOpen = true;
    crate.slots = new int[] {5, 3, 900};
    crate.labels.put("k".repeat(70), flat.tag);
    Link link = new Link();
    link.number = 200;
    link.next = new Link();
    Link ring = new Link();
    ring.next = ring;
    Report report = new Report();
    report.second = new Grade();
    report.second.value = 4;
    Packed packed = new Packed();
    packed.home = java.net.URI.create("file:/a");
    packed.weight = 1.5;
    Pass pass = new Pass();
    pass.zones.addAll(List.of("north", "süd"));
    return new TreeMap<>(Map.of(
        "flat", List.of(flat), "stamp", List.of(new Stamp(new UUID(1, 2), new Date(86_400_123), new byte[] {1, 2, 3})),
        "crate", List.of("before", crate, new Object[] {"within", crate}), "link", List.of(link), "ring", List.of(ring),
        "report", List.of(report), "packed", List.of(packed), "note", List.of(new Note("größer"), new Note("ab")),
        "tick", List.of(new Tick(1000), new Tick(1005)), "pass", List.of(pass)));
  }

  /** The bytes as they are by default; with unsafe streams; and with references off. */
  public static void print(String name, List<?> records, java.util.function.Supplier<Kryo> maker) {
    StringBuilder row = new StringBuilder(name);
    for (int variant = 0; variant < (name.equals("ring") ? 2 : 3); variant++) {
      Kryo kryo = maker.get();
      if (variant == 2) kryo.setReferences(false);
      Output out = variant == 1 ? new UnsafeOutput(1000) : new Output(1000);
      for (Object record : records) kryo.writeClassAndObject(out, record);
      row.append('\t').append(HexFormat.of().formatHex(out.toBytes()));
    }
    System.out.println(row);
  }

  public static void main(String[] arguments) {
    samples().forEach((name, records) -> print(name, records, Cases::newKryo));
    Ranking ranking = new Ranking();
    ranking.ranks.addAll(List.of(1, 2));
    ranking.seen.set(8);
    print("ranking", List.of(ranking), Cases::newKryo);
    print("stub", List.of(new Stub()), Cases::newKryo);
  }
}
