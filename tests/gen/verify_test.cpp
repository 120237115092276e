// Descriptions with mistakes, against the jars of tests/data.

#include <kryopp/verify.hpp>

#include "support/errors.hpp"
#include "support/jvm_streams.hpp"
#include "support/models.hpp"

namespace kryopp::test {
namespace {

using Lines = std::vector<std::string>;

template <class T>
Lines under_spark() {
  return verify<T>(spark_job().build());
}

struct WrongClick {
  std::int32_t ts;
  std::int64_t user_id;
  std::vector<std::int32_t> page;
};

constexpr auto kryopp_describe(Tag<WrongClick>) {
  return final_object("com.example.events.Click", field<"ts", &WrongClick::ts>,
                      field<"userID", &WrongClick::user_id>, field<"page", &WrongClick::page, jvm::Array<>>);
}

struct OpenPoint {
  std::int32_t x, y;
};

constexpr auto kryopp_describe(Tag<OpenPoint>) {
  return object("com.example.shop.Point", field<"x", &OpenPoint::x>, field<"y", &OpenPoint::y>);
}

struct WrongDrawing {
  OpenPoint origin;
  std::unique_ptr<Shape> shape;
  Rect circle;
  Rect frame;
  std::string any;
};

constexpr auto kryopp_describe(Tag<WrongDrawing>) {
  return object("com.example.shop.Drawing", field<"origin", &WrongDrawing::origin>,
                field<"shape", &WrongDrawing::shape, AnyShape>, field<"circle", &WrongDrawing::circle>,
                field<"frame", &WrongDrawing::frame, jvm::NotNull<>>, field<"any", &WrongDrawing::any>);
}

struct WrongProfile {
  std::string name;
  std::optional<std::int32_t> age;
  std::vector<std::int64_t> tags;
  std::vector<std::int32_t> avatar;
  std::optional<float> score;
};

constexpr auto kryopp_describe(Tag<WrongProfile>) {
  return object("com.example.events.UserProfile", field<"name", &WrongProfile::name>,
                field<"age", &WrongProfile::age>, field<"tags", &WrongProfile::tags, scala::Set<>>,
                field<"avatar", &WrongProfile::avatar, jvm::Array<>>,
                field<"score", &WrongProfile::score, scala::Option<>>);
}

enum class WrongOperation { first, plus, divide, modulo };

constexpr auto kryopp_describe(Tag<WrongOperation>) {
  using enum WrongOperation;
  return enumeration("com.example.shop.Operation", first, plus,
                     with_body(divide, "com.example.shop.Operation$2"), modulo);
}

enum class WrongWeekday { mon, sun };

constexpr auto kryopp_describe(Tag<WrongWeekday>) {
  return scala_enumeration("com.example.lang.Weekday$", WrongWeekday::mon, WrongWeekday::sun);
}

struct WrongAccount {
  std::int64_t id;
  std::string fax, owner;
  std::int32_t visits;
};

constexpr auto kryopp_describe(Tag<WrongAccount>) {
  return object("com.example.shop.TaggedAccount", field<"id", &WrongAccount::id>.tag(1),
                field<"fax", &WrongAccount::fax>.tag(2), field<"owner", &WrongAccount::owner>.tag(5),
                field<"visits", &WrongAccount::visits>);
}

struct TextBox {
  std::string value;
  std::vector<std::string> more;
};

constexpr auto kryopp_describe(Tag<TextBox>) {
  return object("com.example.shop.Box", field<"value", &TextBox::value, jvm::Any<>>,
                field<"more", &TextBox::more, jvm::ArrayList<>>);
}

struct Cache {
  std::int64_t id;
  std::string zone, cache;
};

constexpr auto kryopp_describe(Tag<Cache>) {
  return object("com.example.shop.Base", field<"id", &Cache::id>, field<"zone", &Cache::zone>,
                field<"cache", &Cache::cache>);
}

TEST(Verify, FindsNothingInRightDescriptions) {
  EXPECT_EQ((verify<Session, Circle, Rect>(spark_job().build())), Lines{});
  EXPECT_EQ((verify<Circle, Rect>(kryo5_job().build())), Lines{});
}

TEST(Verify, NamesEachFieldThatDiffers) {
  EXPECT_EQ(under_spark<WrongClick>(),
            (Lines{"com.example.events.Click: is not final, so it needs object, not final_object",
                   "com.example.events.Click.userId: is missing from the description; it is long",
                   "com.example.events.Click.itemId: is missing from the description; it is int",
                   "com.example.events.Click.ts: is long, but is described as int",
                   "com.example.events.Click.page: is java.lang.String, but is described as int[]",
                   "com.example.events.Click.userID: is described, but the class has no such field"}));
  EXPECT_EQ(under_spark<Cache>(), (Lines{"com.example.shop.Base.cache: is described, but is not written: it "
                                         "is static, transient, synthetic, optional or untagged"}));
}

TEST(Verify, LooksIntoContainersAndScalasOwnTypes) {
  EXPECT_EQ(
      under_spark<WrongProfile>(),
      (Lines{"com.example.events.UserProfile.age: is int, but is described as java.lang.Integer",
             "com.example.events.UserProfile.tags[]: is java.lang.String, but is described as java.lang.Long",
             "com.example.events.UserProfile.avatar: is byte[], but is described as int[]",
             "com.example.events.UserProfile.score[]: is double, but is described as java.lang.Float"}));
}

TEST(Verify, FollowsFieldsAndChecksTheirFraming) {
  EXPECT_EQ(under_spark<WrongDrawing>(),
            (Lines{"com.example.shop.Drawing.circle: is com.example.shop.Circle, but is described as "
                   "com.example.shop.Rect",
                   "com.example.shop.Drawing.frame: has no @NotNull, but is described with jvm::NotNull<>",
                   "com.example.shop.Drawing.any: has its class on the wire, so it needs "
                   "jvm::Declared<\"java.io.Serializable\">",
                   "com.example.shop.Point: is final, so it needs final_object"}));
}

TEST(Verify, ComparesConstants) {
  EXPECT_EQ(under_spark<WrongOperation>(),
            (Lines{"com.example.shop.Operation.PLUS: has the ordinal 0, but is described at 1",
                   "com.example.shop.Operation.PLUS: has a body, so it needs with_body(..., "
                   "\"com.example.shop.Operation$1\")",
                   "com.example.shop.Operation.FIRST: has the ordinal 1, but is described at 0",
                   "com.example.shop.Operation.modulo: is described, but the enum has no such constant"}));
  EXPECT_EQ(under_spark<WrongWeekday>(),
            (Lines{"com.example.lang.Weekday$.Tue: is missing from the description; its id is 1",
                   "com.example.lang.Weekday$.Sun: has the id 300, but is described with 1"}));
}

TEST(Verify, HeedsTheSetup) {
  EXPECT_EQ(under_spark<TextBox>(), Lines{});
  EXPECT_EQ(verify<TextBox>(kryo5_job().build()),
            (Lines{"com.example.shop.Box.more[]: has its class on the wire, so it needs jvm::Any<>"}));
  EXPECT_EQ(
      verify<WrongAccount>(kryo5_job().add<WrongAccount>(Serializer::tagged).build()),
      (Lines{"com.example.shop.TaggedAccount.fax: has @Tag(2) @Deprecated, but is described with @Tag(2)",
             "com.example.shop.TaggedAccount.owner: has @Tag(3), but is described with @Tag(5)",
             "com.example.shop.TaggedAccount.visits: has @Tag(4), but is described with no annotation"}));
}

TEST(Verify, NamesAClassThatIsMissing) {
  EXPECT_EQ(verify<Click>(kryo4_job().build()),
            (Lines{"com.example.events.Click: class com.example.events.Click is not on the classpath"}));
}

}  // namespace
}  // namespace kryopp::test
