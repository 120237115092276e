package com.example.account;

import java.io.Serializable;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.time.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.regex.Pattern;

/** The JDK's types that ordinary models have. */
class Account {
  Times times;
  Groups groups;
  Oddities oddities;
  BigDecimal balance;
  Locale locale;
  Locale invoiceLocale;
  Locale mailLocale;
  Currency currency;
  Currency settlement;
  URI home;
  URL feed;
  BitSet flags;
  AtomicBoolean locked;
  AtomicInteger retries;
  AtomicLong visits;
  AtomicLong sameVisits;
  AtomicReference<String> note;
  AtomicReference<Address> residence;
}

class Times {
  ZonedDateTime opened;
  OffsetDateTime seen;
  OffsetTime cutoff;
  Year since;
  YearMonth expiry;
  MonthDay birthday;
  Period term;
  ZoneId zone;
  ZoneId fixedZone;
  ZoneOffset offset;
  LocalDateTime validUntil;
  LocalDate lastDay;
  Duration timeout;
  Instant instant;
  Date date;
  java.sql.Time time;
  java.sql.Timestamp timestamp;
}

class Groups {
  EnumSet<Role> roles;
  Set<Role> granted;
  EnumSet<Level> levels;
  EnumMap<Role, Long> quotas;
  Map<Role, Address> offices;
  List<Address> addresses;
  List<Address> addressView;
  List<String> tags;
  Map<String, List<Integer>> limits;
  SortedSet<String> sorted;
  List<String> noList;
  Set<String> noSet;
  Map<String, Long> noMap;
}

/** The typed API has no type for these. */
class Oddities {
  Address before;
  Object extra;
  Address later;
  Map<String, Object> attributes;
  Optional<Object> maybe;
  Number amount;
  Pattern pattern;
  Pattern[] patterns;
  Class<?> kind;
  OptionalInt rank;
  TimeZone timeZone;
  Charset charset;
  Calendar calendar;
  PriorityQueue<String> queue;
  Exception failure;
}

enum Role {
  READER,
  WRITER,
  OWNER
}

enum Level {
  LOW {},
  HIGH {}
}

class Address implements Serializable {
  private static final long serialVersionUID = 1;

  String city;

  Address(String city) {
    this.city = city;
  }
}

/** No field declares it. */
class Link {
  List<String> names;
  Link next;
  Object[] items;
}
