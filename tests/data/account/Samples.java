package com.example.account;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.*;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.regex.Pattern;

/** The records of each stream. No two places share a string, as C++ would write it twice. */
final class Samples {
  /** An account of nulls, a full one, that one after a change, and one of the farthest times. */
  static List<Account> all(boolean references) throws Exception {
    Account nulls = new Account();
    nulls.times = new Times();
    nulls.groups = new Groups();
    nulls.oddities = new Oddities();
    nulls.oddities.maybe = Optional.empty();
    Account far = new Account();
    far.times = farthest();
    return List.of(nulls, full(references), change(full(references)), far);
  }

  static Account full(boolean references) throws Exception {
    Account account = new Account();
    account.times = times();
    account.groups = groups();
    account.oddities = oddities(references);
    account.balance = new BigDecimal("-12345678901234567890.10");
    account.locale = account.invoiceLocale = Locale.GERMANY;
    account.mailLocale = new Locale("de", "CH", "1996");
    account.currency = account.settlement = Currency.getInstance("NOK");
    account.home = URI.create("https://example.com/a?b=c#d");
    account.feed = URI.create("https://example.com/feed").toURL();
    account.flags = BitSet.valueOf(new long[] {5, 1L << 63});
    account.locked = new AtomicBoolean(true);
    account.retries = new AtomicInteger(-3);
    account.visits = account.sameVisits = new AtomicLong(1L << 40);
    account.note = new AtomicReference<>("call back");
    account.residence = new AtomicReference<>();
    return account;
  }

  static Times times() {
    Times times = new Times();
    times.validUntil = LocalDateTime.parse("9999-12-31T23:59:59");
    times.opened = ZonedDateTime.parse("2024-02-29T07:30:00.000000001+01:00[Europe/Oslo]");
    times.seen = OffsetDateTime.parse("1969-12-31T23:00:00-03:30");
    times.cutoff = OffsetTime.parse("17:00:05+00:00:01");
    times.since = Year.of(-44);
    times.expiry = YearMonth.of(2031, 12);
    times.birthday = MonthDay.of(2, 29);
    times.term = Period.of(1, -2, 300);
    times.zone = ZoneId.of("Asia/Tokyo");
    times.fixedZone = times.offset = ZoneOffset.of("+05:45");
    times.lastDay = times.validUntil.toLocalDate();
    times.timeout = Duration.ofMillis(-1500);
    times.instant = times.validUntil.toInstant(ZoneOffset.UTC);
    times.date = Date.from(times.instant);
    times.time = new java.sql.Time(3_600_000);
    times.timestamp = java.sql.Timestamp.from(times.instant);
    return times;
  }

  static Times farthest() {
    Times times = new Times();
    times.opened = ZonedDateTime.of(LocalDateTime.MIN, ZoneOffset.UTC);
    times.seen = OffsetDateTime.MAX;
    times.cutoff = OffsetTime.MIN;
    times.since = Year.of(Year.MAX_VALUE);
    times.term = Period.of(Integer.MIN_VALUE, Integer.MAX_VALUE, 0);
    times.zone = ZoneId.of("UTC+02:00");
    times.fixedZone = ZoneOffset.of("-00:00:01");
    times.validUntil = LocalDateTime.MAX;
    times.lastDay = LocalDate.MIN;
    times.timeout = java.time.temporal.ChronoUnit.FOREVER.getDuration();
    times.instant = Instant.MAX;
    times.date = new Date(Long.MAX_VALUE);
    return times;
  }

  static Groups groups() throws Exception {
    Groups groups = new Groups();
    groups.roles = EnumSet.of(Role.READER, Role.OWNER);
    groups.granted = EnumSet.noneOf(Role.class);
    groups.levels = EnumSet.of(Level.HIGH);
    groups.quotas = new EnumMap<>(Map.of(Role.WRITER, 1000L, Role.OWNER, 2000L));
    groups.offices = new EnumMap<>(Map.of(Role.OWNER, new Address("Oslo")));
    groups.addresses = new ArrayList<>(List.of(new Address("Bergen")));
    groups.addressView = Collections.unmodifiableList(groups.addresses);
    groups.tags = Collections.unmodifiableList(new LinkedList<>(List.of("new", "vip")));
    groups.limits =
        Collections.unmodifiableMap(new TreeMap<>(Map.of("day", new ArrayList<>(List.of(1, 2)))));
    SortedSet<String> sorted = new TreeSet<>(Collections.reverseOrder());
    sorted.addAll(List.of("ab", "cd"));
    groups.sorted = Collections.unmodifiableSortedSet(sorted);
    groups.noList = kotlin.collections.CollectionsKt.emptyList();
    groups.noSet = kotlin.collections.SetsKt.emptySet();
    groups.noMap = kotlin.collections.MapsKt.emptyMap();
    return groups;
  }

  static Oddities oddities(boolean references) {
    Oddities odd = new Oddities();
    odd.before = new Address("Bodø");
    odd.later = new Address("Alta");
    Link link = new Link();
    link.names = new ArrayList<>(Arrays.asList("one", null));
    link.next = references ? link : new Link();
    link.items =
        new Object[] {
          odd.before, odd.later, Role.OWNER, Level.LOW, EnumSet.of(Level.LOW), int.class, 0.5f,
          new long[] {7, -8}, BigInteger.TEN, LocalTime.NOON, Locale.JAPAN, new StringBuilder("ab"),
          Collections.unmodifiableList(new ArrayList<>(List.of(9)))
        };
    odd.extra = link;
    odd.attributes = new LinkedHashMap<>();
    odd.attributes.put("count", 3);
    odd.attributes.put("id", new UUID(1, 2));
    odd.attributes.put("link", link);
    odd.maybe = Optional.of(new int[] {1});
    odd.amount = new BigDecimal("0.5");
    odd.pattern = Pattern.compile("a+b");
    odd.patterns = new Pattern[] {odd.pattern, null};
    odd.kind = Address.class;
    odd.rank = OptionalInt.of(4);
    odd.timeZone = TimeZone.getTimeZone("America/Lima");
    odd.charset = StandardCharsets.UTF_8;
    odd.calendar = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.US);
    odd.calendar.setTimeInMillis(1727650000123L);
    odd.queue = new PriorityQueue<>(List.of("late", "early"));
    odd.failure = new IllegalStateException("closed", null);
    odd.failure.setStackTrace(new StackTraceElement[0]);
    return odd;
  }

  static Account change(Account account) {
    account.balance = new BigDecimal("1.5E+3");
    account.locale = Locale.FRANCE;
    account.flags.set(1);
    account.retries.incrementAndGet();
    account.note.set(null);
    account.residence.set(new Address("Molde"));
    account.times.opened = account.times.opened.withZoneSameLocal(ZoneOffset.ofHours(2));
    account.times.zone = ZoneOffset.UTC;
    Groups groups = account.groups;
    groups.roles.add(Role.WRITER);
    groups.granted.add(Role.OWNER);
    groups.levels.clear();
    groups.quotas.put(Role.READER, 500L);
    groups.offices.clear();
    groups.tags = Collections.unmodifiableList(new LinkedList<>(List.of("new", "vip", "late payer")));
    groups.noList = new ArrayList<>(List.of("first"));
    account.oddities.attributes.remove("id");
    account.oddities.patterns[1] = account.oddities.pattern;
    return account;
  }
}
