// The cases of kryopp.exchange.LibraryCases and AnnotatedCases.

#include <deque>
#include <list>
#include <map>
#include <numeric>
#include <set>
#include <variant>

#include "checks.hpp"
#include "model.hpp"

namespace exchange {
namespace {

namespace chrono = std::chrono;
using namespace std::chrono_literals;
using kryopp::BigDecimal;
using kryopp::BigInteger;
using std::int32_t;
using std::int64_t;
using std::nullopt;
using std::optional;
using std::string;
using std::vector;
using Millis = chrono::sys_time<chrono::milliseconds>;
using TimeOfDay = chrono::hh_mm_ss<chrono::nanoseconds>;

// An hh_mm_ss cannot be compared, so a base class holds it.
struct ClockFace {
  TimeOfDay time;
  bool operator==(const ClockFace& other) const { return time.to_duration() == other.time.to_duration(); }
};

struct JdkValues : ClockFace {
  optional<string> present;
  optional<Point> absent, absent_again;
  optional<optional<int32_t>> or_null;
  kryopp::Uuid id;
  BigInteger integer;
  BigDecimal decimal;
  kryopp::Instant date;
  chrono::sys_days sql_date;
  Millis timestamp;
  chrono::nanoseconds duration{};
  chrono::year_month_day day{};
  chrono::local_time<chrono::microseconds> day_and_time;
  vector<optional<string>> builders;
  std::deque<string> deque;
  std::map<string, int64_t> concurrent;
  bool operator==(const JdkValues&) const = default;
};

constexpr auto kryopp_describe(Tag<JdkValues>) {
  using T = JdkValues;
  return kryopp::object(
      "kryopp.exchange.Model$JdkValues", field<"present", &T::present, jvm::Optional<>>,
      field<"absent", &T::absent, jvm::Optional<>>, field<"absentAgain", &T::absent_again, jvm::Optional<>>,
      field<"orNull", &T::or_null, jvm::Optional<>>, field<"id", &T::id>, field<"integer", &T::integer>,
      field<"decimal", &T::decimal>, field<"date", &T::date, jvm::Date>,
      field<"sqlDate", &T::sql_date, jvm::SqlDate>, field<"timestamp", &T::timestamp, jvm::Timestamp>,
      field<"duration", &T::duration>, field<"day", &T::day>, field<"time", &T::time>,
      field<"dayAndTime", &T::day_and_time>,
      field<"builders", &T::builders, jvm::ArrayList<jvm::StringBuilder>>,
      field<"deque", &T::deque, jvm::Collection<"java.util.ArrayDeque">>,
      field<"concurrent", &T::concurrent, jvm::Map<"java.util.concurrent.ConcurrentHashMap">>);
}

JdkValues jdk_values() {
  return {{TimeOfDay(7h + 30min)},
          "here",
          nullopt,
          nullopt,
          5,
          {1LL << 40, -2},
          {{0xff, 0x7f}},
          {{{0x07, 0xcf}}, 2},
          {1727650000, 123'000'000},
          1970y / 1 / 2,
          Millis(-1500ms),
          -1500ms,
          2024y / 2 / 29,
          chrono::local_days(1970y / 1 / 1) - 1s + 1us,
          {"text", nullopt, "中文"},
          {"front", "back"},
          {{"k", 1}}};
}

TEST(LibraryExchange, TheJdksValues) {
  const JdkValues extreme{{TimeOfDay(24h - 1ns)},
                          nullopt,
                          Point{1, 2},
                          nullopt,
                          nullopt,
                          {INT64_MIN, INT64_MAX},
                          {},
                          {{{0x00, 0x80}}, -3},
                          {-9223372036854776, 192'000'000},
                          {},
                          {},
                          chrono::nanoseconds::max(),
                          chrono::year::min() / 1 / 1,
                          chrono::local_days(32767y / 12 / 31),
                          {},
                          {},
                          {}};
  expect_same_bytes("jdk-values", vector{jdk_values(), extreme});
}

enum class Day { monday, tuesday, wednesday, thursday, friday, saturday, sunday };

constexpr auto kryopp_describe(Tag<Day>) {
  using enum Day;
  return kryopp::enumeration("java.time.DayOfWeek", monday, tuesday, wednesday, thursday, friday, saturday,
                             sunday);
}

struct MoreJdkValues {
  kryopp::ZonedDateTime zoned;
  kryopp::OffsetDateTime offset_date_time;
  kryopp::OffsetTime offset_time;
  kryopp::YearMonth year_month;
  kryopp::Period period;
  vector<string> zones;
  vector<kryopp::Locale> locales;
  std::set<Day> days;
  kryopp::AtomicBoolean flag;
  kryopp::AtomicLong count;
  kryopp::Atomic<string> note;
  bool operator==(const MoreJdkValues&) const = default;
};

constexpr auto kryopp_describe(Tag<MoreJdkValues>) {
  using T = MoreJdkValues;
  return kryopp::object("kryopp.exchange.Model$MoreJdkValues", field<"zoned", &T::zoned>,
                        field<"offsetDateTime", &T::offset_date_time>, field<"offsetTime", &T::offset_time>,
                        field<"yearMonth", &T::year_month>, field<"period", &T::period>,
                        field<"zones", &T::zones, jvm::ArrayList<jvm::ZoneId>>,
                        field<"locales", &T::locales, jvm::ArrayList<>>,
                        field<"days", &T::days, jvm::EnumSet<>>, field<"flag", &T::flag>,
                        field<"count", &T::count>, field<"note", &T::note, jvm::AtomicReference<>>);
}

TEST(LibraryExchange, MoreOfTheJdksValues) {
  const MoreJdkValues values{{{9999y / 12 / 31, 24h - 1s}, "Europe/Oslo"},
                             {{{-999'999'999, 1, 1}, 0ns}, 18h},
                             {7h + 30min, -210min},
                             {-1, 2},
                             {1, -2, 3},
                             {"Asia/Tokyo", "Z", "-01:02:03", "Z"},
                             {{"en", "US"}, {}, {"de", "CH", "1996"}, {"en", "US"}},
                             {Day::monday, Day::sunday},
                             {true},
                             {-5},
                             {"noted"}};
  expect_same_bytes("more-jdk-values", vector{values});
}

struct Parcel {
  string padding;
  JdkValues values;
  vector<double> doubles;
  std::deque<std::int16_t> shorts;
  vector<int64_t> longs;
  Point point;
  bool operator==(const Parcel&) const = default;
};

constexpr auto kryopp_describe(Tag<Parcel>) {
  using T = Parcel;
  return kryopp::object("kryopp.exchange.Model$Parcel", field<"aPadding", &T::padding>,
                        field<"values", &T::values>, field<"doubles", &T::doubles, jvm::Array<>>,
                        field<"shorts", &T::shorts, jvm::Array<>>, field<"longs", &T::longs, jvm::Array<>>,
                        field<"point", &T::point>);
}

struct Envelope {
  Parcel parcel;
  bool operator==(const Envelope&) const = default;
};

constexpr auto kryopp_describe(Tag<Envelope>) {
  return kryopp::object("kryopp.exchange.Model$Envelope", field<"parcel", &Envelope::parcel>);
}

TEST(LibraryExchange, EachByteAtTheEndOfAChunk) {
  vector<Envelope> records;
  for (std::size_t padding = 500; padding <= 1024; ++padding)
    records.push_back({{string(padding, 'x'), jdk_values(), {1, 2}, {3, 4}, {1LL << 40, 6}, {7, 8}}});
  expect_same_bytes("envelopes", records);
}

enum class Rounding { down = 1, half_up = 4 };

constexpr auto kryopp_describe(Tag<Rounding>) {
  return kryopp::scala_enumeration("scala.math.BigDecimal$RoundingMode$", Rounding::half_up, Rounding::down);
}

struct DenseVector {
  vector<double> values;
  bool operator==(const DenseVector&) const = default;
};

constexpr auto kryopp_describe(Tag<DenseVector>) {
  return kryopp::object("org.apache.spark.ml.linalg.DenseVector",
                        field<"values", &DenseVector::values, jvm::Array<>>);
}

struct SparseVector {
  int32_t size = 0;
  vector<int32_t> indices;
  vector<double> values;
  bool operator==(const SparseVector&) const = default;
};

constexpr auto kryopp_describe(Tag<SparseVector>) {
  using T = SparseVector;
  return kryopp::object("org.apache.spark.ml.linalg.SparseVector", field<"size", &T::size>,
                        field<"indices", &T::indices, jvm::Array<>>,
                        field<"values", &T::values, jvm::Array<>>);
}

struct ScalaValues {
  using Either = std::variant<string, string>;
  using Features = std::variant<DenseVector, SparseVector>;

