// The cases of kryopp.exchange.ContainerCases.

#include <deque>
#include <limits>
#include <list>
#include <map>
#include <set>
#include <unordered_map>
#include <variant>

#include "checks.hpp"
#include "model.hpp"

namespace exchange {
namespace {

using std::nullopt;
using std::optional;
using std::vector;
using Ints = vector<std::int32_t>;

struct PrimitiveArrays {
  vector<bool> flags;
  vector<std::uint8_t> bytes;
  vector<std::int16_t> shorts;
  std::u16string units;
  optional<Ints> ints;
  std::deque<std::int64_t> longs;
  vector<float> floats;
  vector<double> doubles;
  bool operator==(const PrimitiveArrays&) const = default;
};

constexpr auto kryopp_describe(Tag<PrimitiveArrays>) {
  using T = PrimitiveArrays;
  using Array = jvm::Array<>;
  return kryopp::object("kryopp.exchange.Model$PrimitiveArrays", field<"flags", &T::flags, Array>,
                        field<"bytes", &T::bytes, Array>, field<"shorts", &T::shorts, Array>,
                        field<"units", &T::units, Array>, field<"ints", &T::ints, Array>,
                        field<"longs", &T::longs, Array>, field<"floats", &T::floats, Array>,
                        field<"doubles", &T::doubles, Array>);
}

TEST(ContainerExchange, PrimitiveArrays) {
  const PrimitiveArrays filled{{true, false},
                               {0, 255, 127},
                               {-32768, 258},
                               {u'a', 0xd800},
                               Ints{std::numeric_limits<std::int32_t>::min(), -1, 300},
                               {std::numeric_limits<std::int64_t>::max(), -1},
                               {1.5F, -2},
                               {0.1, 1e300}};
  expect_same_bytes("primitive-arrays", vector<PrimitiveArrays>{filled, {}});

  vector<Ints> records(2);
  for (int i = 0; i != 3000; ++i) records[0].push_back(i * i - 5000);
  expect_same_bytes<jvm::Array<>>("long-array", records);
}

struct ObjectArrays {
  vector<optional<std::string>> strings;
  vector<optional<std::int32_t>> boxes;
  vector<optional<Point>> points;
  optional<vector<optional<Click>>> clicks;
  vector<std::variant<std::monostate, std::int32_t, std::string, Point>> mixed;
  bool operator==(const ObjectArrays&) const = default;
};

constexpr auto kryopp_describe(Tag<ObjectArrays>) {
  using T = ObjectArrays;
  using Array = jvm::Array<>;
  return kryopp::object("kryopp.exchange.Model$ObjectArrays", field<"strings", &T::strings, Array>,
                        field<"boxes", &T::boxes, Array>, field<"points", &T::points, Array>,
                        field<"clicks", &T::clicks, Array>,
                        field<"mixed", &T::mixed, jvm::Array<jvm::Any<>>>);
}

TEST(ContainerExchange, ObjectArrays) {
  const ObjectArrays filled{{"ab", nullopt, "", "ab"},
                            {1, nullopt},
                            {Point{1, 2}, nullopt},
                            vector<optional<Click>>{click(1), nullopt, click(2)},
                            {1, "two", std::monostate{}, Point{3, 4}}};
  expect_same_bytes("object-arrays", vector<ObjectArrays>{filled, {}});
}

struct NestedArrays {
  vector<optional<Ints>> ints;
  vector<vector<Point>> points;
  vector<vector<Click>> clicks;
  bool operator==(const NestedArrays&) const = default;
};

constexpr auto kryopp_describe(Tag<NestedArrays>) {
  using T = NestedArrays;
  using Rows = jvm::Array<jvm::Array<>>;
  return kryopp::object("kryopp.exchange.Model$NestedArrays", field<"ints", &T::ints, Rows>,
                        field<"points", &T::points, Rows>, field<"clicks", &T::clicks, Rows>);
}

TEST(ContainerExchange, NestedArrays) {
  const NestedArrays filled{{Ints{1, 2}, nullopt, Ints{}}, {{Point{1, 2}}, {}}, {{click(1), click(2)}, {}}};
  expect_same_bytes("nested-arrays", vector{filled});
}

struct JavaCollections {
  vector<optional<std::string>> array_list;
  optional<std::list<std::int32_t>> linked_list;
  vector<std::int64_t> linked_set;
  std::set<std::string> tree_set;
  bool operator==(const JavaCollections&) const = default;
};

constexpr auto kryopp_describe(Tag<JavaCollections>) {
  using T = JavaCollections;
  return kryopp::object("kryopp.exchange.Model$JavaCollections",
                        field<"arrayList", &T::array_list, jvm::ArrayList<>>,
                        field<"linkedList", &T::linked_list, jvm::LinkedList<>>,
                        field<"linkedSet", &T::linked_set, jvm::LinkedHashSet<>>,
                        field<"treeSet", &T::tree_set, jvm::TreeSet<>>);
}

TEST(ContainerExchange, OrderedCollections) {
  const JavaCollections filled{{"b", nullopt, "a"}, std::list{3, -1}, {9, 2}, {"pear", "apple"}};
  expect_same_bytes("java-collections", vector<JavaCollections>{filled, {}});
}

struct JavaMaps {
  vector<std::pair<std::string, optional<Point>>> linked;
  std::map<std::int32_t, vector<std::string>> tree;
  bool operator==(const JavaMaps&) const = default;
};

constexpr auto kryopp_describe(Tag<JavaMaps>) {
  return kryopp::object("kryopp.exchange.Model$JavaMaps",
                        field<"linked", &JavaMaps::linked, jvm::LinkedHashMap<>>,
                        field<"tree", &JavaMaps::tree, jvm::TreeMap<Auto, jvm::ArrayList<>>>);
}

TEST(ContainerExchange, OrderedMaps) {
  const JavaMaps filled{{{"z", Point{1, 2}}, {"a", nullopt}}, {{2, {"x", "y"}}, {-1, {}}}};
  expect_same_bytes("java-maps", vector<JavaMaps>{filled, {}});
}

using Counts = std::unordered_map<std::string, std::int32_t>;

TEST(ContainerExchange, HashTables) {
  expect_same_values<jvm::HashSet<>>("hash-set",
                                     vector<std::set<std::string>>{{"pear", "apple", "fig", "plum"}, {}});
  expect_faithful_copy<vector<std::string>, jvm::HashSet<>>("hash-set");
  expect_same_values<jvm::HashMap<>>("hash-map", vector<Counts>{{{"pear", 1}, {"apple", 2}, {"fig", 3}}, {}});
  expect_faithful_copy<vector<std::pair<std::string, std::int32_t>>, jvm::HashMap<>>("hash-map");
}

TEST(ContainerExchange, OneTagReadsOtherClassesOfItsKind) {
  expect_same_values<jvm::ArrayList<>>("other-lists", vector<Ints>{{}, {1}, {2, 3}, {4}, {}});
  expect_same_values<jvm::HashMap<>>("other-maps", vector<Counts>{{}, {{"fig", 1}}, {{"kiwi", 2}}});
}

}  // namespace
}  // namespace exchange
