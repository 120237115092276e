// The exact view, and JSON back to bytes.

#include <gtest/gtest.h>

#include <kryopp/kryopp.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/jvm_streams.hpp"

namespace kryopp::test {
namespace {

const Setup& shop_setup() {
  static const Setup setup = spark_job().build();
  return setup;
}

std::string shown_again(std::string_view json) {
  return json_lines(shop_setup(), bytes_of_json(shop_setup(), json)).at(0);
}

std::string with_change(std::string text, std::string_view before, std::string_view after) {
  return text.replace(text.find(before), before.size(), after);
}

const std::string primitives_json =
    R"({"@class":"com.example.shop.Primitives","b":1,"c":"c","d":0.5,"f":1.5,"i":2,"l":3,"s":4,"z":true})";

TEST(ExactView, GivesTheBytesOfEveryStreamOfTheJvm) {
  for (const std::string& group : jvm_groups()) {
    for (const JvmStream& stream : jvm_streams({group})) {
      const auto setup = stream.builder.build();
      EXPECT_EQ(bytes_of_json(setup, exact_view(setup, stream.bytes)), convert(setup, stream.bytes, setup))
          << stream.file;
    }
  }
}

TEST(ExactView, GivesJavaSerializationAgainWithOrWithoutItsClasses) {
  for (const auto& setup : {kryo4_job().build(), kryo4().build()}) {
    for (const char* name :
         {"streams/javaser-own-write-object.bin", "streams/javaser-records.bin", "streams/javaser-shared.bin",
          "streams/spark41-enum-bodies.to-java.bin", "streams/spark41-inheritance.to-java.bin",
          "hazards/LinkedHashMap.ser", "loss/bag.ser"}) {
      const Buffer bytes = read_file(data_path(name));
      EXPECT_EQ(bytes_of_json<JavaWriter>(setup, exact_view(setup, bytes)), bytes) << name;
    }
  }
}

Setup hand_written_setup() {
  SetupBuilder builder = kryo4().classes(classpath(data_path("serializers/java.jar")));
  run_configuration(builder, "ser.Cases.newKryo");
  return builder.build();
}

TEST(ExactView, AndAnEditedCopyGiveWhatHandWrittenSerializersHaveRead) {
  const auto setup = hand_written_setup();
  for (const std::string& row : split(read_file(data_path("serializers/expected.tsv")).text(), '\n')) {
    if (row.empty() || row.starts_with("route") || row.starts_with("stub")) continue;
    const Buffer bytes = hex(split(row, '\t').at(1));
    EXPECT_EQ(bytes_of_json(setup, exact_view(setup, bytes)), bytes) << row;
    ValueReader reader(setup, bytes);
    RecordBuilder builder(setup);
    ValueWriter writer(setup);
    for (Record record; reader.read(record);) writer.write(builder.build(builder.edit(record)));
    EXPECT_EQ(Buffer(writer.bytes()), bytes) << row;
  }
}

TEST(RecordBuilder, RefusesToWriteWhatASerializerMadeOnceThatHasChanged) {
  const auto setup = hand_written_setup();
  const Buffer bytes = hex("1f0100026e6f7274e88473c3bc64");
  Record record;
  ValueReader(setup, bytes).read(record);
  RecordBuilder builder(setup);
  const Value pass = builder.edit(record);
  for (const auto& [name, field] : pass.fields()) {
    if (field.kind() == Kind::sequence) builder.set(field, 0, builder.string("west"));
  }
  EXPECT_ERROR(unsupported, "only as that serializer has read it",
               ValueWriter(setup).write(builder.build(pass)));
}

TEST(RecordBuilder, KeepsWhatAWriteObjectAddedToAChangedObject) {
  const Buffer bytes = jvm_file("javaser-own-write-object.bin");
  Record record;
  ValueReader(shop_setup(), bytes).read(record);
  RecordBuilder builder(shop_setup());
  const Value thing = builder.edit(record);
  builder.set(thing, "label", builder.string("other"));
  JavaWriter writer(shop_setup());
  writer.write(builder.build(thing));
  EXPECT_EQ(json_lines(shop_setup(), writer.bytes()).at(0),
            with_change(to_json(record.value()), "first", "other"));
}

TEST(ExactView, OfAHandWrittenSerializerMustBeWhatItsCodeReads) {
  const auto setup = hand_written_setup();
  const std::string json = exact_view(setup, hex("1f0100026e6f7274e88473c3bc64"));
  EXPECT_TRUE(
      contains(json_lines(setup, bytes_of_json(setup, with_change(json, "north", "west"))).at(0), "west"));
  EXPECT_ERROR(mismatch, "does not read this value",
               bytes_of_json(setup, with_change(json, "]", ",\"east\"]")));
  EXPECT_ERROR(mismatch, "reads more values", bytes_of_json(setup, with_change(json, "\"north\",", "")));
}

TEST(ExactView, HasNothingThatDoublesOrUnicodeWouldChange) {
  const std::string json =
      R"({"@version":1,"@class":"com.example.shop.Primitives","b":1,"c":55357,"d":"-0.0","f":"NaN:7f800001",)"
      R"("i":2,"l":"9007199254740993","s":4,"z":true})"
      "\n"
      R"({"@version":1,"@class":"java.lang.String","@value":{"@text":["a",56320,"b"]}})"
      "\n";
  EXPECT_EQ(exact_view(shop_setup(), bytes_of_json(shop_setup(), json)), json);
  EXPECT_ERROR(mismatch, "rounded",
               bytes_of_json(shop_setup(), with_change(json, "\"9007199254740993\"", "9007199254740992")));
  EXPECT_ERROR(unsupported, "version 2", bytes_of_json(shop_setup(), with_change(json, "1", "2")));
}

TEST(ExactView, KeepsOrderAndSharingWhenKeysAreSorted) {
  const Buffer bytes =
      bytes_of_json(shop_setup(), R"({"@version":1,"@class":"java.util.LinkedHashMap","@value":
    {"b":{"@class":"[I","@id":1,"@value":[1]},"a":{"@ref":1}}})");
  EXPECT_TRUE(contains(exact_view(shop_setup(), bytes), R"("@orders":[["b","a"]])"));
  EXPECT_EQ(bytes_of_json(shop_setup(), R"({"@class":"java.util.LinkedHashMap","@orders":[["b","a"]],"@value":
    {"a":{"@class":"[I","@id":1,"@value":[1]},"b":{"@ref":1}},"@version":1})"),
            bytes);
}

