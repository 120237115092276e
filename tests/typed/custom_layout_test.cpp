// Layouts that stand in for hand-written JVM serializers.

#include <chrono>

#include <kryopp/layout.hpp>

#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

using enum IntegerForm;

constexpr auto click_layout =
    layout(step::write_long<"userId", &Click::user_id, positive>,
           step::write_int<"itemId", &Click::item_id, positive>,
           step::write_long<"ts", &Click::ts, var_positive>, step::write_string<"page", &Click::page>);
constexpr auto instant_layout = layout(step::write_long<"millis", epoch_millis, fixed>);

/// Both codecs follow the layout, in both directions.
template <class T>
void expect_layout(const Setup& setup, const T& value, std::string_view spelling) {
  const Buffer bytes = hex(spelling);
  EXPECT_EQ(encode(setup, value), bytes);
  EXPECT_TRUE(decode<T>(setup, bytes) == value);
  EXPECT_EQ(convert(setup, bytes, setup), bytes);
}

TEST(CustomLayout, WritesAClickInItsOwnOrder) {
  const std::vector<kryopp::Setup> setups = four_setups(spark("4.1").add<Click>(click_layout));
  const Click value{300, 1, 128, "/p"};
  expect_layout(setups[0], value, "2e 01 2c01000000000000 01000000 8001 '/p'");
  expect_layout(setups[1], value, "2e 01 ac02 01 8001 '/p'");
  expect_layout(setups[2], value, "2e 2c01000000000000 01000000 8001 '/p'");
  expect_layout(setups[3], value, "2e ac02 01 8001 '/p'");
}

template <std::string (*make)(const Click&)>
struct Computed {
  static std::shared_ptr<std::string> get(const Click& click) {
    return std::make_shared<std::string>(make(click));
  }
  static void set(Click& click, const std::shared_ptr<std::string>& text) { click.page = *text; }
};
std::string no_page(const Click& /*click*/) { return "none"; }
std::string own_page(const Click& click) { return click.page; }

TEST(CustomLayout, ComputedObjectsAreNotTakenForEachOther) {
  constexpr auto two_temporaries = layout(step::write_class_and_object<"first", Computed<no_page>{}>,
                                          step::write_class_and_object<"second", Computed<own_page>{}>);
  expect_layout(spark("4.1").add<Click>(two_temporaries).build(), Click{0, 0, 0, "/p"},
                "2e 01 03 01 'none' 03 01 '/p'");
}

TEST(CustomLayout, AppliesInsideOtherObjectsAndConvertsToFields) {
  const auto custom = spark_job().add<Click>(click_layout).build();
  const Buffer bytes = encode(custom, Session{1, Session::Clicks{click(1), click(2), std::nullopt}});
  const JvmStream by_fields = jvm_streams({"session", {0}}).front();
  EXPECT_EQ(convert(custom, bytes, by_fields.builder.build()), by_fields.bytes);
  EXPECT_EQ(convert(by_fields.builder.build(), by_fields.bytes, custom), bytes);
}

TEST(CustomLayout, KeepsAnIdThatTheSettingsGave) {
  const auto settings =
      SparkSettings().set("spark.kryo.classesToRegister", "com.example.events.Click,a.Other");
  expect_layout(spark("4.1", settings).add<Click>(click_layout).unsafe(false).build(), Click{1, 2, 3, ""},
                "2e 01 01 02 03 81");
}

TEST(CustomLayout, WritesAnInstantAsEpochMilliseconds) {
  using Millis = std::chrono::sys_time<std::chrono::milliseconds>;
  const auto setup = spark("4.1").add<Instant>(instant_layout).build();
  expect_layout(setup, Instant{1727650000, 1'000'000}, "2e 01 81ecf63f92010000");
  expect_layout(setup, Instant{-1, 999'000'000}, "2e 01 ffffffffffffffff");
  expect_layout(setup, Millis(std::chrono::milliseconds(-2)), "2e 01 feffffffffffffff");
  EXPECT_EQ(encode(setup, Instant{0, 1'999'999}), hex("2e 01 0100000000000000"));
  EXPECT_ERROR(bad_value, "does not fit a long", encode(setup, Instant{30'000'000'000'000'000, 0}));
}

struct Everything {
  bool z = false;
  std::int8_t b = 0;
  std::int16_t s = 0;
  char16_t c = 0;
  float f = 0;
  double d = 0;
  Text text;
  std::vector<std::int32_t> any;
  std::optional<Point> known;
  Point sure;

  bool operator==(const Everything&) const = default;
};

constexpr auto kryopp_describe(Tag<Everything>) { return object("a.Everything"); }

TEST(CustomLayout, HasAStepForEachOfKryosCalls) {
  using E = Everything;
  constexpr auto steps =
      layout(step::write_boolean<"z", &E::z>, step::write_byte<"b", &E::b>, step::write_short<"s", &E::s>,
             step::write_char<"c", &E::c>, step::write_float<"f", &E::f>, step::write_double<"d", &E::d>,
             step::write_string<"text", &E::text>, step::write_class_and_object<"any", &E::any, jvm::Array<>>,
             step::write_object_or_null<"known", &E::known>, step::write_object<"sure", &E::sure>);
  SetupBuilder builder = kryo4_job().add<E>(steps, 20).add("[I");
  E value{true, -1, 2, u'a', 1.0F, 2.0, std::nullopt, {3}, Point{4, 5}, {6, 7}};
  const std::string numbers = "01 ff 0002 0061 3f800000 4000000000000000";
  expect_layout(builder.build(), value, "16 01" + numbers + "80  0c 01 02 06  01 08 0a  01 0c 0e");
  value.text = "hi";
  value.known.reset();
  const auto untracked = builder.references(false).build();
  expect_layout(untracked, value, "16" + numbers + "'hi'  0c 02 06  00  0c 0e");
  EXPECT_TRUE(contains(json_lines(untracked, encode(untracked, value)).at(0),
                       R"("text":"hi","any":[3],"known":null)"));
}

TEST(CustomLayout, ErrorsNameTheStep) {
  const auto setup = kryo4().add<Click>(click_layout).build();
  EXPECT_ERROR(truncated, "field ts, in com.example.events.Click",
               decode<Click>(setup, hex("0c 01 01 01 80")));
  EXPECT_ERROR(mismatch, "field page", decode<Click>(setup, hex("0c 01 01 01 01 80")));
}

struct OtherClick {};

constexpr auto kryopp_describe(Tag<OtherClick>) { return object("com.example.events.Click"); }

TEST(CustomLayout, IsNotRunOnAnotherTypeOfTheSameName) {
  EXPECT_ERROR(bad_setup, "is for kryopp::test::Click",
               encode(kryo4().add<Click>(click_layout).build(), OtherClick{}));
}

}  // namespace
}  // namespace kryopp::test
