package kryopp.bench;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;

/** Generates the same records as bench/workloads.cpp. An index counts from 1. */
final class Records {
  private static final long START_MILLIS = 1_727_650_000_000L;
  private static final int ARRAY_LENGTH = 1024;
  private static final int TEXT_BYTES = 1024;
  private static final int GRAPH_NODES = 1000;
  private static final String[] KINDS = {"click", "view", "order", "scroll", "purchase"};
  private static final String[] LABELS = {"campaign", "channel", "gift", "priority", "region"};

  private final SplitMix random = new SplitMix();

  Click click(int index) {
    Click click = new Click();
    click.userId = index;
    click.itemId = index % 500;
    click.ts = START_MILLIS + index;
    click.page = "/p/" + index;
    return click;
  }

  UserAction action(int index) {
    UserAction action = new UserAction();
    action.userId = index % 100_000;
    action.actionType = KINDS[index % 3];
    action.itemId = index % 50_000;
    action.timestamp = START_MILLIS + 1000L * index;
    action.device = index % 2 == 0 ? "iOS" : "Android";
    action.channel = index % 4 == 0 ? "organic" : "paid";
    return action;
  }

  UserSession session(int index) {
    UserSession session = new UserSession();
    session.userId = "user-" + index;
    session.sessionId = String.format("sess-%016x", random.next());
    session.events = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      session.events.add(event());
    }
    session.metadata = new HashMap<>();
    for (int i = 0; i < 8; i++) {
      session.metadata.put("k" + i, "value-" + random.below(1000));
    }
    session.createdAt =
        Instant.ofEpochSecond(START_MILLIS / 1000 + index, random.below(1000) * 1_000_000L);
    session.expiredAt = session.createdAt.plusSeconds(3600);
    return session;
  }

  Order order(int index) {
    Order order = new Order();
    order.id = index;
    order.customer = random.below(10) != 0 ? customer() : null;
    order.items = new ArrayList<>();
    while (random.below(6) != 0) {
      order.items.add(item());
    }
    if (random.below(2) == 0) {
      order.labels = new LinkedHashMap<>();
      for (String label : LABELS) {
        if (random.below(5) < 2) {
          order.labels.put(label, word());
        }
      }
    }
    order.placedAt = Instant.ofEpochMilli(START_MILLIS + 37L * index);
    order.status = Order.Status.values()[random.below(4)];
    order.coupon = random.below(8) == 0 ? word() : null;
    return order;
  }

  Doubles doubles() {
    Doubles doubles = new Doubles();
    doubles.values = new double[ARRAY_LENGTH];
    for (int i = 0; i < ARRAY_LENGTH; i++) {
      doubles.values[i] = random.fraction();
    }
    return doubles;
  }

  Ints ints() {
    Ints ints = new Ints();
    ints.values = new int[ARRAY_LENGTH];
    for (int i = 0; i < ARRAY_LENGTH; i++) {
      long bits = random.next();
      ints.values[i] = (int) (bits >> 32) >> (bits & 31);
    }
    return ints;
  }

  Text asciiText() {
    StringBuilder characters = new StringBuilder();
    while (characters.length() < TEXT_BYTES) {
      characters.append(asciiCharacter());
    }
    return text(characters);
  }

  Text cjkText() {
    StringBuilder characters = new StringBuilder();
    int bytesLeft = TEXT_BYTES;
    for (boolean cjkRun = false; bytesLeft > 0; cjkRun = !cjkRun) {
      for (int run = 1 + random.below(8); run > 0 && bytesLeft > 0; run--) {
        boolean cjk = cjkRun && bytesLeft >= 3;
        characters.append(cjk ? (char) (0x4E00 + random.below(0x5000)) : asciiCharacter());
        bytesLeft -= cjk ? 3 : 1;
      }
    }
    return text(characters);
  }

  Node graph() {
    Node[] nodes = new Node[GRAPH_NODES];
    for (int k = 0; k < GRAPH_NODES; k++) {
      nodes[k] = new Node();
    }
    for (int k = 0; k < GRAPH_NODES; k++) {
      Node node = nodes[k];
      node.id = k;
      node.left = 2 * k + 1 < GRAPH_NODES ? nodes[2 * k + 1] : null;
      node.right = 2 * k + 2 < GRAPH_NODES ? nodes[2 * k + 2] : null;
      node.parent = k > 0 ? nodes[(k - 1) / 2] : null;
      node.link = nodes[random.below(GRAPH_NODES)];
    }
    return nodes[0];
  }

  private Event event() {
    Event event = new Event();
    event.ts = START_MILLIS + random.below(86_400_000);
    // A copy: Kryo would write a shared String as a back-reference, which std::string cannot be.
    event.kind = new String(KINDS[random.below(KINDS.length)]);
    event.target = "/p/" + random.below(100_000);
    event.value = random.fraction();
    return event;
  }

  private Order.Customer customer() {
    Order.Customer customer = new Order.Customer();
    customer.id = random.below(1_000_000);
    customer.name = phrase();
    customer.email = random.below(3) != 0 ? word() + "@example.com" : null;
    customer.age = random.below(4) != 0 ? 18 + random.below(60) : null;
    return customer;
  }

  private Order.Item item() {
    Order.Item item = new Order.Item();
    item.sku = "SKU-" + random.below(100_000);
    item.quantity = 1 + random.below(5);
    item.price = random.below(50_000) / 100.0;
    item.note = random.below(5) == 0 ? phrase() : null;
    return item;
  }

  private String word() {
    char[] letters = new char[3 + random.below(9)];
    for (int i = 0; i < letters.length; i++) {
      letters[i] = (char) ('a' + random.below(26));
    }
    return new String(letters);
  }

  private String phrase() {
    String first = word();
    int kind = random.below(20);
    return first + (kind == 0 ? "é " : kind == 1 ? "中 " : " ") + word();
  }

  private char asciiCharacter() {
    return (char) (32 + random.below(95));
  }

  private static Text text(StringBuilder characters) {
    Text text = new Text();
    text.text = characters.toString();
    return text;
  }
}