  Either either;
  BigDecimal decimal;
  Rounding mode{}, other_mode{};
  kryopp::Instant timestamp;
  std::list<int32_t> numbers;
  vector<string> buffer;
  std::set<int32_t> set;
  vector<int32_t> queue;
  vector<double> doubles;
  vector<Point> points, more_points;
  Features features;
  bool operator==(const ScalaValues&) const = default;
};

constexpr auto kryopp_describe(Tag<ScalaValues>) {
  using T = ScalaValues;
  return kryopp::object(
      "kryopp.exchange.Model$ScalaValues", field<"either", &T::either, scala::Either<>>,
      field<"decimal", &T::decimal, scala::BigDecimal>, field<"mode", &T::mode>,
      field<"otherMode", &T::other_mode>, field<"timestamp", &T::timestamp, jvm::Timestamp>,
      field<"vector", &T::numbers, scala::Vector<>>, field<"buffer", &T::buffer, scala::ListBuffer<>>,
      field<"set", &T::set, scala::MutableSet<>>,
      field<"queue", &T::queue, scala::Collection<"scala.collection.immutable.Queue">>,
      field<"doubles", &T::doubles, scala::WrappedArray<>>,
      field<"points", &T::points, scala::WrappedArray<>>,
      field<"morePoints", &T::more_points, scala::WrappedArray<>>, field<"features", &T::features>);
}

std::list<int32_t> numbers(std::size_t size) {
  std::list<int32_t> made(size);
  std::iota(made.begin(), made.end(), 0);
  return made;
}

ScalaValues scala_values(ScalaValues::Either either, std::size_t size, ScalaValues::Features features) {
  return {std::move(either),
          {{{0xf1}}, 1},
          Rounding::down,
          size == 0 ? Rounding::down : Rounding::half_up,
          {-2, 123456789},
          numbers(size),
          {"a", "bc"},
          {7},
          {1, 2},
          {0.5, -1},
          {{1, 2}},
          {{3, 4}, {5, 6}},
          std::move(features)};
}

TEST(LibraryExchange, ScalasValuesAndMlVectors) {
  using Either = ScalaValues::Either;
  expect_same_bytes(
      "scala-values",
      vector{scala_values(Either(std::in_place_index<0>, "no"), 40, DenseVector{{1, 2.5}}),
             scala_values(Either(std::in_place_index<1>, "yes"), 0, SparseVector{9, {3}, {0.5}})});
}

TEST(LibraryExchange, VectorsOfEveryShape) {
  vector<std::list<int32_t>> records;
  for (const std::size_t size : {0U, 1U, 32U, 33U, 64U, 65U, 1024U, 1025U, 1057U, 2049U, 32769U, 0U})
    records.push_back(numbers(size));
  expect_same_bytes<scala::Vector<>>("vectors", records);
}

TEST(LibraryExchange, ArraySeqs) {
  const vector<std::variant<vector<int32_t>, vector<string>>> records{vector{1, -2},
                                                                      vector<string>{"a", "bc"}};
  if (spark_release() == "3.5") {
    expect_same_bytes<jvm::OneOf<scala::WrappedArray<>, scala::WrappedArray<>>>("array-seqs", records);
  } else {
    expect_same_bytes<jvm::OneOf<scala::ArraySeq<>, scala::ArraySeq<>>>("array-seqs", records);
  }
}

struct Member {
  int64_t id = 0;
  string name;
  optional<Point> home;
  int32_t retired = 0;
  int32_t untagged = 0;
  bool operator==(const Member&) const = default;
};

constexpr auto kryopp_describe(Tag<Member>) {
  using T = Member;
  return kryopp::object("kryopp.exchange.Model$Member", field<"id", &T::id>.tag(300),
                        field<"name", &T::name>.tag(1).since(2), field<"home", &T::home>.tag(7),
                        field<"retired", &T::retired>.tag(2).deprecated(),
                        field<"untagged", &T::untagged>.since(1));
}

struct Guest : Member {
  int64_t visits = 0;
  bool operator==(const Guest&) const = default;
};

constexpr auto kryopp_describe(Tag<Guest>) {
  return kryopp::object("kryopp.exchange.Model$Guest", kryopp::extends<Member>,
                        field<"visits", &Guest::visits>.tag(5).annexed());
}

TEST(AnnotatedExchange, TagsAndVersions) {
  expect_same_bytes("members", vector<Member>{{1, "Ada", Point{1, 2}}, {-2, "", nullopt}});
  expect_same_bytes("guests", vector<Guest>{{{3, "Bo", Point{3, 4}}, 1LL << 40}});
}

struct Bound {
  Point origin;
  vector<string> names;
  vector<optional<int64_t>> counts;
  vector<Click> clicks;
  std::map<int64_t, optional<string>> labels;
  std::map<string, int32_t> scores;
  bool operator==(const Bound&) const = default;
};

constexpr auto kryopp_describe(Tag<Bound>) {
  using T = Bound;
  using jvm::Fixed;
  using jvm::NotNull;
  return kryopp::object("kryopp.exchange.Model$Bound", field<"origin", &T::origin, NotNull<>>,
                        field<"names", &T::names, jvm::ArrayList<Fixed<NotNull<>>>>,
                        field<"counts", &T::counts, jvm::ArrayList<Fixed<>>>,
                        field<"clicks", &T::clicks, jvm::ArrayList<NotNull<>>>,
                        field<"labels", &T::labels, jvm::LinkedHashMap<Fixed<NotNull<>>, Fixed<>>>,
                        field<"scores", &T::scores, jvm::LinkedHashMap<Auto, NotNull<>>>);
}

TEST(AnnotatedExchange, FixedElementsKeysAndValues) {
  expect_same_bytes(
      "bound",
      vector<Bound>{
          {{1, 2}, {"a", "bc"}, {1, nullopt}, {click(1), click(2)}, {{1, "one"}, {2, nullopt}}, {{"k", 3}}},
          {{3, 4}, {}, {-5}, {}, {}, {}}});
}

}  // namespace
}  // namespace exchange
