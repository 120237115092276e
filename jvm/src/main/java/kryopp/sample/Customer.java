package kryopp.sample;

/** Who placed an order. A guest has no email. */
public class Customer {
  public String name;
  public String city;
  public String email;
}
