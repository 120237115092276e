// Library classes with a natural C++ type. The exchange with the JVM has each as a field.

#include <numeric>
#include <variant>

#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

namespace chrono = std::chrono;
using namespace std::chrono_literals;
using Ints = std::vector<std::int32_t>;

TEST(LibraryTypes, BigNumbers) {
  expect_round_trip<std::variant<BigInteger, BigDecimal>>({"big-numbers", {0, 3, 4, 5, 7, 8, 9, 12}});
  EXPECT_EQ((decode_jvm_record<BigDecimal>("big-numbers", 8)), (BigDecimal{{{0x07, 0xcf}}, 2}));
}

TEST(LibraryTypes, ABigIntegerIsWrittenInItsShortestForm) {
  const auto setup = kryo5().add<BigInteger>().build();
  EXPECT_EQ(encode(setup, BigInteger{{}}), hex("0b 02 00"));
  EXPECT_EQ(encode(setup, BigInteger{{0, 0, 0x80}}), hex("0b 03 0080"));
  EXPECT_EQ(encode(setup, BigInteger{{0xff, 0xff, 0x80}}), hex("0b 02 80"));
  EXPECT_ERROR(damaged, "has no bytes", decode<BigInteger>(setup, hex("0b 01")));
}

TEST(LibraryTypes, BigNumbersHaveTheJvmsText) {
  const kryopp::Setup setup = spark("4.1").build();
  for (const std::size_t record : {0U, 3U, 4U, 5U, 7U, 8U, 9U, 12U}) {
    const JvmStream stream = jvm_streams({"big-numbers", {record}}).front();
    const std::string quoted = json_lines(setup, stream.bytes).at(0);
    const std::string text = quoted.substr(1, quoted.size() - 2);
    std::visit(
        [&]<class T>(const T& number) {
          EXPECT_EQ(number.to_string(), text);
          EXPECT_EQ(T::parse(text), number);
        },
        decode<std::variant<BigInteger, BigDecimal>>(setup, stream.bytes));
  }
  EXPECT_EQ(BigInteger::parse("-128"), BigInteger{{0x80}});
  EXPECT_EQ(BigInteger::parse("+004294967296"), (BigInteger{{1, 0, 0, 0, 0}}));
  EXPECT_EQ(BigInteger{{}}.to_string(), "0");
  EXPECT_EQ(BigDecimal::parse("-0.00").to_string(), "0.00");
  EXPECT_EQ(BigDecimal::parse(".5e-7").to_string(), "5E-8");
  const std::string long_one = '-' + std::string(500, '9') + ".000000001";
  EXPECT_EQ(BigDecimal::parse(long_one).to_string(), long_one);
  for (const char* text : {"", "-", ".", "1,5", " 1", "1e", "1.2.3", "NaN", "1e-2147483648"})
    EXPECT_ERROR(bad_value, "is not such a number", BigDecimal::parse(text));
  EXPECT_ERROR(bad_value, "'1.0'", BigInteger::parse("1.0"));
  EXPECT_ERROR(limit, "too long", BigInteger::parse(std::string(200'000, '1')));
}

TEST(LibraryTypes, RedissonHasItsOwnUuid) {
  const auto setup = redisson().build();
  const Buffer bytes = hex("01 00 'java.util.UUID' 0100000000000000 0200000000000000");
  EXPECT_EQ(encode(setup, Uuid{1, 2}), bytes);
  EXPECT_EQ(decode<Uuid>(setup, bytes), (Uuid{1, 2}));
}

using TimeOfDay = chrono::hh_mm_ss<chrono::nanoseconds>;
using LocalTime = chrono::local_time<chrono::nanoseconds>;

TEST(LibraryTypes, JavaTime) {
  expect_round_trip<std::variant<chrono::milliseconds, chrono::year_month_day, TimeOfDay, LocalTime>>(
      {"java-time", {3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14}});
  EXPECT_EQ(decode_jvm_record<chrono::hours>("java-time", 5), 0h);
  EXPECT_ERROR(mismatch, "too far or too fine", decode_jvm_record<chrono::hours>("java-time", 3));
}

TEST(LibraryTypes, TimesThatOneSideLacksAreRefused) {
  const auto setup = kryo5().add<chrono::year_month_day>().add<TimeOfDay>().build();
  EXPECT_ERROR(bad_value, "no day 2023-2-29", encode(setup, 2023y / 2 / 29));
  EXPECT_ERROR(bad_value, "24:00", encode(setup, TimeOfDay(24h)));
  EXPECT_ERROR(bad_value, "24:00", encode(setup, TimeOfDay(-1ns)));
  EXPECT_ERROR(damaged, "out of range", decode<chrono::year_month_day>(setup, hex("0b 01 0d 01")));
  EXPECT_ERROR(mismatch, "year 32768", decode<chrono::year_month_day>(setup, hex("0b 808002 01 01")));
}

TEST(LibraryTypes, ValuesThatTheJvmWouldRefuseAreNotWritten) {
  const auto setup = kryo4().build();
  EXPECT_ERROR(bad_value, "no day 2024-13-1", encode(setup, YearMonth{2024, 13}));
  EXPECT_ERROR(bad_value, "18 hours", encode(setup, OffsetTime{0ns, 19h}));
  EXPECT_ERROR(bad_value, "not the id of a zone", encode(setup, ZonedDateTime{{}, "Central European Time"}));
  for (const std::string id : {"", "+2", "+19:00", "+02:60", "+00:00"})
    EXPECT_ERROR(bad_value, "not the id of a zone", encode<jvm::ZoneId>(setup, id));
  EXPECT_ERROR(bad_value, "script", encode(setup, Locale{.language = "sr", .script = "Latn"}));
}

TEST(LibraryTypes, LocalTimesConvertToAndFromChrono) {
  for (const chrono::year_month_day day :
       {-32767y / 1 / 1, -1y / 12 / 31, 0y / 2 / 29, 1969y / 12 / 31, 2400y / 3 / 1}) {
    const auto time = chrono::local_days(day) + 86399s + 1us;
    EXPECT_EQ(LocalDateTime(time), LocalDateTime(day, 86399s + 1us));
    EXPECT_EQ(LocalDateTime(time).to_chrono<chrono::microseconds>(), time);
  }
}

TEST(LibraryTypes, ADateReadsItsSubclassesAndDropsWhatIsFinerThanAMillisecond) {
  EXPECT_EQ((decode_jvm_record<Instant, jvm::Date>("dates", 3)), (Instant{1727654400, 0}));
  EXPECT_EQ((decode_jvm_record<Instant, jvm::Date>("dates", 4)), (Instant{45296, 0}));
  EXPECT_EQ((decode_jvm_record<Instant, jvm::Date>("dates", 5)), (Instant{1727650000, 500'000'000}));
  const auto setup = kryo4().build();
  EXPECT_EQ((decode<Instant, jvm::Date>(setup, encode<jvm::Date>(setup, Instant{-1, 1'999'999}))),
            (Instant{-1, 1'000'000}));
}

enum class Weekday { monday, tuesday, sunday = 300 };
enum class Workday { tuesday = 1 };

constexpr auto kryopp_describe(Tag<Weekday>) {
  return scala_enumeration("com.example.lang.Weekday$", Weekday::monday, Weekday::tuesday, Weekday::sunday);
}

constexpr auto kryopp_describe(Tag<Workday>) {
  return scala_enumeration("com.example.lang.Weekday$", Workday::tuesday);
}

TEST(LibraryTypes, ScalaEnumerations) {
  expect_jvm_bytes<Weekday>({"enumeration", {0}}, {Weekday::monday});
  EXPECT_ERROR(mismatch, "the id 0 is not among", decode_jvm_record<Workday>("enumeration", 0));
  EXPECT_ERROR(bad_value, "enum value 7", encode(spark("4.1").build(), static_cast<Weekday>(7)));
}

TEST(LibraryTypes, ASeqReadsACompactBuffer) {
  const JvmStream stream = jvm_streams({"compact-buffer-of-primitives"}).front();
  const auto read_all = [](const kryopp::Setup& setup, Bytes bytes) {
    Reader reader(setup, bytes);
    std::vector<Ints> records;
    for (Ints record; get<scala::Seq<>>(reader, record);) records.push_back(record);
    return records;
  };
  EXPECT_EQ(read_all(stream.builder.build(), stream.bytes), (std::vector<Ints>{{1, 2, 3}, {}}));
  expect_cuts_are_reported(stream, read_all);
  expect_damage_is_survived(stream, read_all);
}

struct UserAction {
  std::int64_t user_id = 0, item_id = 0, timestamp = 0;
  std::string action_type, channel, device;
};

constexpr auto kryopp_describe(Tag<UserAction>) {
  using T = UserAction;
  return object("com.example.events.UserAction", field<"userId", &T::user_id>, field<"itemId", &T::item_id>,
                field<"timestamp", &T::timestamp>, field<"actionType", &T::action_type>,
                field<"channel", &T::channel>, field<"device", &T::device>);
}

TEST(LibraryTypes, ASeqReadsWhatGroupByKeyMakes) {
  for (const JvmStream& stream : jvm_streams({"grouped-actions"})) {
    Reader reader(SetupBuilder(stream.builder).classes(nullptr).build(), stream.bytes);
    std::int64_t next_user = 1;
    std::vector<std::size_t> sizes;
    for (std::pair<std::int64_t, std::vector<UserAction>> group;
         get<scala::Tuple<Auto, scala::Seq<>>>(reader, group);) {
      sizes.push_back(group.second.size());
      for (const UserAction& action : group.second) EXPECT_EQ(action.user_id, next_user++);
    }
    EXPECT_EQ(sizes, (std::vector<std::size_t>{1, 2, 5}));
  }
}

TEST(LibraryTypes, ASeqReadsEverySequenceAndIsWrittenAsAList) {
  const SetupBuilder builder = spark("4.1");
  const auto setup = builder.build();
  Ints numbers(70);
  std::iota(numbers.begin(), numbers.end(), 0);
  EXPECT_EQ(encode<scala::Seq<>>(setup, numbers), encode<scala::List<>>(setup, numbers));
  const auto read = [](const kryopp::Setup& with, Bytes bytes) {
    Reader reader(with, bytes);
    Ints found;
    get<scala::Seq<>>(reader, found);
    return found;
  };
  for (const Buffer& bytes :
       {encode<scala::Vector<>>(setup, numbers), encode<scala::ArraySeq<>>(setup, numbers),
        encode<scala::WrappedArray<jvm::Any<>>>(setup, numbers)}) {
    EXPECT_EQ(read(setup, bytes), numbers);
    EXPECT_EQ(convert(setup, bytes, setup), bytes);
    expect_damage_is_survived({"", builder, bytes}, read);
  }
  EXPECT_ERROR(unsupported, "Scala 2.12 has no", encode<scala::ArraySeq<>>(spark("3.5").build(), numbers));
}

TEST(LibraryTypes, NullIsRefusedWhereTheSerializerHasBeenToldThereIsNone) {
  using Bound = jvm::ArrayList<jvm::Fixed<jvm::NotNull<>>>;
  for (SetupBuilder builder : {kryo4(), kryo5()}) {
    const auto setup = builder.add("java.util.ArrayList").build();
    EXPECT_ERROR(bad_value, "cannot write null", encode<Bound>(setup, std::vector<Text>(1)));
  }
}

}  // namespace
}  // namespace kryopp::test
