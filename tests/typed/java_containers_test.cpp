// Arrays, and Java's collections and maps.

#include <deque>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <variant>

#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

template <class T>
using Nullable = std::optional<std::vector<T>>;
template <class Key, class Mapped>
using Entries = std::vector<std::pair<Key, Mapped>>;

struct Vectors {
  Nullable<bool> z;
  Nullable<std::uint8_t> b;
  std::optional<std::u16string> c;
  std::optional<std::deque<std::int16_t>> s;
  Nullable<std::int32_t> i;
  Nullable<std::int64_t> l;
  Nullable<float> f;
  Nullable<double> d;
  Nullable<std::shared_ptr<std::string>> texts;
};

constexpr auto kryopp_describe(Tag<Vectors>) {
  using V = Vectors;
  using Array = jvm::Array<>;
  return object("com.example.shop.Vectors", field<"z", &V::z, Array>, field<"b", &V::b, Array>,
                field<"c", &V::c, Array>, field<"s", &V::s, Array>, field<"i", &V::i, Array>,
                field<"l", &V::l, Array>, field<"f", &V::f, Array>, field<"d", &V::d, Array>,
                field<"texts", &V::texts, Array>);
}

TEST(TypedArrays, OfEveryPrimitiveNullEmptyAndFull) {
  expect_round_trip<Vectors>({"primitive-arrays", {0, 1, 2}});
  const auto full = decode_jvm_record<Vectors>("primitive-arrays", 2);
  EXPECT_TRUE((full.z == std::vector{true, false}));
  EXPECT_TRUE((full.b == std::vector<std::uint8_t>{0, 255, 127, 128}));
  EXPECT_TRUE(full.c == u"añ中");
  EXPECT_TRUE((full.s == std::deque<std::int16_t>{1, -2, 32767}));
  EXPECT_EQ(full.l->front(), INT64_MIN);
  EXPECT_EQ(full.d->at(3), 0.1);
}

TEST(TypedArrays, AsRecords) {
  expect_jvm_bytes<std::vector<std::int32_t>, jvm::Array<>>({"primitive-arrays", {3}}, {{1, -1}});
  expect_jvm_bytes<std::vector<std::byte>, jvm::Array<>>({"primitive-arrays", {5}},
                                                         {std::vector<std::byte>(127)});
}

struct Grids {
  using Ints = std::vector<std::int32_t>;
  using Anything = std::variant<std::monostate, std::int32_t, std::string, Ints, std::vector<std::int64_t>>;
  using AnyTag = jvm::Any<jvm::OneOf<Auto, Auto, Auto, jvm::Array<>, jvm::Array<jvm::Any<>>>>;

  Nullable<Nullable<std::int32_t>> ints;
  Nullable<Nullable<std::string>> texts;
  Nullable<std::optional<Point>> points;
  Nullable<Nullable<Point>> point_rows;
  Nullable<std::unique_ptr<Shape>> shapes;
  Nullable<Nullable<std::unique_ptr<Shape>>> shape_rows;
  Nullable<Anything> any;
  Nullable<std::optional<std::int32_t>> boxes;
};

constexpr auto kryopp_describe(Tag<Grids>) {
  using jvm::Array;
  return object("com.example.shop.Grids", field<"ints", &Grids::ints, Array<Array<>>>,
                field<"texts", &Grids::texts, Array<Array<>>>, field<"points", &Grids::points, Array<>>,
                field<"pointRows", &Grids::point_rows, Array<Array<>>>,
                field<"shapes", &Grids::shapes, Array<AnyShape>>,
                field<"shapeRows", &Grids::shape_rows, Array<Array<AnyShape>>>,
                field<"any", &Grids::any, Array<Grids::AnyTag>>, field<"boxes", &Grids::boxes, Array<>>);
}

TEST(TypedArrays, OfObjectsAndOfArrays) {
  expect_round_trip<Grids>({"object-arrays", {0, 1}});
  const auto grids = decode_jvm_record<Grids>("object-arrays", 1);
  EXPECT_EQ(grids.point_rows->at(0)->at(0), (Point{3, 4}));
  EXPECT_EQ(grids.shape_rows->at(0)->at(0)->name, "circle-3.0");
  EXPECT_EQ(std::get<4>(grids.any->at(4)).at(0), 4000);
}