TEST(ExactView, LetsOneOfTwoSharedStringsChange) {
  const std::string json =
      R"({"@version":1,"@class":"[Ljava.lang.String;","@value":["ab","ab"],"@strings":[["ab",1]]})";
  EXPECT_EQ(exact_view(shop_setup(), bytes_of_json(shop_setup(), json)), json + '\n');
  EXPECT_EQ(shown_again(with_change(json, "ab", "cd")), R"(["cd","ab"])");
}

TEST(ExactView, TellsNullFromNoneAndFromSomeNull) {
  const std::string json =
      R"({"@version":1,"@class":"com.example.lang.Maybe","count":{"@value":null},)"
      R"("name":{"@class":"scala.Some","@value":null},"nested":{"@class":"scala.Some","@value":null},)"
      R"("result":{"@class":"scala.util.Right","value":5}})";
  EXPECT_EQ(exact_view(shop_setup(), bytes_of_json(shop_setup(), json)), json + '\n');
}

TEST(ExactView, RefusesJavaSerializationWhoseCountsAreWrong) {
  const std::string json =
      R"({"@version":1,"@format":"java","@class":"java.util.ArrayList","@java":"java.util.ArrayList",)"
      R"("size":1,"@data":[{"@block":"AAAAAQ=="},"a","b"]})";
  EXPECT_ERROR(mismatch, "would not read back", bytes_of_json(shop_setup(), json));
  EXPECT_EQ(shown_again(with_change(json, ",\"b\"", "")), R"(["a"])");
}

TEST(ExactView, OfALongChainNeedsNoStack) {
  const std::string json =
      repeated(R"({"@class":"com.example.shop.Node","back":null,"children":null,"name":null,"next":)",
               20'000) +
      "null" + repeated("}", 20'000);
  const Buffer bytes = bytes_of_json(shop_setup(), json);
  EXPECT_EQ(bytes_of_json(shop_setup(), exact_view(shop_setup(), bytes)), bytes);
}

TEST(PlainView, GivesTheBytesOfTheJvmWhereTheTypesSettleTheClasses) {
  for (const char* group :
       {"click", "order", "user-session", "primitive-fields", "cycles-scala", "enumeration"}) {
    const Buffer bytes = jvm_file("spark41-" + std::string(group) + ".bin");
    std::string json;
    for (const std::string& line : json_lines(shop_setup(), bytes)) json += line + '\n';
    const Buffer again = bytes_of_json(shop_setup(), json);
    EXPECT_EQ(json_lines(shop_setup(), again), json_lines(shop_setup(), bytes));
    EXPECT_TRUE(group != std::string("click") || again == bytes);
  }
}

TEST(PlainView, WarnsOnceOfAClassThatIsOnlyTheUsualOne) {
  std::vector<std::string> warnings;
  const std::string json = R"({"name":"a","next":null,"back":null,"children":[]})";
  bytes_of_json(shop_setup(), json + json,
                {.root_class = "com.example.shop.Node",
                 .warn = [&](const std::string& text) { warnings.push_back(text); }});
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(
      contains(warnings[0], "line 1: field .children: the class of this java.util.List is not given"));
}

TEST(PlainView, TakesNumbersAsJqPrintsThem) {
  EXPECT_TRUE(contains(shown_again(with_change(primitives_json, "3", "1e+17")), "100000000000000000"));
  EXPECT_TRUE(contains(shown_again(with_change(primitives_json, "0.5", "-0")), "-0.0"));
}

TEST(PlainView, NamesTheLineAndThePathOfAMistake) {
  const auto check = [](std::string_view before, std::string_view after, std::string_view message) {
    const std::string json = primitives_json + "\r\n\r\n" + with_change(primitives_json, before, after);
    EXPECT_ERROR(mismatch, message, bytes_of_json(shop_setup(), json));
  };
  check("\"i\"", "\"j\"", "line 3: field .j: com.example.shop.Primitives has no field 'j'");
  check("\"i\":2,", "", "line 3: the field 'i' of com.example.shop.Primitives is missing");
  check("\"i\":2,", R"("i":2,"i":2,)", "given twice");
  check("\"b\":1", "\"b\":128", "field .b: 128 is out of range for the type byte");
  check("3", "9223372036854775808", "out of range for the type long");
  check("1.5", "1e39", "out of range for the type float");
  check("2", "2.5", "not a whole number");
  check("2", "null", "cannot be null");
  check("true", "1", "expected a boolean, found 1");
  check(":\"c\"", ":\"😀\"", "not one char");
}

TEST(PlainView, RefusesAClassThatIsAmbiguousOrDoesNotFit) {
  const std::string json =
      R"({"@class":"com.example.shop.Drawing","origin":null,"shape":null,"circle":null,"frame":null,"any":null})";
  const auto with = [&](const std::string& field, const std::string& value) {
    return bytes_of_json(shop_setup(), with_change(json, field + "\":null", field + "\":" + value));
  };
  EXPECT_ERROR(mismatch, "field .any: the class of 5 is ambiguous", with("any", "5"));
  EXPECT_ERROR(mismatch, "field .shape: the class of an object is ambiguous",
               with("shape", R"({"name":"a"})"));
  EXPECT_ERROR(mismatch, "abstract", with("shape", R"({"@class":"com.example.shop.Shape","name":"a"})"));
  EXPECT_ERROR(mismatch, "cannot stand where",
               with("shape", R"({"@class":"com.example.shop.Point","x":1,"y":1})"));
  EXPECT_ERROR(mismatch, "is to no object", with("any", R"({"@ref":"/nothing"})"));
  EXPECT_ERROR(mismatch, "nothing but null", bytes_of_json(shop_setup(), "null\n"));
}

std::string exact_line(std::string_view class_name, std::string_view content, bool is_java = false) {
  return std::string(R"({"@version":1,)") + (is_java ? R"("@format":"java",)" : "") + R"("@class":")" +
         std::string(class_name) + R"(","@value":)" + std::string(content) + "}";
}

