#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <kryopp/tags.hpp>

// The classes of kryopp.exchange.Model that several files need.
namespace exchange {

using kryopp::Auto;
using kryopp::field;
using kryopp::Tag;
namespace jvm = kryopp::jvm;
namespace scala = kryopp::scala;

struct Click {
  std::int64_t user_id = 0;
  std::int32_t item_id = 0;
  std::int64_t ts = 0;
  std::string page;
  bool operator==(const Click&) const = default;
};

constexpr auto kryopp_describe(Tag<Click>) {
  return kryopp::object("kryopp.exchange.Model$Click", field<"userId", &Click::user_id>,
                        field<"itemId", &Click::item_id>, field<"ts", &Click::ts>,
                        field<"page", &Click::page>);
}

inline Click click(std::int32_t i) { return {i, i % 500, 1727650000000 + i, "/p/" + std::to_string(i)}; }

struct Point {
  std::int32_t x = 0;
  std::int32_t y = 0;
  bool operator==(const Point&) const = default;
};

constexpr auto kryopp_describe(Tag<Point>) {
  return kryopp::final_object("kryopp.exchange.Model$Point", field<"x", &Point::x>, field<"y", &Point::y>);
}

// Numbered unlike the ordinals, which come from the description.
enum class Color { red = 10, green = 0, blue = 1 };

constexpr auto kryopp_describe(Tag<Color>) {
  return kryopp::enumeration("kryopp.exchange.Model$Color", Color::red, Color::green, Color::blue);
}

enum class Operation { add, keep, negate };

constexpr auto kryopp_describe(Tag<Operation>) {
  return kryopp::enumeration("kryopp.exchange.Model$Operation",
                             kryopp::with_body(Operation::add, "kryopp.exchange.Model$Operation$1"),
                             Operation::keep,
                             kryopp::with_body(Operation::negate, "kryopp.exchange.Model$Operation$2"));
}

struct Packet {
  bool flag = false;
  std::int8_t tiny = 0;
  std::int16_t small = 0;
  char16_t unit = 0;
  std::int32_t fixed = 0;
  std::int32_t any_sign = 0;
  std::int64_t var_long = 0;
  float single = 0;
  double wide = 0;
  std::optional<std::string> text;
  std::optional<Click> any;
  std::optional<Point> or_null;
  Point sure;
  bool operator==(const Packet&) const = default;
};

constexpr auto kryopp_describe(Tag<Packet>) {
  return kryopp::object(
      "kryopp.exchange.Model$Packet", field<"flag", &Packet::flag>, field<"tiny", &Packet::tiny>,
      field<"small", &Packet::small>, field<"unit", &Packet::unit>, field<"fixed", &Packet::fixed>,
      field<"signed", &Packet::any_sign>, field<"varLong", &Packet::var_long>,
      field<"single", &Packet::single>, field<"wide", &Packet::wide>, field<"text", &Packet::text>,
      field<"any", &Packet::any>, field<"orNull", &Packet::or_null>, field<"sure", &Packet::sure>);
}

}  // namespace exchange
