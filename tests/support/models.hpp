#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <kryopp/tags.hpp>

// The classes of tests/data that several files use.
namespace kryopp::test {

using Text = std::optional<std::string>;

struct Click {
  std::int64_t user_id = 0;
  std::int32_t item_id = 0;
  std::int64_t ts = 0;
  std::string page;

  bool operator==(const Click&) const = default;
};

constexpr auto kryopp_describe(Tag<Click>) {
  return object("com.example.events.Click", field<"userId", &Click::user_id>,
                field<"itemId", &Click::item_id>, field<"ts", &Click::ts>, field<"page", &Click::page>);
}

inline Click click(int i) { return {i, i % 500, 1727650000000 + i, "/p/" + std::to_string(i)}; }

struct Session {
  using Clicks = std::vector<std::optional<Click>>;

  std::int64_t user_id = 0;
  std::optional<Clicks> clicks;
};

constexpr auto kryopp_describe(Tag<Session>) {
  return object("com.example.events.Session", field<"userId", &Session::user_id>,
                field<"clicks", &Session::clicks, jvm::Array<>>);
}

struct Point {
  std::int32_t x = 0;
  std::int32_t y = 0;

  bool operator==(const Point&) const = default;
};

constexpr auto kryopp_describe(Tag<Point>) {
  return final_object("com.example.shop.Point", field<"x", &Point::x>, field<"y", &Point::y>);
}

struct Shape {
  virtual ~Shape() = default;
  virtual int corners() const = 0;

  Text name;
};

constexpr auto kryopp_describe(Tag<Shape>) {
  return object("com.example.shop.Shape", field<"name", &Shape::name>);
}

struct Circle : Shape {
  int corners() const override { return 0; }

  double radius = 0;
};

constexpr auto kryopp_describe(Tag<Circle>) {
  return object("com.example.shop.Circle", extends<Shape>, field<"radius", &Circle::radius>);
}

struct Rect : Shape {
  int corners() const override { return 4; }

  Point low, high;
};

constexpr auto kryopp_describe(Tag<Rect>) {
  return final_object("com.example.shop.Rect", extends<Shape>, field<"low", &Rect::low>,
                      field<"high", &Rect::high>);
}

using AnyShape = jvm::Subclasses<Circle, Rect>;

}  // namespace kryopp::test
