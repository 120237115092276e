// Identity: shared objects, cycles, and references that reach across records.

#include <algorithm>
#include <memory>
#include <set>
#include <tuple>
#include <variant>

#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

using std::make_shared;
using std::shared_ptr;
using SharedPoints = std::vector<shared_ptr<Point>>;
using List = jvm::ArrayList<>;

/// Knows all its instances, so that a test can count them and cut their cycles.
struct Node {
  Node() { alive.insert(this); }
  Node(const Node&) = delete;
  Node& operator=(Node&&) = default;
  ~Node() { alive.erase(this); }

  Text name;
  shared_ptr<Node> next, back;
  std::optional<std::vector<shared_ptr<Node>>> children;

  static inline std::set<Node*> alive;
};

constexpr auto kryopp_describe(Tag<Node>) {
  return object("com.example.shop.Node", field<"name", &Node::name>, field<"next", &Node::next>,
                field<"back", &Node::back>, field<"children", &Node::children, List>);
}

shared_ptr<Node> node(const char* name) {
  auto made = make_shared<Node>();
  made->name = name;
  return made;
}

class TypedCycles : public testing::Test {
  void TearDown() override {
    std::vector<shared_ptr<Node>> links;
    for (Node* each : Node::alive) {
      links.push_back(std::move(each->next));
      links.push_back(std::move(each->back));
      if (each->children) std::ranges::move(*each->children, std::back_inserter(links));
    }
  }
};

TEST_F(TypedCycles, AreWrittenAndReadAsTheJvmDoes) {
  const auto self = node("self"), head = node("head"), tail = node("tail"), kid = node("kid");
  self->next = self;
  head->next = tail;
  head->children = {tail, kid};
  tail->back = kid->back = head;
  expect_jvm_bytes<shared_ptr<Node>>({"cycles", {0, 1}}, {self, head});
  const auto read = decode_jvm_record<shared_ptr<Node>>("cycles", 1);
  EXPECT_EQ(read->next, read->children->at(0));
  EXPECT_EQ(read->next->back, read);
}

TEST_F(TypedCycles, AreAClearErrorWithTrackingOff) {
  const auto first = node("first");
  first->next = node("second");
  first->next->back = first;
  Writer writer(spark("4.1").references(false).build());
  EXPECT_ERROR(cycle,
               "field next.back, in com.example.shop.Node: a com.example.shop.Node contains itself, and "
               "reference tracking is off",
               put(writer, first));
  EXPECT_EQ(writer.total(), 0U);
  first->next->back = nullptr;
  first->back = first->next;
  put(writer, first);
  EXPECT_GT(writer.total(), 0U) << "an object met twice is no cycle";
}

TEST_F(TypedCycles, ThroughARecordHeldByValueAreRefused) {
  const JvmStream stream = jvm_streams({"cycles", {1}}).front();
  Reader reader(stream.builder.build(), stream.bytes);
  Node by_value;
  EXPECT_ERROR(cycle, "holds by value", get(reader, by_value));
}

struct Fork {
  ArenaPtr<Fork> left, right;
  std::int32_t weight = 0;
};
constexpr auto kryopp_describe(Tag<Fork> /*tag*/) {
  return object("Fork", field<"left", &Fork::left>, field<"right", &Fork::right>,
                field<"weight", &Fork::weight>);
}

TEST_F(TypedCycles, FromARecordHeldByValueToItselfAreRefused) {
  const kryopp::Setup setup = spark("4.1").build();
  Fork root;
  Fork leaf;
  root.left = &root;
  for (Fork* right : {&leaf, &root}) {
    root.right = right;
    Writer writer(setup);
    put(writer, ArenaPtr(&root));
    Reader reader(setup, writer.bytes());
    Fork by_value;
    EXPECT_ERROR(cycle, "holds by value", get(reader, by_value));
  }
}

TEST_F(TypedCycles, OfARecordThatFailsAreFreed) {
  const JvmStream stream = jvm_streams({"cycles", {1}}).front();
  EXPECT_ERROR(truncated, "next",
               decode<shared_ptr<Node>>(stream.builder.build(), stream.bytes.first(stream.bytes.size() - 1)));
  EXPECT_TRUE(Node::alive.empty());
}

struct Family {
  std::weak_ptr<Family> parent;
  shared_ptr<Family> child;
};

constexpr auto kryopp_describe(Tag<Family>) {
  return final_object("a.Family", field<"parent", &Family::parent>, field<"child", &Family::child>);
}

