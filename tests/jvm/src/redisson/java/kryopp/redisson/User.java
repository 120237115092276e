package kryopp.redisson;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A value with all that the plain view or jq would change. */
final class User {
  String email;
  long id;
  double change;
  String halfEmoji;
  BigDecimal balance;
  Instant joined;
  DayOfWeek payday;
  List<String> tags;
  List<Long> visits;
  Map<String, Object> settings;
  Throwable lastFailure;

  static User withEmail(String email) {
    User user = new User();
    user.email = email;
    user.id = (1L << 60) + 1;
    user.change = -0.0;
    user.halfEmoji = "cut off: " + (char) 0xd83d;
    user.balance = new BigDecimal("12.50");
    user.joined = Instant.ofEpochSecond(1_727_650_000, 1);
    user.payday = DayOfWeek.FRIDAY;
    user.tags = new ArrayList<>(List.of("new", "trial"));
    user.visits = new LinkedList<>(List.of(3L, Long.MIN_VALUE));
    user.settings = new LinkedHashMap<>();
    user.settings.put("zoom", 2f);
    user.settings.put("device", new UUID(1, -1));
    user.settings.put("attempts", (short) 3);
    user.lastFailure = new IllegalStateException("declined");
    user.lastFailure.setStackTrace(new StackTraceElement[0]);
    return user;
  }

  /** Every field, with the classes and the order of its collections. */
  String describe() {
    return List.of(email, id, change, halfEmoji, balance, joined, payday, tags, visits, settings)
        + " "
        + List.of(tags.getClass(), visits.getClass(), settings.getClass(), lastFailure);
  }
}
