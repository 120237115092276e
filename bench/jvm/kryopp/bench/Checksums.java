package kryopp.bench;

/** Sums a few fields of a record in constant time, as bench/checksum.hpp does. */
final class Checksums {
  private Checksums() {}

  static long click(Click click) {
    return click.userId + click.itemId + click.ts + click.page.length();
  }

  static long action(UserAction action) {
    return action.userId
        + action.itemId
        + action.timestamp
        + action.actionType.length()
        + action.device.length()
        + action.channel.length();
  }

  static long session(UserSession session) {
    Event last = session.events.get(session.events.size() - 1);
    return session.sessionId.length()
        + last.ts
        + last.target.length()
        + session.metadata.size()
        + session.expiredAt.toEpochMilli();
  }

  static long order(Order order) {
    return order.id + order.items.size() + order.status.ordinal() + order.placedAt.toEpochMilli();
  }

  static long doubles(Doubles doubles) {
    double[] values = doubles.values;
    return values.length + Double.doubleToRawLongBits(values[values.length - 1]);
  }

  static long ints(Ints ints) {
    int[] values = ints.values;
    return (long) values.length + values[values.length - 1];
  }

  static long text(Text text) {
    return text.text.charAt(0) + text.text.charAt(text.text.length() - 1);
  }

  static long graph(Node root) {
    return root.right.id + root.link.id + root.left.link.id + root.right.parent.link.id;
  }
}