TEST(TypedWeakPointers, PointBackWithoutOwning) {
  const auto setup = kryo4().add<Family>().build();
  const Buffer bytes = hex("0c 01  01 00 02  00");
  const auto root = decode<shared_ptr<Family>>(setup, bytes);
  EXPECT_EQ(root->child->parent.lock(), root);
  EXPECT_EQ(root.use_count(), 1);
  EXPECT_EQ(encode(setup, root), bytes);
}

TEST(TypedWeakPointers, AnObjectThatNothingOwnsIsAnError) {
  for (const auto& setup : four_setups(kryo4().add<Family>())) {
    const Buffer record = hex(setup.references() ? "0c 01  00  01 00 00" : "0c  00  01 00 00");
    EXPECT_ERROR(mismatch, "only weak_ptrs", decode<shared_ptr<Family>>(setup, record));
  }
}

TEST(TypedSharing, ReferenceNumbersOutgrowOneByte) {
  SharedPoints points;
  for (int i = 0; i < 140; ++i) points.push_back(make_shared<Point>(Point{i, i}));
  for (const std::size_t again : {139U, 0U, 124U, 125U}) points.push_back(points[again]);
  expect_jvm_bytes<SharedPoints, List>({"shared", {5}}, {points});
}

TEST(TypedSharing, StringsListsAndArraysCountAsObjects) {
  using Any = std::variant<shared_ptr<Point>, shared_ptr<std::string>, shared_ptr<std::vector<std::string>>,
                           shared_ptr<std::vector<std::int32_t>>, shared_ptr<std::vector<std::uint8_t>>>;
  expect_round_trip<std::vector<Any>,
                    jvm::ArrayList<jvm::OneOf<Auto, Auto, List, jvm::Array<>, jvm::Array<>>>>(
      {"shared", {0}});
}

TEST(TypedSharing, AReferenceFillsAMemberHeldByValue) {
  using Any = std::variant<Point, std::string, std::vector<std::string>, std::vector<std::int32_t>,
                           std::vector<std::uint8_t>>;
  expect_shared_objects_are_copied<std::vector<Any>,
                                   jvm::ArrayList<jvm::OneOf<Auto, Auto, List, jvm::Array<>, jvm::Array<>>>>(
      {"shared", {0}});
}

TEST(TypedSharing, APointerInsideACopiedValueStaysShared) {
  using Rows = std::vector<SharedPoints>;
  const auto setup = kryo4().add<Point>().add<SharedPoints, List>().build();
  // Three lists, the first two of them one object, around one point.
  const auto rows =
      decode<Rows, jvm::ArrayList<List>>(setup, hex("0d 01 03  0d 01 01 0c 01 02 04  0d 03  0d 01 01 0c 04"));
  EXPECT_EQ(*rows.at(0).at(0), (Point{1, 2}));
  EXPECT_EQ(rows.at(1), rows.at(0));
  EXPECT_EQ(rows.at(2), rows.at(0));
}

TEST(TypedSharing, AValueAndPointersMayMeetInOneObject) {
  using Mixed = std::tuple<Point, shared_ptr<Point>, shared_ptr<Point>>;
  const auto setup = spark("4.1").build();
  const auto point = make_shared<Point>(Point{1, 2});
  const auto [value, first, second] = decode<Mixed>(setup, encode(setup, std::tuple(point, point, point)));
  EXPECT_EQ(value, *point);
  EXPECT_EQ(*first, *point);
  EXPECT_EQ(first, second);
}

TEST(TypedSharing, ScalasOneNilServesPointersOfAnyType) {
  using Lists = std::pair<shared_ptr<std::vector<std::int32_t>>, shared_ptr<std::vector<std::string>>>;
  using ListsTag = scala::Tuple<scala::List<>, scala::List<>>;
  const auto setup = spark("4.1").build();
  const Lists empty{make_shared<std::vector<std::int32_t>>(), make_shared<std::vector<std::string>>()};
  const Buffer bytes = encode<ListsTag>(setup, empty);
  EXPECT_EQ(bytes.back(), 3) << "the second Nil is a reference to the first";
  const auto read = decode<Lists, ListsTag>(setup, bytes);
  EXPECT_TRUE(read.first->empty() && read.second->empty());
}

