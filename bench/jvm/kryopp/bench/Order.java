package kryopp.bench;

import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;

/** A nested record whose shape varies: it has nulls, and lists and strings of many lengths. */
public class Order implements Serializable {
  private static final long serialVersionUID = 1L;

  public long id;
  public Customer customer;
  public ArrayList<Item> items;
  public LinkedHashMap<String, String> labels;
  public Instant placedAt;
  public Status status;
  public String coupon;

  /** How far an order has got. */
  public enum Status {
    PLACED,
    PAID,
    SHIPPED,
    CANCELLED
  }

  /** Who placed an order. */
  public static class Customer implements Serializable {
    private static final long serialVersionUID = 1L;

    public long id;
    public String name;
    public String email;
    public Integer age;
  }

  /** One line of an order. */
  public static class Item implements Serializable {
    private static final long serialVersionUID = 1L;

    public String sku;
    public int quantity;
    public double price;
    public String note;
  }
}