TEST(JsonReader, RefusesABigNumberThatJqMayHaveRounded) {
  EXPECT_EQ(shown_again(exact_line("java.math.BigDecimal", "0.00123456789012345")),
            R"("0.00123456789012345")");
  for (const char* number : {"1234567890123456.8", "1e+20"})
    EXPECT_ERROR(mismatch, "rounded", shown_again(exact_line("java.math.BigDecimal", number)));
}

TEST(JsonReader, RefusesWhatJavaSerializationWouldNotMend) {
  const auto in_java = [](std::string_view class_name, std::string_view content) {
    return bytes_of_json<JavaWriter>(shop_setup(), exact_line(class_name, content, true));
  };
  EXPECT_ERROR(mismatch, "equal elements", in_java("scala.collection.immutable.Set$Set2", R"(["a","a"])"));
  EXPECT_ERROR(mismatch, "equal keys", in_java("java.util.TreeMap", R"([["a","x"],["a","y"]])"));
  EXPECT_ERROR(mismatch, "out of order", in_java("java.util.TreeSet", R"(["b","a"])"));
}

TEST(JsonReader, RefusesNullInATreeUnlessItWasReadSo) {
  const std::string line = exact_line("java.util.TreeSet", "[null]");
  EXPECT_ERROR(mismatch, "cannot hold null", bytes_of_json(shop_setup(), line));
  const Buffer bytes = bytes_of_json(shop_setup(), with_change(line, "{", R"({"@flawed":true,)"));
  EXPECT_EQ(bytes_of_json(shop_setup(), exact_view(shop_setup(), bytes)), bytes);

  Record record;
  ValueReader(shop_setup(), bytes).read(record);
  RecordBuilder builder(shop_setup());
  EXPECT_EQ(to_json(builder.build(builder.edit(record)).value()), "[null]");
  EXPECT_ERROR(mismatch, "cannot hold null", builder.build(builder.sequence("java.util.TreeSet", {Value()})));
}

