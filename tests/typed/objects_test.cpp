// Described structs: nesting, finality, inheritance and polymorphism.

#include <memory>
#include <variant>

#include "support/models.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

TEST(TypedObjects, NestInArraysWithNulls) {
  expect_jvm_bytes<Session>(
      {"session", {0, 1, 2}},
      {{1, Session::Clicks{click(1), click(2), std::nullopt}}, {2, Session::Clicks{}}, {3, std::nullopt}});
}

struct Sku {
  Text code;
};

constexpr auto kryopp_describe(Tag<Sku>) {
  return final_object("com.example.lang.Sku", field<"code", &Sku::code>);
}

struct Label {
  std::string text;
};

constexpr auto kryopp_describe(Tag<Label>) {
  return object("com.example.lang.Label", field<"text", &Label::text>);
}

struct Shelf {
  using Skus = std::vector<std::optional<Sku>>;

  std::optional<Sku> sku, spare;
  std::optional<Skus> skus;
  std::optional<Label> label;
  std::variant<Sku, std::int32_t> anything;
};

constexpr auto kryopp_describe(Tag<Shelf>) {
  return object("com.example.lang.Shelf", field<"sku", &Shelf::sku>, field<"spare", &Shelf::spare>,
                field<"skus", &Shelf::skus, jvm::Array<>>, field<"label", &Shelf::label>,
                field<"anything", &Shelf::anything>);
}

TEST(TypedObjects, AFinalClassHasNoClassInAField) {
  expect_jvm_bytes<Shelf>({"final-case-classes"},
                          {{Sku{"s1"}, {}, Shelf::Skus{Sku{"s2"}, std::nullopt}, Label{"top"}, Sku{"s3"}},
                           {{}, Sku{}, {}, {}, 5}});
}

struct Base {
  std::int64_t id = 0;
  Text zone;
};

constexpr auto kryopp_describe(Tag<Base>) {
  return object("com.example.shop.Base", field<"id", &Base::id>, field<"zone", &Base::zone>);
}

struct Middle : Base {
  std::int32_t level = 0;
  bool dirty = false;
};

constexpr auto kryopp_describe(Tag<Middle>) {
  return object("com.example.shop.Middle", extends<Base>, field<"level", &Middle::level>,
                field<"dirty", &Middle::dirty>);
}

struct Leaf : Middle {
  std::string own_id;
  std::int32_t answer = 0;
};

constexpr auto kryopp_describe(Tag<Leaf>) {
  return object("com.example.shop.Leaf", extends<Middle>, field<"id", &Leaf::own_id>,
                field<"answer", &Leaf::answer>);
}

TEST(TypedObjects, InheritedFieldsSortTogetherAndAHiddenOneComesSecond) {
  expect_jvm_bytes<std::variant<Base, Middle, Leaf>>(
      {"inheritance", {0, 1, 2}},
      {Base{1, "eu"}, Middle{{2, {}}, 3, true}, Leaf{{{77, "us"}, -1, false}, "own", 42}});
}

struct Names {
  std::int32_t b, capital_b, a10, a2, a, x, y, zeta, e;
};

constexpr auto kryopp_describe(Tag<Names>) {
  return object("com.example.shop.Names", field<"b", &Names::b>, field<"B", &Names::capital_b>,
                field<"a10", &Names::a10>, field<"a2", &Names::a2>, field<"a", &Names::a>,
                field<"_x", &Names::x>, field<"$y", &Names::y>, field<"Zeta", &Names::zeta>,
                field<"é", &Names::e>);
}

struct Empty {};

constexpr auto kryopp_describe(Tag<Empty>) { return object("com.example.shop.Empty"); }

TEST(TypedObjects, FieldsGoInUtf16OrderAndThereMayBeNone) {
  expect_jvm_bytes<std::variant<Names, Empty>>({"inheritance", {3, 4}},
                                               {Names{1, 2, 3, 4, 5, 6, 7, 8, 9}, Empty{}});
}

struct Drawing {
  std::unique_ptr<Point> origin;
  std::unique_ptr<Shape> shape;
  std::optional<Circle> circle;
  std::shared_ptr<const Rect> frame;
  std::variant<std::monostate, Point, std::string> any;
};

constexpr auto kryopp_describe(Tag<Drawing>) {
  return object("com.example.shop.Drawing", field<"origin", &Drawing::origin>,
                field<"shape", &Drawing::shape, AnyShape>, field<"circle", &Drawing::circle>,
                field<"frame", &Drawing::frame>, field<"any", &Drawing::any>);
}

TEST(TypedPolymorphism, APointerHoldsAnyListedSubclass) {
  expect_round_trip<Drawing>({"final-and-polymorphic"});
  const auto drawing = decode_jvm_record<Drawing>("final-and-polymorphic", 1);
  EXPECT_EQ(dynamic_cast<const Rect&>(*drawing.shape).high, (Point{3, 0}));
  EXPECT_EQ(drawing.shape->name, "rect-3");
  EXPECT_EQ(std::get<Point>(drawing.any), (Point{5, 5}));
  EXPECT_EQ(decode_jvm_record<Drawing>("final-and-polymorphic", 2).shape->corners(), 0);
}

struct Ring : Circle {};

TEST(TypedPolymorphism, AnUnlistedSubclassIsNotSliced) {
  Drawing drawing;
  drawing.shape = std::make_unique<Ring>();
  EXPECT_ERROR(bad_value, "Ring. List that class", encode(spark("4.1").build(), drawing));
}

TEST(TypedPolymorphism, AClassOutsideAVariantIsNamed) {
  using Choice = std::variant<Names, Empty>;
  EXPECT_ERROR(mismatch, "found a com.example.shop.Base", decode_jvm_record<Choice>("inheritance", 0));
  EXPECT_ERROR(mismatch, "std::monostate", decode<Choice>(kryo4().build(), hex("00")));
}

TEST(TypedPolymorphism, AVariantReadsNullIntoAnAlternativeThatCanBeNull) {
  using Choice = std::variant<std::int32_t, std::unique_ptr<Point>>;
  const auto setup = kryo4().build();
  EXPECT_EQ(encode(setup, Choice(nullptr)), hex("00"));
  EXPECT_EQ(std::get<1>(decode<Choice>(setup, hex("00"))), nullptr);
}

struct Tree {
  std::int32_t value = 0;
  std::vector<Tree> children;
};

constexpr auto kryopp_describe(Tag<Tree>) {
  return final_object("a.Tree", field<"value", &Tree::value>,
                      field<"children", &Tree::children, jvm::Array<>>);
}

TEST(TypedObjects, AStructMayHoldItselfByValue) {
  const auto setup = kryo4().add<Tree>().build();
  const Buffer bytes = hex("0c 01  01 02  01 01 01 04  02");
  EXPECT_EQ(encode(setup, Tree{1, {Tree{2, {}}}}), bytes);
  EXPECT_EQ(decode<Tree>(setup, bytes).children.at(0).value, 2);
}

}  // namespace
}  // namespace kryopp::test
