package shop;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** Classes whose constructors set fields that older bytes lack. */
class Party {
  String country = "IE";
  int level = 1;
}

class Account extends Party {
  int id;
  boolean active = true;
  char grade = 'B';
  short floor = -300;
  long credit = 5_000_000_000L;
  float rate = 0.1f;
  double fee = 1;
  String note = null;

  Account() {
    level = 2;
  }
}

enum Plan {
  FREE,
  PAID {}
}

/** Its constructor calls others, and computes. */
class Team extends Group {
  static final List<String> ROLES = List.of("owner", "guest");

  int id;
  List<String> members = new ArrayList<>();
  Map<String, Integer> quotas = new TreeMap<>();
  Integer seats;
  Plan plan = Plan.PAID;
  String role;

  Team() {
    this(ROLES.size() * 25);
  }

  Team(int seats) {
    super("team-" + seats);
    this.seats = seats;
    reset();
  }

  void reset() {
    role = seats > 10 ? ROLES.get(0) : null;
    motto = null;
  }
}

class Group {
  String title;
  String motto = "onward";

  Group(String title) {
    this.title = title;
  }
}

/** Only a JVM can tell what it puts in all but one field. */
class Session {
  static final AtomicInteger COUNT = new AtomicInteger();

  int id;
  int number = COUNT.incrementAndGet();
  long began = System.currentTimeMillis();
  String token = UUID.randomUUID().toString();
  List<String> scopes = new ArrayList<>(List.of("read"));
  int retries = 3;
}

/** Spark makes this one without calling a constructor. */
class Guest extends Party {
  int id;

  Guest(int id) {
    this.id = id;
  }
}
