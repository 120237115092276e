// Numbers, boxes, strings, enums and instants.

#include <chrono>
#include <variant>

#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

struct Primitives {
  bool z = false;
  std::int8_t b = 0;
  char16_t c = 0;
  std::int16_t s = 0;
  std::int32_t i = 0;
  std::int64_t l = 0;
  float f = 0;
  double d = 0;
};

constexpr auto kryopp_describe(Tag<Primitives>) {
  using P = Primitives;
  return object("com.example.shop.Primitives", field<"z", &P::z>, field<"b", &P::b>, field<"c", &P::c>,
                field<"s", &P::s>, field<"i", &P::i>, field<"l", &P::l>, field<"f", &P::f>,
                field<"d", &P::d>);
}

struct Scalars : Primitives {};

constexpr auto kryopp_describe(Tag<Scalars>) {
  return object("com.example.lang.Scalars", extends<Primitives>);
}

TEST(TypedScalars, PrimitiveFields) {
  expect_jvm_bytes<Scalars>(
      {"scalars"}, {{{.c = u'a'}}, {{true, -128, u'\uffff', -32768, INT32_MIN, INT64_MIN, -1.5F, 1e300}}});
}

TEST(TypedScalars, PrimitiveFieldsAtEveryVarintEdge) { expect_round_trip<Primitives>({"primitive-fields"}); }

TEST(TypedScalars, BoxesAsRecords) {
  using Box = std::variant<std::monostate, bool, std::int8_t, std::int16_t, char16_t, std::int32_t,
                           std::int64_t, float, double>;
  expect_jvm_bytes<Box>({"primitive-records", {0, 1, 3, 6, 8, 10}},
                        {{}, true, std::int8_t{-128}, std::int16_t{258}, u'中', INT32_MIN});
  expect_round_trip<Box>({"primitive-records"});
}

struct Boxes {
  std::optional<bool> z;
  std::optional<std::int8_t> b;
  std::optional<char16_t> c;
  std::optional<std::int16_t> s;
  std::optional<std::int32_t> i, any;
  std::optional<std::int64_t> l, number;
  std::optional<float> f;
  std::optional<double> d;
};

constexpr auto kryopp_describe(Tag<Boxes>) {
  using B = Boxes;
  return object("com.example.shop.Boxes", field<"z", &B::z>, field<"b", &B::b>, field<"c", &B::c>,
                field<"s", &B::s>, field<"i", &B::i>, field<"l", &B::l>, field<"f", &B::f>, field<"d", &B::d>,
                field<"number", &B::number, jvm::Declared<"java.lang.Number">>,
                field<"any", &B::any, jvm::Any<>>);
}

TEST(TypedScalars, BoxedFields) {
  expect_jvm_bytes<Boxes>({"boxed-fields"},
                          {{}, {true, -1, u'é', 300, -70000, 5678, 1LL << 35, 1234, 1.5F, -0.25}});
}

struct Count {
  std::int32_t value = 0;
};

constexpr auto kryopp_describe(Tag<Count>) {
  return object("a.Count", field<"value", &Count::value, jvm::Boxed>);
}

TEST(TypedScalars, ABoxThatIsNeverNull) {
  const auto setup = kryo4().add<Count>().build();
  EXPECT_EQ(encode(setup, Count{3}), hex("0c 01 01 06"));
  EXPECT_EQ(decode<Count>(setup, hex("0c 01 01 06")).value, 3);
  EXPECT_ERROR(mismatch, "field value, in a.Count: found null", decode<Count>(setup, hex("0c 01 00")));
}

TEST(TypedScalars, Strings) {
  expect_jvm_bytes<Text>({"strings", {0, 1, 2, 3, 6, 9, 11, 12}},
                         {std::nullopt, "", "a", "ab", "café", "数据序列化", "a😀b", "\xed\xa0\x80"});
  expect_round_trip<Text>({"strings"});
}

enum class Color { red, green, blue };
enum class Operation { plus = 10, first = -1, times = 0 };
enum class Day { monday, tuesday, wednesday, thursday, friday, saturday, sunday };

constexpr auto kryopp_describe(Tag<Color>) {
  return enumeration("com.example.shop.Color", Color::red, Color::green, Color::blue);
}

constexpr auto kryopp_describe(Tag<Operation>) {
  return enumeration("com.example.shop.Operation", with_body(Operation::plus, "com.example.shop.Operation$1"),
                     Operation::first, with_body(Operation::times, "com.example.shop.Operation$2"));
}

