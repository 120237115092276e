package kryopp.sample;

/** One line of an order. */
public final class Item {
  public String sku;
  public int quantity;
  public long priceCents;
}
