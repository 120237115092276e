// Scala's tuples, Option, collections and objects, as Spark writes them.

#include <map>
#include <memory>
#include <tuple>
#include <variant>

#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

using std::int32_t;
using std::int64_t;
using std::pair;
using std::tuple;
using Texts = std::vector<std::string>;
using Attributes = std::vector<pair<std::string, std::string>>;

struct Event {
  std::string name;
  int64_t at = 0;
  Attributes attributes;
};

constexpr auto kryopp_describe(Tag<Event>) {
  return object("com.example.events.Event", field<"name", &Event::name>, field<"at", &Event::at>,
                field<"attributes", &Event::attributes, scala::Map<>>);
}

struct Profile {
  std::string name;
  int32_t age = 0;
  Texts tags;
  std::vector<std::int8_t> avatar;
  std::optional<double> score;
};

constexpr auto kryopp_describe(Tag<Profile>) {
  return object("com.example.events.UserProfile", field<"name", &Profile::name>, field<"age", &Profile::age>,
                field<"tags", &Profile::tags, scala::Set<>>, field<"avatar", &Profile::avatar, jvm::Array<>>,
                field<"score", &Profile::score, scala::Option<>>);
}

struct UserSession {
  std::string user_id, session_id;
  std::vector<Event> events;
  std::map<std::string, std::string> metadata;
  Profile profile;
  Instant created_at, expired_at;
};

constexpr auto kryopp_describe(Tag<UserSession>) {
  using S = UserSession;
  return object("com.example.events.UserSession", field<"userId", &S::user_id>,
                field<"sessionId", &S::session_id>, field<"events", &S::events, scala::List<>>,
                field<"metadata", &S::metadata, scala::Map<>>, field<"profile", &S::profile>,
                field<"createdAt", &S::created_at>, field<"expiredAt", &S::expired_at>);
}

TEST(TypedScala, ACaseClassOfCollections) {
  expect_jvm_bytes<UserSession>({"user-session", {1}}, {{"u2",
                                                         "s-2",
                                                         {},
                                                         {{"locale", "zh_CN"}, {"来源", "搜索"}},
                                                         {"用户2", 22, {"new", "mobile"}, {1, 2, -3}, {}},
                                                         {1727650000, 125'000'000},
                                                         {1727653602, 0}}});
}

TEST(TypedScala, AMapKeyThatTheJvmSharesIsReadIntoEachMap) {
  expect_shared_objects_are_copied<UserSession>({"user-session"});
  EXPECT_EQ(decode_jvm_record<UserSession>("user-session", 0).events.at(2).attributes,
            (Attributes{{"page", "/p/2"}}));
}

struct RiskFeature {
  int64_t account_id = 0;
  std::vector<pair<std::string, double>> features;
  bool flagged = false;
};

constexpr auto kryopp_describe(Tag<RiskFeature>) {
  return object("com.example.events.RiskFeature", field<"accountId", &RiskFeature::account_id>,
                field<"features", &RiskFeature::features, scala::Map<>>,
                field<"flagged", &RiskFeature::flagged>);
}

TEST(TypedScala, AMapsClassGoesByItsSizeAndTheScalaVersion) {
  expect_jvm_bytes<RiskFeature>({"risk-feature", {0, 1}},
                                {{9000000000, {}, false}, {9000000001, {{"f1", 0.125}}, true}});
  expect_round_trip<RiskFeature>({"risk-feature"});
  expect_round_trip<RiskFeature>({"risk-feature-2.12"});
}

TEST(TypedScala, ASetsClassGoesByItsSizeAndTheScalaVersion) {
  for (const char* group : {"sets", "sets-2.12"}) {
    expect_jvm_bytes<Texts, scala::Set<>>({group, {0, 1, 3}}, {{}, {"a"}, {"c", "b", "a"}});
    expect_round_trip<Texts, scala::Set<>>({group, {5}});
  }
}

TEST(TypedScala, AMapsEntriesAreNeverSpecialised) {
  using Map = std::map<int32_t, int32_t>;
  const auto setup = spark_job().build();
  const Buffer bytes = encode<scala::Map<>>(setup, Map{{1, 2}});
  EXPECT_EQ(Buffer(Bytes(bytes).last(11)), hex("01 02 01000000 02 02000000"));
  EXPECT_EQ((decode<Map, scala::Map<>>(setup, bytes)), (Map{{1, 2}}));
}

TEST(TypedScala, ListsShareOneNil) {
  expect_jvm_bytes<std::vector<std::vector<int64_t>>, scala::List<scala::List<>>>(
      {"lists", {0, 3}}, {{}, {{2000}, {}, {3000, 4000}, {}}});
}

TEST(TypedScala, MutableCollections) {
  expect_jvm_bytes<std::vector<int32_t>, scala::ArrayBuffer<>>({"mutable", {0, 1}}, {{1000, 2000}, {}});
  expect_jvm_bytes<std::map<std::string, double>, scala::MutableMap<>>({"mutable", {2}},
                                                                       {{{"x", 1.5}, {"y", 2.5}}});
}

