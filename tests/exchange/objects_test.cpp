// The cases of kryopp.exchange.ObjectCases.

#include <memory>
#include <variant>

#include "checks.hpp"
#include "model.hpp"

namespace exchange {
namespace {

using std::make_shared;
using std::nullopt;
using std::optional;
using std::shared_ptr;
using std::vector;

TEST(ObjectExchange, Clicks) {
  vector<Click> records(1000);
  std::ranges::generate(records, [i = 0]() mutable { return click(i++); });
  expect_same_bytes("clicks", records);
}

TEST(ObjectExchange, RecordsWithoutTheirClass) {
  for_each_setting("clicks-without-class", [](const JvmStream& stream) {
    kryopp::Reader reader(stream.setup, stream.bytes());
    kryopp::Writer writer(stream.setup);
    for (const Click& record : {click(1), click(2)}) {
      Click read;
      EXPECT_TRUE(reader.read_object(read) && read == record);
      writer.write_object(record);
    }
    stream.expect_same_bytes(writer.bytes(), "the records");
    stream.reply(writer.bytes());
  });
}

TEST(ObjectExchange, EveryStepOfACustomLayout) {
  expect_same_bytes(
      "packets",
      vector<Packet>{
          {true, -2, 258, u'中', -3, -4, -5, 1.5F, 2.5, "text", click(1), Point{1, 2}, {3, 4}},
          {false, 0, 0, u'a', 1 << 30, 1 << 30, 1LL << 62, 0, 0, nullopt, nullopt, nullopt, {5, 6}}});
}

struct Nested {
  Point point;
  optional<Point> point_or_null;
  Click click;
  optional<Click> click_or_null;
  std::string text;
  optional<std::string> text_or_null;
  bool operator==(const Nested&) const = default;
};

constexpr auto kryopp_describe(Tag<Nested>) {
  using T = Nested;
  return kryopp::object("kryopp.exchange.Model$Nested", field<"point", &T::point>,
                        field<"pointOrNull", &T::point_or_null>, field<"click", &T::click>,
                        field<"clickOrNull", &T::click_or_null>, field<"text", &T::text>,
                        field<"textOrNull", &T::text_or_null>);
}

TEST(ObjectExchange, FinalAndOpenFields) {
  expect_same_bytes("nested", vector<Nested>{{{1, 2}, Point{3, 4}, click(5), click(6), "text", "more"},
                                             {{-1, -2}, nullopt, click(7), nullopt, "", nullopt}});
}

struct Shape {
  virtual ~Shape() = default;
  virtual std::string text() const = 0;
  std::int32_t layer = 0;
};

struct Circle : Shape {
  Circle() = default;
  Circle(std::int32_t on_layer, double size) : radius(size) { layer = on_layer; }
  std::string text() const override {
    return "circle " + std::to_string(layer) + " " + std::to_string(radius);
  }
  double radius = 0;
};

struct Square : Shape {
  Square() = default;
  Square(std::int32_t on_layer, Point at) : corner(at) { layer = on_layer; }
  std::string text() const override {
    return "square " + testing::PrintToString(vector{layer, corner.x, corner.y});
  }
  Point corner;
};

struct Drawing {
  std::unique_ptr<Shape> main;
  vector<shared_ptr<Shape>> others;
  std::variant<std::monostate, std::string, Click> label;

  std::string shapes() const {
    std::string all = main ? main->text() : "null";
    for (const auto& shape : others) all += shape ? shape->text() : "null";
    return all;
  }
  bool operator==(const Drawing& other) const { return shapes() == other.shapes() && label == other.label; }
};

constexpr auto kryopp_describe(Tag<Shape>) {
  return kryopp::object("kryopp.exchange.Model$Shape", field<"layer", &Shape::layer>);
}

constexpr auto kryopp_describe(Tag<Circle>) {
  return kryopp::object("kryopp.exchange.Model$Circle", kryopp::extends<Shape>,
                        field<"radius", &Circle::radius>);
}

constexpr auto kryopp_describe(Tag<Square>) {
  return kryopp::final_object("kryopp.exchange.Model$Square", kryopp::extends<Shape>,
                              field<"corner", &Square::corner>);
}

constexpr auto kryopp_describe(Tag<Drawing>) {
  using Shapes = jvm::Subclasses<Circle, Square>;
  return kryopp::object("kryopp.exchange.Model$Drawing", field<"main", &Drawing::main, Shapes>,
                        field<"others", &Drawing::others, jvm::Array<Shapes>>,
                        field<"label", &Drawing::label>);
}

TEST(ObjectExchange, SubclassesAndVariants) {
  vector<Drawing> records(3);
  records[0] = {std::make_unique<Circle>(1, 2.5),
                {make_shared<Square>(2, Point{3, 4}), nullptr, make_shared<Circle>(3, 0.5)},
                "title"};
  records[1].label = click(1);
  records[2].main = std::make_unique<Square>(4, Point{5, 6});
  expect_same_bytes("subclasses", records);
}

struct Account {
  std::int32_t id = 0;
  std::string owner;
  bool operator==(const Account&) const = default;
};

struct Savings : Account {
  std::int64_t savings_id = 0;
  double balance = 0;
  bool operator==(const Savings&) const = default;
};

constexpr auto kryopp_describe(Tag<Account>) {
  return kryopp::object("kryopp.exchange.Model$Account", field<"id", &Account::id>,
                        field<"owner", &Account::owner>);
}

constexpr auto kryopp_describe(Tag<Savings>) {
  return kryopp::object("kryopp.exchange.Model$Savings", kryopp::extends<Account>,
                        field<"id", &Savings::savings_id>, field<"balance", &Savings::balance>);
}

TEST(ObjectExchange, AFieldThatHidesAnInheritedOne) {
  expect_same_bytes("hidden-field", vector<Savings>{{{1, "Ada"}, 2, 3.5}});
}

}  // namespace
}  // namespace exchange
