package kryopp.shuffle;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.Serializable;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.serializer.KryoRegistrator;

/** The classes of the jobs, and their registrator. */
public final class Model implements KryoRegistrator {
  @Override
  public void registerClasses(Kryo kryo) {
    kryo.register(Flat.class);
    kryo.register(Money.class, new MoneySerializer());
  }

  /** Counts its objects, to show when they are made. */
  public static final class Flat {
    static final AtomicLong MADE = new AtomicLong();

    long id;
    int count;
    double score;
    String name;
    String alias;
    transient int notSent = 7;

    public Flat() {
      MADE.incrementAndGet();
    }

    Flat(long id, String name) {
      this.id = id;
      this.name = name;
    }
  }

  static class Node {
    final int id;
    Node next;
    Object payload;

    Node(int id) {
      this.id = id;
    }
  }

  enum Colour {
    RED,
    GREEN {
      @Override
      public String toString() {
        return "green";
      }
    }
  }

  /** Equal keys have different bytes, and many unequal ones share a hash. */
  static final class Caseless implements Comparable<Caseless>, Serializable {
    private static final long serialVersionUID = 1L;

    private final String text;

    Caseless(String text) {
      this.text = text;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Caseless key && compareTo(key) == 0;
    }

    @Override
    public int hashCode() {
      return toString().hashCode() % 13;
    }

    @Override
    public int compareTo(Caseless other) {
      return toString().compareTo(other.toString());
    }

    @Override
    public String toString() {
      return text.toLowerCase(Locale.ROOT);
    }
  }

  static final class Money implements Serializable {
    private static final long serialVersionUID = 1L;

    final long cents;
    final transient Object note;

    Money(long cents, Object note) {
      this.cents = cents;
      this.note = note;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Money money && cents == money.cents;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(cents);
    }

    @Override
    public String toString() {
      return cents + " cents";
    }
  }

  private static final class MoneySerializer extends Serializer<Money> {
    @Override
    public void write(Kryo kryo, Output output, Money money) {
      output.writeVarLong(money.cents, false);
      kryo.writeClassAndObject(output, money.note);
    }

    @Override
    public Money read(Kryo kryo, Input input, Class<Money> type) {
      return new Money(input.readVarLong(false), kryo.readClassAndObject(input));
    }
  }

  static final class SelfWritten implements KryoSerializable {
    String text;

    @Override
    public void write(Kryo kryo, Output output) {
      output.writeString(text);
    }

    @Override
    public void read(Kryo kryo, Input input) {
      text = input.readString();
    }
  }
}