TEST(TypedScala, SortedCollectionsAreReadPastTheirOrdering) {
  EXPECT_EQ((decode_jvm_record<std::vector<int32_t>, scala::ArrayBuffer<>>("sorted", 0)),
            (std::vector{1, 2, 3}));
  EXPECT_ERROR(mismatch, "has state", decode_jvm_record<Texts, scala::Set<>>("sorted", 4));
}

TEST(TypedScala, OptionIsNotNull) {
  using Option = scala::Option<>;
  expect_jvm_bytes<std::optional<std::optional<int32_t>>, Option>(
      {"option-either", {0, 1, 2}}, {1000, std::nullopt, std::optional<int32_t>()});
  expect_jvm_bytes<std::optional<Text>, scala::Option<Option>>({"option-either", {3}}, {Text("in")});
  EXPECT_ERROR(mismatch, "found null",
               decode<std::optional<std::optional<int32_t>>, Option>(spark("4.1").build(), hex("00")));
}

TEST(TypedScala, Tuples) {
  using Pair = pair<Text, std::optional<int32_t>>;
  using Four = tuple<Click, pair<std::string, std::vector<int64_t>>, std::optional<int32_t>, int64_t>;
  using FourTag = scala::Tuple<Auto, scala::Tuple<Auto, scala::List<>>, scala::Option<>, Auto>;
  expect_jvm_bytes<tuple<std::string>>({"tuples", {0}}, {{"one"}});
  expect_jvm_bytes<std::vector<Pair>, jvm::Array<>>({"tuples", {6}}, {{{"a", 1}, {"b", 2}}});
  expect_jvm_bytes<Four, FourTag>({"tuples", {4}}, {{click(1), {"x", {2000}}, std::nullopt, 4000}});
}

struct Pairs {
  std::optional<pair<std::string, int32_t>> plain;
  std::optional<pair<int32_t, int32_t>> ints;
  std::optional<tuple<int64_t, std::string, double>> triple;
  Text some;  // Always null here, which is the same byte for a Some.
};

constexpr auto kryopp_describe(Tag<Pairs>) {
  return object("com.example.lang.Pairs", field<"plain", &Pairs::plain>, field<"ints", &Pairs::ints>,
                field<"triple", &Pairs::triple>, field<"some", &Pairs::some, jvm::Any<>>);
}

TEST(TypedScala, OnlyATupleOfThreeOrMoreIsFinal) {
  Pairs pairs{{{"p", 1}}, {{2, 3}}, {{4, "q", 5.5}}, {}};
  const auto setup = spark_job().build();
  EXPECT_EQ(
      json_lines(setup, encode(setup, pairs)).at(0),
      R"({"@class":"com.example.lang.Pairs","ints":[2,3],"plain":["p",1],"some":null,"triple":[4,"q",5.5]})");
}

TEST(TypedScala, TuplesOfPrimitivesAreSpecialised) {
  using Specialised = std::variant<pair<int32_t, int32_t>, pair<int64_t, double>, tuple<int64_t>>;
  expect_jvm_bytes<Specialised>({"specialised-tuples", {0, 5, 10}},
                                {pair{1, -2}, pair<int64_t, double>{1, 0.5}, tuple<int64_t>{7}});
  expect_jvm_bytes<std::variant<pair<bool, bool>, pair<char16_t, int32_t>>>(
      {"unregistered-specialised-tuples", {0, 1}}, {pair{true, false}, pair{u'c', 1}});
}

TEST(TypedScala, ABoxedTupleIsNotSpecialisedButReadsBothForms) {
  using IntPair = pair<int32_t, int32_t>;
  expect_jvm_bytes<IntPair, scala::BoxedTuple<>>({"specialised-tuples", {12}}, {{1, 2}});
  EXPECT_EQ((decode_jvm_record<IntPair, scala::BoxedTuple<>>("specialised-tuples", 0)), IntPair(1, -2));
}

struct Active {};
struct Closed {};
struct Suspended {
  std::string reason;
  int32_t days = 0;
};
using Status = std::variant<Active, Closed, Suspended>;

constexpr auto kryopp_describe(Tag<Active>) { return scala_object("com.example.lang.Active$"); }
constexpr auto kryopp_describe(Tag<Closed>) { return scala_object("com.example.lang.Closed$"); }
constexpr auto kryopp_describe(Tag<Suspended>) {
  return final_object("com.example.lang.Suspended", field<"reason", &Suspended::reason>,
                      field<"days", &Suspended::days>);
}

struct Ticket {
  Status now;
  std::optional<Status> before;
  std::vector<Status> history;
};

constexpr auto kryopp_describe(Tag<Ticket>) {
  return object("com.example.lang.Ticket", field<"now", &Ticket::now>, field<"before", &Ticket::before>,
                field<"history", &Ticket::history, scala::List<>>);
}

TEST(TypedScala, ASealedTraitIsAVariantAndItsObjectsAreWrittenOnce) {
  expect_jvm_bytes<Ticket>(
      {"case-objects", {1, 2}},
      {{Closed{}, Closed{}, {Active{}, Suspended{"audit", 30}, Active{}}}, {Suspended{"late", 1}, {}, {}}});
}

TEST(TypedScala, NeedsASparkSetup) {
  EXPECT_ERROR(unsupported, "kryopp::spark()", encode<scala::Set<>>(kryo4().build(), Texts{"a"}));
}

}  // namespace
}  // namespace kryopp::test
