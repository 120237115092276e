// Generated structs read the JDK's common types, and hold any other value as it was read.

#include <kryopp/verify.hpp>

#include "gen/expected/account.hpp"
#include "support/files.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

using namespace std::chrono_literals;
namespace account = com::example::account;
using account::Account;
using account::Role;

// The records of tests/data/account/Samples.java.
enum AccountRecord : std::uint8_t { of_nulls, full, changed, farthest };

JvmStream account_stream(const std::string& file, SetupBuilder builder) {
  builder.registration_required(false).classes(classpath(data_path("account/account.jar")));
  return {file, builder, read_file(data_path("account/" + file))};
}

std::vector<JvmStream> account_streams() {
  const auto compatible = [](SetupBuilder builder) {
    for (const std::string name : {"Account", "Groups", "Oddities", "Link"})
      builder.add("com.example.account." + name, Serializer::compatible);
    return builder;
  };
  return {account_stream("spark.bin", spark("4.1")),
          account_stream("spark-no-references.bin", spark("4.1").references(false)),
          account_stream("kryo4.bin", kryo4()),
          account_stream("kryo4-compatible.bin", compatible(kryo4())),
          account_stream("kryo5.bin", kryo5()),
          account_stream("kryo5-references.bin", kryo5().references(true)),
          account_stream("kryo5-compatible.bin", compatible(kryo5())),
          account_stream("redisson.bin", redisson())};
}

Buffer copied_accounts(const Setup& setup, Bytes bytes) {
  TrickleSource source(bytes, 7);
  Reader reader(setup, source);
  Writer writer(setup);
  copy_records<Account, Auto>(reader, writer);
  return Buffer(writer.bytes());
}

Buffer account_bytes(const JvmStream& stream, AccountRecord record) {
  return split_records(stream.builder.build(), stream.bytes).at(record);
}

Account read_account(const JvmStream& stream, AccountRecord record) {
  return decode<Account>(stream.builder.build(), account_bytes(stream, record));
}

TEST(GeneratedAccount, WritesBackTheJvmsBytes) {
  for (const JvmStream& stream : account_streams()) {
    SCOPED_TRACE(stream.file);
    EXPECT_EQ(copied_accounts(stream.builder.build(), stream.bytes), stream.bytes);
    EXPECT_EQ(verify<Account>(stream.builder.build()), std::vector<std::string>{});
  }
}

TEST(GeneratedAccount, SurvivesCutsAndDamage) {
  for (JvmStream stream :
       {account_stream("spark.bin", spark("4.1")), account_stream("redisson.bin", redisson())}) {
    stream.bytes = account_bytes(stream, full);
    expect_cuts_are_reported(stream, copied_accounts);
    expect_damage_is_survived(stream, copied_accounts);
  }
}

TEST(GeneratedAccount, HasTheValuesThatTheJvmWrote) {
  for (const JvmStream& stream : account_streams()) {
    SCOPED_TRACE(stream.file);
    const Account read = read_account(stream, full);
    EXPECT_EQ(read.balance->to_string(), "-12345678901234567890.10");
    EXPECT_EQ(read.invoice_locale, (Locale{"de", "DE"}));
    EXPECT_EQ(read.mail_locale, (Locale{"de", "CH", "1996"}));
    EXPECT_EQ(read.home, "https://example.com/a?b=c#d");
    EXPECT_EQ(read.feed, "https://example.com/feed");
    EXPECT_TRUE(read.flags->test(2) && read.flags->test(127) && !read.flags->test(1) &&
                !read.flags->test(128));
    EXPECT_TRUE(read.locked->value);
    EXPECT_EQ(read.retries->value, -3);
    EXPECT_EQ(read.same_visits->value, 1LL << 40);
    EXPECT_EQ(read.note->value, "call back");

    const account::Times& times = *read.times;
    EXPECT_EQ(times.opened, (ZonedDateTime{{{2024, 2, 29}, 7h + 30min + 1ns}, "Europe/Oslo"}));
    EXPECT_EQ(times.seen->to_instant(), (Instant{9000, 0}));
    EXPECT_EQ(times.cutoff, (OffsetTime{17h + 5s, 1s}));
    EXPECT_EQ(times.since, Year{-44});
    EXPECT_EQ(times.expiry, (YearMonth{2031, 12}));
    EXPECT_EQ(times.birthday, (MonthDay{2, 29}));
    EXPECT_EQ(times.term, (Period{1, -2, 300}));
    EXPECT_EQ(times.zone, "Asia/Tokyo");
    EXPECT_EQ(times.fixed_zone, "+05:45");
    EXPECT_EQ(times.valid_until, LocalDateTime(std::chrono::local_days(10000y / 1 / 1) - 1s));
    EXPECT_EQ(times.timeout->to_chrono(), -1500ms);
    for (const Instant last : {*times.instant, Instant(*times.date), Instant(*times.timestamp)})
      EXPECT_EQ(last, (Instant{253402300799, 0}));

    const account::Groups& groups = *read.groups;
    EXPECT_EQ(groups.roles, (std::set{Role::reader, Role::owner}));
    EXPECT_EQ(groups.quotas->at(Role::owner), 2000);
    EXPECT_EQ(groups.offices->at(Role::owner).city, "Oslo");
    EXPECT_EQ(groups.address_view->at(0).city, "Bergen");
    EXPECT_EQ(groups.limits->at("day"), (std::vector{1, 2}));
    EXPECT_EQ(groups.sorted, (std::set<std::string>{"ab", "cd"}));
    EXPECT_TRUE(groups.no_list->empty() && groups.no_set->empty() && groups.no_map->empty());

    const account::Oddities& odd = *read.oddities;
    EXPECT_EQ(std::get<Opaque>(odd.extra).class_name(), "com.example.account.Link");
    EXPECT_EQ(std::get<std::int32_t>(odd.attributes->at("count")), 3);
    EXPECT_EQ(odd.later->city, "Alta");
    EXPECT_TRUE(odd.patterns->at(0) == odd.pattern && odd.patterns->at(1).is_null());
    EXPECT_TRUE(odd.extra == read_account(stream, changed).oddities->extra);
    EXPECT_FALSE(odd.time_zone == odd.charset);
  }
}