TEST(TypedArrays, AreRegisteredByTheirJvmName) {
  const auto setup = kryo4()
                         .add<std::vector<Click>, jvm::Array<>>()
                         .add<std::vector<std::vector<double>>, jvm::Array<jvm::Array<>>>()
                         .add<std::vector<std::int32_t>, jvm::Array<jvm::Boxed>>(70)
                         .build();
  EXPECT_EQ(setup.id_of("[Lcom.example.events.Click;"), 10);
  EXPECT_EQ(setup.id_of("[[D"), 11);
  EXPECT_EQ(setup.id_of("[Ljava.lang.Integer;"), 70);
}

using Texts = std::vector<std::string>;
using Ints = std::vector<std::int32_t>;

TEST(TypedCollections, EachTagWritesItsClass) {
  expect_jvm_bytes<Texts, jvm::ArrayList<>>({"java-collections", {0, 1}}, {{}, {"a", "bb"}});
  expect_jvm_bytes<std::list<std::int64_t>, jvm::LinkedList<>>({"java-collections", {8}}, {{1, 2}});
  expect_jvm_bytes<Texts, jvm::HashSet<>>({"java-collections", {10}}, {{"red", "green", "blue"}});
  expect_jvm_bytes<Ints, jvm::LinkedHashSet<>>({"java-collections", {11}}, {{3, 1, 2}});
  expect_jvm_bytes<std::set<std::string>, jvm::TreeSet<>>({"java-collections", {12}}, {{"pear", "apple"}});
}

TEST(TypedCollections, OneTagReadsEveryClassOfItsKind) {
  const auto texts = decode_jvm_record<Texts, jvm::ArrayList<>>;
  EXPECT_EQ(texts("java-collections", 9), (Texts{"q", "r"}));
  EXPECT_EQ(texts("java-collections", 12), (Texts{"apple", "pear"}));
  EXPECT_EQ(texts("java-special-collections", 0), Texts{});
  EXPECT_EQ(texts("java-special-collections", 3), Texts{"one"});
  EXPECT_EQ(texts("sets", 3), (Texts{"c", "b", "a"}));
  EXPECT_EQ((decode_jvm_record<Ints, jvm::LinkedHashSet<>>("java-special-collections", 6)), (Ints{3, 2, 1}));
  EXPECT_ERROR(mismatch, "found a java.util.HashMap", texts("java-maps", 0));
  EXPECT_ERROR(mismatch, "found a [Ljava.lang.String;", texts("primitive-arrays", 7));
}

TEST(TypedCollections, ASetDoesNotDropARepeatedElementSilently) {
  const auto setup = kryo4().build();
  const Buffer list = encode<jvm::ArrayList<>>(setup, Texts{"ab", "ab"});
  EXPECT_ERROR(mismatch, "field [1]", decode<std::set<std::string>, jvm::TreeSet<>>(setup, list));
}

struct Maps {
  std::optional<Entries<std::string, std::optional<std::int32_t>>> counts;
  std::optional<Entries<std::int32_t, std::string>> names;
  std::optional<Entries<std::string, std::vector<Point>>> paths;
  std::optional<Entries<Point, std::unique_ptr<Shape>>> placed;
  std::optional<std::map<std::string, std::unordered_map<std::string, double>>> nested;
};

constexpr auto kryopp_describe(Tag<Maps>) {
  using jvm::LinkedHashMap;
  return object("com.example.shop.Maps", field<"counts", &Maps::counts, jvm::HashMap<>>,
                field<"names", &Maps::names, LinkedHashMap<>>,
                field<"paths", &Maps::paths, LinkedHashMap<Auto, jvm::ArrayList<>>>,
                field<"placed", &Maps::placed, LinkedHashMap<Auto, AnyShape>>,
                field<"nested", &Maps::nested, jvm::TreeMap<Auto, LinkedHashMap<>>>);
}

TEST(TypedMaps, EachTagWritesItsClass) {
  expect_round_trip<Maps>({"map-fields"});
  const auto maps = decode_jvm_record<Maps>("map-fields", 1);
  EXPECT_EQ(maps.paths->at(0).second.at(1), (Point{2, 2}));
  EXPECT_EQ(maps.names->at(0).second, "two");
  EXPECT_EQ(maps.nested->at("z").at("k"), 0.5);
}

TEST(TypedMaps, OneTagReadsEveryClassOfItsKind) {
  const auto points = decode_jvm_record<std::map<std::string, Point>, jvm::HashMap<>>;
  EXPECT_TRUE(points("java-special-collections", 1).empty());
  EXPECT_EQ(points("java-special-collections", 5).at("k"), (Point{1, 2}));
  EXPECT_ERROR(mismatch, "field [0].value", points("java-special-collections", 7));
}

}  // namespace
}  // namespace kryopp::test
