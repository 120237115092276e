package kryopp.run.jobs;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.spark.serializer.KryoRegistrator;

/** What the jobs shuffle. Each record's text has all of its fields. */
public final class Records {
  private Records() {}

  /** Nested, with small numbers. */
  public static final class Order implements Serializable {
    private static final long serialVersionUID = 1;

    final long id;
    final String country;
    final ArrayList<Line> lines = new ArrayList<>();

    Order(long id) {
      SplittableRandom random = new SplittableRandom(id);
      this.id = id;
      country = List.of("DE", "FR", "US", "JP").get(random.nextInt(4));
      for (int count = random.nextInt(5); count > 0; count--) {
        lines.add(new Line(random));
      }
    }

    @Override
    public String toString() {
      return id + country + lines;
    }
  }

  /** Of an order. */
  public static final class Line implements Serializable {
    private static final long serialVersionUID = 1;

    final int item;
    final int count;
    final long cents;

    Line(SplittableRandom random) {
      item = random.nextInt(5000);
      count = random.nextInt(9);
      cents = random.nextInt(8000);
    }

    @Override
    public String toString() {
      return item + "x" + count + "@" + cents;
    }
  }

  /** Kryo would lose its label, with no error. */
  public static final class Tagged implements Serializable {
    private static final long serialVersionUID = 1;

    final Order order;
    transient String label;

    Tagged(long id) {
      order = new Order(id);
      label = "#" + id;
    }

    private void readObject(ObjectInputStream stream) throws IOException, ClassNotFoundException {
      stream.defaultReadObject();
      label = "#" + order.id;
    }

    @Override
    public String toString() {
      return label + order;
    }
  }

  /** Only its own serializer can write it. */
  public static final class Money {
    final long cents;
    final String currency;

    Money(long cents, String currency) {
      this.cents = cents;
      this.currency = currency;
    }

    @Override
    public String toString() {
      return cents + currency;
    }
  }

  /** The registrator does not know this one. */
  public static final class Payment {
    final Order order;
    final Money money;

    Payment(long id) {
      order = new Order(id);
      money = new Money(id % 977, id % 3 == 0 ? "EUR" : "USD");
    }

    @Override
    public String toString() {
      return order + " " + money;
    }
  }

  /** Written by hand. */
  public static final class MoneySerializer extends Serializer<Money> {
    @Override
    public void write(Kryo kryo, Output output, Money money) {
      output.writeLong(money.cents);
      output.writeString(money.currency);
    }

    @Override
    public Money read(Kryo kryo, Input input, Class<Money> type) {
      return new Money(input.readLong(), input.readString());
    }
  }

  /** For {@code spark.kryo.registrator}. */
  public static final class Registrator implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.register(Money.class, new MoneySerializer());
    }
  }
}