TEST(TypedSharing, OptionsThatAreBothNoneDoNotBecomeOneObject) {
  using Options = std::vector<shared_ptr<Text>>;
  using OptionsTag = scala::List<scala::Option<>>;
  const auto setup = spark("4.1").build();
  const auto some = make_shared<Text>("some");
  const Options written{make_shared<Text>(), make_shared<Text>(), some, some, nullptr};
  const auto read = decode<Options, OptionsTag>(setup, encode<OptionsTag>(setup, written));
  EXPECT_NE(read.at(0), read.at(1));
  EXPECT_EQ(read.at(2), read.at(3));
  EXPECT_EQ(read.at(4), nullptr);
}

TEST(TypedSharing, AReferenceMustFitItsClass) {
  const auto setup = kryo4().add<Point>().add<SharedPoints, List>().build();
  EXPECT_ERROR(damaged, "object 5, of 1 so far", decode<SharedPoints, List>(setup, hex("0d 01 01 0c 07")));
  EXPECT_ERROR(damaged, "a reference to a java.util.ArrayList",
               decode<SharedPoints, List>(setup, hex("0d 01 01 0c 02")));
}

const Buffer first_point = hex("01 00 'com.example.shop.Point' 01 02 04");

TEST(TypedAutoReset, OnMakesEachRecordStandAlone) {
  Writer writer(kryo4().build());
  const auto point = make_shared<Point>(Point{1, 2});
  put(writer, point);
  put(writer, point);
  EXPECT_EQ(Buffer(writer.bytes()), first_point + first_point);
}

TEST(TypedAutoReset, OffKeepsNamesAndObjectsUntilAReset) {
  const auto setup = kryo4().auto_reset(false).build();
  const Buffer expected = first_point + hex("01 00 01 06 08  01 00 02") + first_point;
  const auto point = make_shared<Point>(Point{1, 2});
  Writer writer(setup);
  put(writer, point);
  put(writer, make_shared<Point>(Point{3, 4}));
  put(writer, point);
  writer.reset();
  put(writer, point);
  EXPECT_EQ(Buffer(writer.bytes()), expected);

  Reader reader(setup, expected);
  SharedPoints read(4);
  for (std::size_t i = 0; i < 3; ++i) ASSERT_TRUE(get(reader, read[i]));
  reader.reset();
  ASSERT_TRUE(get(reader, read[3]));
  EXPECT_EQ(read[2], read[0]);
  EXPECT_NE(read[3], read[0]);
}

TEST(TypedAutoReset, OffDoesNotMistakeAReusedAddressForAnEarlierObject) {
  Writer writer(kryo4().add<Point>().auto_reset(false).build());
  for (int i = 1; i <= 3; ++i) put(writer, make_shared<Point>(Point{i, 0}));
  EXPECT_EQ(Buffer(writer.bytes()), hex("0c 01 02 00  0c 01 04 00  0c 01 06 00"));
}

TEST(TypedAutoReset, OffFollowsAReferenceFarBackInASource) {
  constexpr std::size_t between = 40'000;
  TrickleSource source(hex("0c 01 02 04" + repeated("0c 01 00 00", between) + "0c 02"), 1000);
  Reader reader(kryo4().add<Point>().auto_reset(false).build(), source);
  Point point;
  for (std::size_t i = 0; i < between + 2; ++i) ASSERT_TRUE(get(reader, point));
  EXPECT_EQ(point, (Point{1, 2}));
}

TEST(TypedAutoReset, OffNeedsAResetAfterAFailedWrite) {
  Writer writer(kryo4().auto_reset(false).buffer({.initial = 8, .max = 100}).build());
  const auto point = make_shared<Point>(Point{1, 2});
  EXPECT_ERROR(overflow, "overflow", put<List>(writer, SharedPoints(100, point)));
  EXPECT_ERROR(bad_setup, "Call reset()", put(writer, point));
  writer.reset();
  put(writer, point);
  EXPECT_EQ(Buffer(writer.bytes()), first_point);
}

TEST(TypedAutoReset, OffLetsAFailedReadBeTriedAsAnotherType) {
  const Buffer bytes = first_point + hex("01 00 02");
  Reader reader(kryo4().auto_reset(false).build(), bytes);
  shared_ptr<Family> wrong;
  Point point;
  for (int record = 0; record < 2; ++record) {
    EXPECT_ERROR(mismatch, "found a com.example.shop.Point", get(reader, wrong));
    ASSERT_TRUE(get(reader, point = {}));
    EXPECT_EQ(point, (Point{1, 2}));
  }
}

}  // namespace
}  // namespace kryopp::test
