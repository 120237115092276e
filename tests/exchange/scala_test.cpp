// The cases of kryopp.exchange.ScalaCases.

#include <map>
#include <set>
#include <tuple>
#include <variant>

#include "checks.hpp"
#include "model.hpp"

namespace exchange {
namespace {

using std::int32_t;
using std::int64_t;
using std::nullopt;
using std::optional;
using std::pair;
using std::string;
using std::tuple;
using std::vector;

TEST(ScalaExchange, SpecialisedTuples) {
  using Tuples = std::variant<tuple<int64_t>, pair<int32_t, int32_t>, pair<int64_t, double>,
                              pair<char16_t, bool>, pair<bool, int32_t>>;
  expect_same_bytes(
      "specialised-tuples",
      vector<Tuples>{Tuples(std::in_place_index<0>, -1), Tuples(std::in_place_index<1>, 1, -2),
                     Tuples(std::in_place_index<2>, 1LL << 40, 0.5),
                     Tuples(std::in_place_index<3>, u'x', true), Tuples(std::in_place_index<4>, false, -3)});
}

TEST(ScalaExchange, GenericTuples) {
  using Triple = tuple<int32_t, optional<string>, pair<string, double>>;
  using Tuples = std::variant<tuple<string>, pair<int32_t, int64_t>, Triple>;
  expect_same_bytes<jvm::OneOf<Auto, scala::BoxedTuple<>, Auto>>(
      "generic-tuples",
      vector<Tuples>{tuple<string>{"one"}, pair<int32_t, int64_t>{1, 2}, Triple{1, nullopt, {"key", 2.5}}});
}

struct ScalaFields {
  optional<string> some;
  optional<optional<int32_t>> nested;
  vector<optional<int32_t>> options;
  vector<vector<string>> lists;
  pair<string, Point> two;
  optional<tuple<int32_t, string, double>> three;
  bool operator==(const ScalaFields&) const = default;
};

constexpr auto kryopp_describe(Tag<ScalaFields>) {
  using T = ScalaFields;
  return kryopp::object("kryopp.exchange.Model$ScalaFields", field<"some", &T::some, scala::Option<>>,
                        field<"nested", &T::nested, scala::Option<scala::Option<>>>,
                        field<"options", &T::options, scala::List<scala::Option<>>>,
                        field<"lists", &T::lists, scala::List<scala::List<>>>, field<"pair", &T::two>,
                        field<"triple", &T::three>);
}

TEST(ScalaExchange, FieldsWithRepeatedNoneAndNil) {
  const ScalaFields filled{"text",
                           std::make_optional(optional<int32_t>{}),
                           {1, nullopt, nullopt, 2},
                           {{}, {"a", "bc"}, {}},
                           {"key", {1, 2}},
                           tuple{1, "two", 3.5}};
  const ScalaFields empty{nullopt, 7, {}, {}, {"", {3, 4}}, nullopt};
  expect_same_bytes("scala-fields", vector{filled, empty});
}

struct Unit {
  bool operator==(const Unit&) const = default;
};

constexpr auto kryopp_describe(Tag<Unit>) { return kryopp::scala_object("scala.runtime.BoxedUnit"); }

TEST(ScalaExchange, Singletons) { expect_same_bytes("scala-object", vector<Unit>(2)); }

int32_t number(int32_t i) { return i * 7; }
pair<int32_t, string> entry(int32_t i) { return {i * 7, "v" + std::to_string(i)}; }

template <class Container>
vector<Container> of_every_size(const auto& element) {
  vector<Container> records;
  for (const int32_t size : {0, 1, 2, 3, 4, 5, 40, 0}) {
    Container& record = records.emplace_back();
    for (int32_t i = 0; i != size; ++i) record.insert(record.end(), element(i));
  }
  return records;
}

TEST(ScalaExchange, SequencesOfEverySize) {
  expect_same_bytes<scala::List<>>("scala-lists", of_every_size<vector<int32_t>>(number));
  expect_same_bytes<scala::ArrayBuffer<>>("scala-buffers", of_every_size<vector<int32_t>>(number));
}

TEST(ScalaExchange, SetsOfEverySize) {
  expect_same_values<scala::Set<>>("scala-sets", of_every_size<std::set<int32_t>>(number));
  expect_faithful_copy<vector<int32_t>, scala::Set<>>("scala-sets");
}

TEST(ScalaExchange, MapsOfEverySize) {
  const auto records = of_every_size<std::map<int32_t, string>>(entry);
  expect_same_values<scala::Map<>>("scala-maps", records);
  expect_faithful_copy<vector<pair<int32_t, string>>, scala::Map<>>("scala-maps");
  expect_same_values<scala::MutableMap<>>("scala-mutable-maps", records);
}

}  // namespace
}  // namespace exchange