TEST(JsonReader, KnowsATypeVariableFromTheFieldOfItsHolderUnderKryo5) {
  const auto setup =
      kryo5().registration_required(false).classes(classpath(data_path("app-java.jar"))).build();
  const Buffer bytes = bytes_of_json(setup, R"({"@class":"com.example.shop.Boxed","text":null,"point":null,
    "shape":null,"unknown":null,"fixed":null,"couple":{"first":3,"second":"a","boxed":null}})");
  Record record;
  ValueReader(setup, bytes).read(record);
  EXPECT_EQ(record.value()["couple"]["first"].class_name(), "java.lang.Long");
}

TEST(JsonReader, RefusesWhatIsNotJson) {
  for (const char* text : {"{]", "[1,]", "{\"a\" 1}", "{\"a\":1,}", "01", "nan", R"("\x")", R"("\u12g4")",
                           "\"a\nb\"", "\"\xff\"", "[1 2]"})
    EXPECT_ERROR(damaged, "line 1", bytes_of_json(shop_setup(), text)) << text;
  for (std::size_t size = 1; size < primitives_json.size() - std::string("true}").size(); size += 20)
    EXPECT_TRUE(error_from([&] { bytes_of_json(shop_setup(), primitives_json.substr(0, size)); }));
  EXPECT_ERROR(truncated, "begins in line 2", bytes_of_json(shop_setup(), "\n{\n\"a\":["));
  EXPECT_ERROR(limit, "--max-record-size",
               bytes_of_json(kryo4().limits({.record_bytes = 1000}).build(), repeated("[", 100)));
}

}  // namespace
}  // namespace kryopp::test