constexpr auto kryopp_describe(Tag<Day>) {
  using enum Day;
  return enumeration("java.time.DayOfWeek", monday, tuesday, wednesday, thursday, friday, saturday, sunday);
}

struct Palette {
  using Colors = std::vector<std::optional<Color>>;

  std::optional<Color> main = {}, accent = {};
  std::optional<Operation> operation = {};
  std::variant<std::monostate, Day, Operation> any = {};
  std::optional<Colors> all = {};
  std::optional<std::vector<Color>> used = {};
};

constexpr auto kryopp_describe(Tag<Palette>) {
  return object("com.example.shop.Palette", field<"main", &Palette::main>, field<"accent", &Palette::accent>,
                field<"operation", &Palette::operation>, field<"any", &Palette::any>,
                field<"all", &Palette::all, jvm::Array<>>, field<"used", &Palette::used, jvm::ArrayList<>>);
}

TEST(TypedEnums, AConstantIsWrittenOnceInARecord) {
  using enum Color;
  expect_jvm_bytes<Color>({"enums", {0, 1}}, {red, blue});
  expect_jvm_bytes<Palette>(
      {"enums", {2, 3}},
      {{},
       {green, green, {}, Day::friday, Palette::Colors{blue, std::nullopt, green}, std::vector{red, red}}});
}

TEST(TypedEnums, ConstantsWithBodiesAndValuesOfTheirOwn) {
  using enum Operation;
  expect_jvm_bytes<Operation>({"enum-bodies", {0, 1}}, {plus, first});
  expect_jvm_bytes<std::vector<Operation>, jvm::ArrayList<>>({"enum-bodies", {2}},
                                                             {{times, first, plus, times}});
  expect_jvm_bytes<Palette>({"enum-bodies", {3}}, {{.operation = times, .any = plus}});
}

TEST(TypedEnums, UnlistedValuesAndOrdinalsAreRefused) {
  const auto setup = kryo4().add<Color>().build();
  EXPECT_ERROR(bad_value, "enum value 3",
               encode(setup, static_cast<Color>(3)));  // NOLINT(*EnumCastOutOfRange)
  EXPECT_ERROR(damaged, "ordinal 3 is past the 3 constants", decode<Color>(setup, hex("0c 01 04")));
}

using Millis = std::chrono::sys_time<std::chrono::milliseconds>;
using Nanos = std::chrono::sys_time<std::chrono::nanoseconds>;

TEST(TypedInstants, AreSecondsAndNanoseconds) {
  const auto safe = kryo4().add<Instant>().build();
  const auto unsafe = kryo4().add<Instant>().unsafe(true).build();
  EXPECT_EQ(encode(safe, Instant{300, 5}), hex("0c 01 ac02 05"));
  EXPECT_EQ(encode(unsafe, Instant{-1, 1000}), hex("0c 01 ffffffffffffffff e8030000"));
  EXPECT_TRUE((decode<Instant>(safe, hex("0c 01 ac02 05")) == Instant{300, 5}));
}

TEST(TypedInstants, ATimeBefore1970HasPositiveNanoseconds) {
  const auto setup = spark("4.1").build();
  const Millis time{std::chrono::milliseconds(-1)};
  const Buffer bytes = encode(setup, Instant{-1, 999'000'000});
  EXPECT_EQ(encode(setup, time), bytes);
  EXPECT_TRUE(decode<Millis>(setup, bytes) == time);
  for (const Nanos edge : {Nanos::min(), Nanos::max()})
    EXPECT_TRUE(decode<Nanos>(setup, encode(setup, edge)) == edge);
}

TEST(TypedInstants, NothingIsRoundedOrWrapped) {
  const auto setup = kryo4().add<Instant>().build();
  EXPECT_ERROR(mismatch, "too far or too fine", decode<Millis>(setup, encode(setup, Instant{0, 1})));
  EXPECT_ERROR(mismatch, "too far or too fine", decode<Nanos>(setup, encode(setup, Instant{1LL << 40, 0})));
  EXPECT_ERROR(bad_value, "out of Java's range", encode(setup, Instant{0, 1'000'000'000}));
  EXPECT_ERROR(bad_value, "out of Java's range", encode(setup, Instant{INT64_MAX, 0}));
  EXPECT_ERROR(damaged, "out of Java's range", decode<Instant>(setup, hex("0c 01 00 ffffffff0f")));
}

}  // namespace
}  // namespace kryopp::test