TEST(GeneratedAccount, ReadsTheFarthestTimes) {
  const account::Times times = *read_account(account_streams().front(), farthest).times;
  EXPECT_EQ(times.valid_until, LocalDateTime({999'999'999, 12, 31}, 24h - 1ns));
  EXPECT_EQ(times.last_day, LocalDate(-999'999'999, 1, 1));
  EXPECT_EQ(times.timeout, Duration(INT64_MAX, 999'999'999));
  EXPECT_EQ(times.fixed_zone, "-00:00:01");
  // OffsetDateTime.MAX.toInstant()
  EXPECT_EQ(times.seen->to_instant(), (Instant{31556889832845599, 999'999'999}));
  EXPECT_ERROR(mismatch, "too far", times.valid_until->to_chrono<std::chrono::microseconds>());
}

// The steps of Samples.change.
void change(Account& it) {
  it.balance = BigDecimal::parse("1.5E+3");
  it.locale = Locale{"fr", "FR"};
  it.flags->set(1);
  ++it.retries->value;
  it.note->value.reset();
  it.residence->value = account::Address{"Molde"};
  it.times->opened->zone = "+02:00";
  it.times->zone = "Z";
  account::Groups& groups = *it.groups;
  groups.roles->insert(Role::writer);
  groups.granted->insert(Role::owner);
  groups.levels->clear();
  groups.quotas->emplace(Role::reader, 500);
  groups.offices->clear();
  groups.tags->emplace_back("late payer");
  groups.no_list->emplace_back("first");
  it.oddities->attributes->erase("id");
  it.oddities->patterns->at(1) = it.oddities->pattern;
}

TEST(GeneratedAccount, AChangeGivesWhatTheSameChangeGivesOnTheJvm) {
  for (const JvmStream& stream : account_streams()) {
    Account it = read_account(stream, full);
    change(it);
    EXPECT_EQ(encode(stream.builder.build(), it), account_bytes(stream, changed)) << stream.file;
  }
}

TEST(GeneratedAccount, AnOpaqueSuitsOtherIdsButNotOtherSerializers) {
  const std::vector<JvmStream> streams = account_streams();
  const Account it = read_account(streams[2], full);
  EXPECT_EQ(encode(streams[3].builder.build(), it), account_bytes(streams[3], full));

  Account odd;
  odd.oddities.emplace().pattern = it.oddities->rank;
  EXPECT_ERROR(mismatch, "needs a java.util.regex.Pattern", encode(streams[2].builder.build(), odd));
  odd.oddities.emplace().extra = it.oddities->extra;
  EXPECT_ERROR(unsupported, "writes it in another way", encode(streams[0].builder.build(), odd));
  odd.oddities->extra = read_account(streams[0], full).oddities->extra;
  EXPECT_ERROR(cycle, "contains itself", encode(streams[1].builder.build(), odd));
}

TEST(GeneratedAccount, OnlyValuesOfOtherClassesNeedAClasspath) {
  for (JvmStream stream : account_streams()) {
    SCOPED_TRACE(stream.file);
    const Buffer nulls = account_bytes(stream, of_nulls);
    const Buffer whole = account_bytes(stream, full);
    const kryopp::Setup bare = stream.builder.classes(nullptr).build();
    EXPECT_EQ(copied_accounts(bare, nulls), nulls);
    EXPECT_TRUE(contains(error_from([&] { copied_accounts(bare, whole); })->advice(), "kryopp::classpath"));
  }
}

}  // namespace
}  // namespace kryopp::test
