#include <gtest/gtest.h>

#include <kryopp/kryopp.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace kryopp::test {
namespace {

constexpr const char* tree_set = "java.util.TreeSet";

Setup spark_with(const char* serializer) {
  const auto settings =
      SparkSettings().set("spark.serializer", std::string("org.apache.spark.serializer.") + serializer);
  return spark("4.1", settings).classes(classpath(data_path("app-2.13.jar"))).build();
}

std::string stored(const Setup& setup, const Record& record) {
  return StoredValueWriter().write({.record = record, .setup = setup, .is_java = setup.prefers_java()});
}

Record read_back(const Setup& setup, const Record& record) {
  const std::string bytes = stored(setup, record);
  Record copy;
  ValueReader(setup, bytes_of(bytes)).read(copy);
  return copy;
}

class Editing : public testing::TestWithParam<const char*> {
 protected:
  kryopp::Setup setup = spark_with(GetParam());
  RecordBuilder make{setup};
};

TEST_P(Editing, GivesACollectionOtherElementsInEveryPlaceThatSharesIt) {
  const Value tags = make.sequence("java.util.ArrayList", {make.string("a")});
  const Value by_name = make.map("java.util.HashMap", {{make.string("first"), tags}});
  const Record original = read_back(setup, make.build(make.sequence("scala.Tuple2", {tags, by_name})));

  const Value copy = make.edit(original);
  make.assign(copy[0], std::vector{copy[0][0], make.string("b")});
  std::vector<RecordBuilder::Entry> entries = copy[1].entries();
  entries.emplace_back(make.string("foreign"), original.value()[0]);
  make.assign(copy[1], entries);
  const Record changed = read_back(setup, make.build(copy));

  EXPECT_EQ(to_json(changed.value()[0]), R"(["a","b"])");
  EXPECT_TRUE(changed.value()[1].entries().at(0).second.is_same_object(changed.value()[0]));
  EXPECT_EQ(to_json(changed.value()[1].entries().at(1).second), R"(["a"])");
  EXPECT_ERROR(mismatch, "not an object of this builder",
               make.assign(original.value()[0], std::vector<Value>()));
  EXPECT_ERROR(mismatch, "is not a map",
               make.assign(make.edit(original)[0], std::vector<RecordBuilder::Entry>()));
}

TEST_P(Editing, CopiesAValueOfARecordOnce) {
  const Record original = make.build(make.sequence("java.util.LinkedList", {make.string("a")}));
  const Value list = make.copy_of(original, original.value());
  EXPECT_TRUE(make.copy_of(original, original.value()[0]).is_identical(list[0]));
  EXPECT_FALSE(list.is_identical(original.value()));
  const Value other = make.another_like(original, original.value());
  EXPECT_EQ(other.class_name(), "java.util.LinkedList");
  EXPECT_EQ(other.size(), 0U);
  EXPECT_ERROR(mismatch, "neither", make.another_like(original, Value()));
}

TEST_P(Editing, MakesEmptyOptionalsAndTellsTuples) {
  const Value pair = make.sequence("scala.Tuple2", {make.sequence("scala.Some", {RecordBuilder::integer(7)}),
                                                    make.sequence("scala.None$")});
  const Record record = read_back(setup, make.build(pair));
  EXPECT_TRUE(record.value().is_tuple());
  EXPECT_EQ(record.value()[0].without_optionals().as_integer(), 7);
  EXPECT_TRUE(record.value()[1].without_optionals().is_null());
}

INSTANTIATE_TEST_SUITE_P(Serializers, Editing, testing::Values("KryoSerializer", "JavaSerializer"));

TEST(EditingOfKryo5, MakesEnumSetsAndTheJdksEmptyOptionals) {
  const auto setup = kryo5().registration_required(false).classes(classpath("")).build();
  RecordBuilder make(setup);
  const Value friday = make.constant("java.time.DayOfWeek", "FRIDAY");
  const Record days = read_back(setup, make.build(make.enum_set("java.time.DayOfWeek", std::vector{friday})));
  EXPECT_EQ(to_json(days.value()), R"(["FRIDAY"])");
  EXPECT_EQ(days.value().enum_class(), "java.time.DayOfWeek");
  const Record none = read_back(setup, make.build(make.sequence("java.util.OptionalInt")));
  EXPECT_EQ(none.value().class_name(), "java.util.OptionalInt");
  EXPECT_TRUE(none.value().content().is_null());
}

// Each pair is in Java's order, which for most of them is not that of their texts.
TEST(NaturalOrder, DecidesWhatATreeTakesUnderJavaSerialization) {
  const auto setup = spark_with("JavaSerializer");
  const std::vector<std::array<const char*, 3>> pairs{
      {"java.lang.String", "\U0001F600", "\uFF21"},
      {"java.time.DayOfWeek", "MONDAY", "FRIDAY"},
      {"java.math.BigDecimal", "9.5", "1E+1"},
      {"java.math.BigInteger", "-10", "-9"},
      {"java.time.Instant", "2024-09-30T07:08:00Z", "2024-09-30T07:08:00.500Z"},
      {"java.util.Date", "1969-12-31T23:59:59Z", "1970-01-01T00:00:00Z"},
      {"java.time.LocalTime", "07:08", "07:08:01"},
      {"java.util.UUID", "f0000000-0000-0000-0000-000000000000", "10000000-0000-0000-0000-000000000000"},
      {"java.util.UUID", "00000000-0000-0000-8000-000000000000", "00000000-0000-0000-7000-000000000000"},
  };
  for (const auto& [class_name, first, second] : pairs) {
    SCOPED_TRACE(first);
    RecordBuilder make(setup);
    const std::vector keys{make.text(class_name, first), make.text(class_name, second)};
    const std::vector reversed(keys.rbegin(), keys.rend());
    const Value tree = make.sequence(tree_set);
    EXPECT_ERROR(mismatch, "out of order", make.assign(tree, reversed));
    make.assign(tree, keys);
    EXPECT_ERROR(mismatch, "out of order", make.set(tree, 0, keys[1]));
    const Value unsorted = make.sequence(tree_set, reversed);
    const Record both = make.build(make.sequence("scala.Tuple2", {tree, unsorted}));
    EXPECT_EQ(read_back(setup, make.build(both.value()[0])).value().size(), 2U);
    EXPECT_ERROR(mismatch, "out of order", stored(setup, make.build(both.value()[1])));
  }
}

TEST(NaturalOrder, OfEnumsThatJavaSerializationHasNamedIsThatOfTheirClass) {
  const auto setup = spark_with("JavaSerializer");
  RecordBuilder make(setup);
  const auto day = [&make](const char* name) { return make.constant("java.time.DayOfWeek", name); };
  const Record original =
      read_back(setup, make.build(make.sequence(tree_set, {day("TUESDAY"), day("FRIDAY")})));
  const Value tree = make.edit(original);
  EXPECT_ERROR(mismatch, "out of order", make.assign(tree, std::vector{tree[0], tree[1], day("THURSDAY")}));
  make.assign(tree, std::vector{tree[0], day("THURSDAY"), tree[1]});
  EXPECT_EQ(to_json(read_back(setup, make.build(tree)).value()), R"(["TUESDAY","THURSDAY","FRIDAY"])");
}

TEST(NaturalOrder, TakesNoKeysThatCannotBeCompared) {
  for (const char* name : {tree_set, "java.util.PriorityQueue"}) {
    RecordBuilder make(spark_with("KryoSerializer"));
    EXPECT_ERROR(mismatch, "both a java.lang.Integer and a java.lang.String",
                 make.build(make.sequence(name, {RecordBuilder::integer(1), make.string("a")})));
  }
}

TEST(NaturalOrder, LetsATreeOfOtherClassesOnlyLoseKeys) {
  RecordBuilder make(spark_with("JavaSerializer"));
  const auto span = [&make](const char* text) { return make.text("java.time.Duration", text); };
  const Value tree = make.sequence(tree_set, {span("PT1S"), span("PT2S"), span("PT3S")});
  EXPECT_ERROR(mismatch, "may be out of order", make.assign(tree, std::vector{tree[0], span("PT9S")}));
  make.assign(tree, std::vector{tree[0], tree[2]});
  EXPECT_EQ(to_json(tree), R"(["PT1S","PT3S"])");
}

}  // namespace
}  // namespace kryopp::test
