// The cases of kryopp.exchange.ScalarCases.

#include <array>
#include <bit>
#include <chrono>
#include <limits>
#include <tuple>
#include <variant>

#include <kryopp/instant.hpp>

#include "checks.hpp"
#include "model.hpp"

namespace exchange {
namespace {

using kryopp::Instant;
using std::nullopt;
using std::optional;

struct Primitives {
  bool flag = false;
  std::int8_t tiny = 0;
  std::int16_t small = 0;
  char16_t unit = 0;
  std::int32_t medium = 0;
  std::int64_t large = 0;
  float single = 0;
  double wide = 0;

  // By bits, so that NaN equals itself and the two zeros differ.
  auto bits() const {
    return std::tuple(flag, tiny, small, unit, medium, large, std::bit_cast<std::uint32_t>(single),
                      std::bit_cast<std::uint64_t>(wide));
  }
  bool operator==(const Primitives& other) const { return bits() == other.bits(); }
};

constexpr auto kryopp_describe(Tag<Primitives>) {
  using T = Primitives;
  return kryopp::object("kryopp.exchange.Model$Primitives", field<"flag", &T::flag>, field<"tiny", &T::tiny>,
                        field<"small", &T::small>, field<"unit", &T::unit>, field<"medium", &T::medium>,
                        field<"large", &T::large>, field<"single", &T::single>, field<"wide", &T::wide>);
}

template <class T>
T edge_value(std::size_t index) {
  using Limits = std::numeric_limits<T>;
  const std::array edges{T{0},
                         -T{0},
                         Limits::denorm_min(),
                         Limits::max(),
                         -Limits::infinity(),
                         Limits::quiet_NaN(),
                         static_cast<T>(0.1)};
  return edges[index % edges.size()];
}

TEST(ScalarExchange, PrimitivesAroundEveryPowerOfTwo) {
  std::vector<Primitives> records;
  for (std::uint64_t power = 1; power != 0; power <<= 1) {
    for (const std::uint64_t n : {power, power - 1, -power, ~power}) {
      records.push_back({(n & 1) != 0, static_cast<std::int8_t>(n), static_cast<std::int16_t>(n),
                         static_cast<char16_t>(n), static_cast<std::int32_t>(n), static_cast<std::int64_t>(n),
                         edge_value<float>(records.size()), edge_value<double>(records.size())});
    }
  }
  expect_same_bytes("primitives", records);
}

struct Boxes {
  optional<bool> flag;
  optional<std::int8_t> tiny;
  optional<std::int16_t> small;
  optional<char16_t> unit;
  optional<std::int32_t> medium;
  optional<std::int64_t> large;
  optional<float> single;
  optional<double> wide;
  std::int32_t never_null = 0;
  optional<std::int64_t> open;
  bool operator==(const Boxes&) const = default;
};

constexpr auto kryopp_describe(Tag<Boxes>) {
  using T = Boxes;
  return kryopp::object("kryopp.exchange.Model$Boxes", field<"flag", &T::flag>, field<"tiny", &T::tiny>,
                        field<"small", &T::small>, field<"unit", &T::unit>, field<"medium", &T::medium>,
                        field<"large", &T::large>, field<"single", &T::single>, field<"wide", &T::wide>,
                        field<"neverNull", &T::never_null, jvm::Boxed>, field<"open", &T::open, jvm::Any<>>);
}

TEST(ScalarExchange, BoxesAsFields) {
  expect_same_bytes("boxes",
                    std::vector<Boxes>{{true, -1, -300, u'中', -70000, 1LL << 40, 1.5F, -2.25, 7, 8}, {}});
}

TEST(ScalarExchange, BoxesAsRecords) {
  using Bare = std::variant<std::monostate, bool, std::int8_t, std::int16_t, char16_t, std::int32_t,
                            std::int64_t, float, double, std::string>;
  expect_same_bytes("bare-values",
                    std::vector<Bare>{std::monostate{}, true, std::int8_t{-1}, std::int16_t{-300}, u'x',
                                      -70000, std::int64_t{1} << 40, 1.5F, -2.25, "text"});
}

using Strings = std::vector<optional<std::string>>;

std::string repeat(std::string_view text, int times) {
  std::string repeated;
  for (int i = 0; i != times; ++i) repeated += text;
  return repeated;
}

TEST(ScalarExchange, StringsAroundEveryLengthForm) {
  using namespace std::string_literals;
  const std::string high_surrogate = "\xed\xa0\x80";
  const std::string low_surrogate = "\xed\xb0\x80";
  Strings records{nullopt,
                  "",
                  "\0"s,
                  "a\0b"s,
                  "\177\177",
                  "naïve",
                  "a" + high_surrogate,
                  low_surrogate + "b",
                  low_surrogate + high_surrogate,
                  "\u07ff\u0800\uffff"};
  for (const int length : {1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 62, 63, 64, 65, 8190, 8191}) {
    records.insert(records.end(), {repeat("a", length), repeat("a", length - 1) + "é", repeat("中", length),
                                   repeat("😀", length)});
  }
  expect_same_bytes("strings", records);
  expect_same_bytes("long-strings",
                    Strings{repeat("a", (1 << 20) - 2), repeat("a", (1 << 20) - 1), repeat("中", 70000)});
}

struct Signals {
  Color color{};
  optional<Color> color_or_null;
  Operation operation{};
  optional<Operation> operation_or_null;
  std::vector<Color> colors;
  std::vector<Operation> operations;
  Color open{};
  bool operator==(const Signals&) const = default;
};

constexpr auto kryopp_describe(Tag<Signals>) {
  using T = Signals;
  return kryopp::object(
      "kryopp.exchange.Model$Signals", field<"color", &T::color>, field<"colorOrNull", &T::color_or_null>,
      field<"operation", &T::operation>, field<"operationOrNull", &T::operation_or_null>,
      field<"colors", &T::colors, jvm::Array<>>, field<"operations", &T::operations, jvm::Array<>>,
      field<"open", &T::open, jvm::Any<>>);
}

TEST(ScalarExchange, EnumsWithBodiesAndRepeats) {
  using enum Color;
  using enum Operation;
  expect_same_bytes(
      "enums", std::vector<Signals>{{red, red, add, add, {blue, red, blue}, {negate, keep, add, keep}, blue},
                                    {green, nullopt, keep, nullopt, {}, {}, red}});
  expect_same_bytes("bare-enums", std::vector{add, keep, negate, add});
}

struct Moments {
  Instant exact;
  optional<Instant> or_null;
  std::chrono::sys_time<std::chrono::milliseconds> millis;
  std::chrono::sys_time<std::chrono::nanoseconds> open;
  bool operator==(const Moments&) const = default;
};

constexpr auto kryopp_describe(Tag<Moments>) {
  using T = Moments;
  return kryopp::object("kryopp.exchange.Model$Moments", field<"exact", &T::exact>,
                        field<"orNull", &T::or_null>, field<"millis", &T::millis>,
                        field<"open", &T::open, jvm::Any<>>);
}

TEST(ScalarExchange, InstantsAndSysTimes) {
  using namespace std::chrono_literals;
  constexpr std::chrono::sys_seconds epoch;
  expect_same_bytes(
      "instants",
      std::vector<Moments>{{{1727650000, 123'000'000}, Instant{0, 1'000'000}, epoch - 1ms, epoch - 1001ms},
                           {{}, nullopt, epoch + 1727650000999ms, epoch + 1s}});
  expect_same_bytes("extreme-instants",
                    std::vector<Instant>{{-31557014167219200, 0}, {31556889864403199, 999'999'999}, {-1, 1}});
}

}  // namespace
}  // namespace exchange
