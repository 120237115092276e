// What a record looks like: Value's accessors and the JSON view.

#include <charconv>
#include <cmath>
#include <random>

#include <filesystem>
#include <kryopp/output.hpp>

#include <kryopp/dynamic.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/jvm_streams.hpp"

namespace kryopp::test {
namespace {

/// The record outlives its reader, its setup and its bytes.
Record jvm_record(const std::string& group, std::size_t index) {
  const JvmStream stream = jvm_streams({group, {index}}).front();
  Record record;
  ValueReader(stream.builder.build(), stream.bytes).read(record);
  return record;
}

std::string json_of_spelling(std::string_view spelling) {
  return json_lines(kryo4_job().add("[B").build(), hex(spelling)).at(0);
}

TEST(ValueAccessors, OfPrimitives) {
  const Record record = jvm_record("scalars", 1);
  const Value value = record.value();
  std::vector<Kind> kinds;
  for (const auto& [name, field] : value.fields()) kinds.push_back(field.kind());
  using enum Kind;
  EXPECT_EQ(kinds, (std::vector{int8, char16, float64, float32, int32, int64, int16, boolean}));
  EXPECT_EQ(value["b"].as_integer(), -128);
  EXPECT_EQ(value["c"].as_integer(), 0xffff);
  EXPECT_EQ(value["l"].as_integer(), INT64_MIN);
  EXPECT_EQ(value["f"].as_double(), -1.5);
  EXPECT_EQ(value["d"].as_double(), 1e300);
  EXPECT_TRUE(value["z"].as_boolean());
  EXPECT_EQ(value["i"].class_name(), "java.lang.Integer");
}

TEST(ValueAccessors, OfContainers) {
  const Record record = jvm_record("user-session", 0);
  const Value session = record.value();
  EXPECT_EQ(session.class_name(), "com.example.events.UserSession");
  EXPECT_EQ(session["events"].class_name(), "scala.collection.immutable.$colon$colon");
  EXPECT_EQ(session["events"].elements().at(2)["name"].as_string(), "event-2");
  EXPECT_EQ(session["metadata"].entries().at(1).second.as_string(), "搜索");
  EXPECT_EQ(session["createdAt"].as_string(), "2024-09-29T22:46:40.124Z");
  EXPECT_EQ(Buffer(session["profile"]["avatar"].as_bytes()), hex("01 02 fd"));
  EXPECT_EQ(session["profile"]["score"].content().as_double(), 0.75);
  EXPECT_TRUE(jvm_record("option-either", 1).value().content().is_null());
}

TEST(ValueAccessors, OfTheWrongKindThrow) {
  const Record record = jvm_record("click", 0);
  const Value click = record.value();
  EXPECT_ERROR(mismatch, "found com.example.events.Click", click.elements());
  EXPECT_ERROR(mismatch, "expected an integer", click["page"].as_integer());
  EXPECT_ERROR(mismatch, "expected a string", click["ts"].as_string());
  EXPECT_ERROR(mismatch, "missing", click["missing"]);
  EXPECT_ERROR(mismatch, "found null", Value().as_boolean());
}

TEST(ValueAccessors, TellIdentityFromEquality) {
  const Record shared = jvm_record("shared", 0);
  const Record other = jvm_record("shared", 1);
  const std::vector<Value> elements = shared.value().elements();
  EXPECT_TRUE(elements.at(0).is_same_object(elements.at(1)));
  EXPECT_EQ(to_json(elements.at(0)), to_json(other.value()));
  EXPECT_FALSE(elements.at(0).is_same_object(other.value()));
}

TEST(ValueAccessors, ACopyOfARecordSurvivesLaterReads) {
  const Buffer bytes = jvm_file("spark41-click.bin");
  ValueReader reader(spark_job().build(), bytes);
  std::vector<Record> kept;
  for (Record record; reader.read(record);) kept.push_back(record);
  EXPECT_EQ(kept.at(0).value()["page"].as_string(), "/p/1");
  EXPECT_EQ(kept.at(3).value()["page"].as_string(), "/p/4");
}

TEST(JsonView, IsWhatTheJvmsObjectsGive) {
  int groups = 0;
  for (const auto& file : std::filesystem::directory_iterator(data_path("json"))) {
    const JvmStream stream = jvm_streams({file.path().stem()}).front();
    EXPECT_EQ(json_lines(stream.builder.build(), stream.bytes), split(read_file(file.path()).text(), '\n'));
    ++groups;
  }
  EXPECT_GT(groups, 0);
}

TEST(JsonView, NumbersAreExactAndShortest) {
  EXPECT_EQ(json_of_spelling("09 ffffffffffffffffff"), "-9223372036854775808");
  EXPECT_EQ(json_of_spelling("04 3dcccccd"), "0.1");
  EXPECT_EQ(json_of_spelling("0a 3fb999999999999a"), "0.1");
  EXPECT_EQ(json_of_spelling("0a 7ff8000000000000"), R"("NaN")");
  EXPECT_EQ(json_of_spelling("04 ff800000"), R"("-Infinity")");
}

TEST(JsonView, IntegersAndShortDecimalsAreWhatTheStandardLibraryWrites) {
  std::mt19937_64 random(1);
  const kryopp::Setup setup = kryo4_job().build();
  Output output(kryo4_safe, {.max = 1 << 30});
  std::vector<std::string> expected;
  for (int count = 0; count < 20'000; ++count) {
    const auto digits = static_cast<double>(random() >> random() % 64 >> 10);
    double value = (count % 2 == 0 ? digits : -digits) / std::pow(10, random() % 10);
    if (count % 7 == 0) value = std::nextafter(value, 1);
    output.write_byte(0x0a);
    output.write_double(value);
    std::array<char, 32> text{};
    expected.emplace_back(text.data(), std::to_chars(text.begin(), text.end(), value).ptr);
    if (expected.back().find_first_of(".e") == std::string::npos) expected.back() += ".0";
    const auto integer = static_cast<std::int64_t>(random()) >> random() % 64;
    output.write_byte(0x09);
    output.write_long(integer, IntegerForm::any_sign);
    expected.push_back(std::to_string(integer));
  }
  const std::vector<std::string> lines = json_lines(setup, output.bytes());
  for (std::size_t i = 0; i < expected.size(); ++i) ASSERT_EQ(lines.at(i), expected[i]);
}

TEST(JsonView, StringsAreEscaped) {
  EXPECT_EQ(json_of_spelling("03 01 84 22 5c 01"), R"("\"\\\u0001")");
  EXPECT_EQ(json_of_spelling("03 01 83 eda080 78"), R"("\ud800x")");
  EXPECT_EQ(json_of_spelling("07 dc00"), R"("\udc00")");
}

TEST(JsonView, BytesAreBase64) {
  EXPECT_EQ(json_of_spelling("0c 01 01"), R"("")");
  EXPECT_EQ(json_of_spelling("0c 01 02 ff"), R"("/w==")");
  EXPECT_EQ(json_of_spelling("0c 01 06 666f6f6261"), R"("Zm9vYmE=")");
}

TEST(JsonView, AHiddenFieldHasItsClassInItsKey) {
  const std::string leaf = to_json(jvm_record("inheritance", 2).value());
  EXPECT_TRUE(contains(leaf, R"("id":"own")"));
  EXPECT_TRUE(contains(leaf, R"("com.example.shop.Base.id":77)"));
}

TEST(JsonView, AWriterGivesWholeLinesOnly) {
  MemorySink sink;
  JsonWriter json(sink, {.record_bytes = 50});
  json.write(jvm_record("enums", 0).value());
  EXPECT_ERROR(limit, "over 50 bytes", json.write(jvm_record("shared", 5).value()));
  json.write(Value());
  json.flush();
  EXPECT_EQ(sink.received.text(), "\"RED\"\nnull\n");
}

}  // namespace
}  // namespace kryopp::test
