// Setup files in the library. What each key does to the bytes is tested against the JVM, in exchange/.

#include <kryopp/setup_file.hpp>

#include <kryopp/classpath.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/jvm_streams.hpp"

namespace kryopp::test {
namespace {

kryopp::Setup setup_with(const std::string& keys) {
  return parse_setup("{\"version\": 1, " + keys + '}').classes(classpath(class_folder())).build();
}

std::string point_under(const std::string& serializer) {
  return R"("kryo": 4, "register": [{"class": "com.example.shop.Point", "serializer": )" + serializer + "}]";
}

TEST(SetupFile, Version1KeepsOpeningWithoutAJar) {
  const kryopp::Setup setup = load_setup(data_path("setup-v1.json")).build();
  const Buffer sessions = jvm_file("spark41-session-registered-safe.bin");
  EXPECT_EQ(json_lines(setup, sessions), split(read_file(data_path("json/session.jsonl")).text(), '\n'));
  EXPECT_EQ(convert(setup, sessions, setup), sessions);
  // The ids from 500 on: given steps, a map with fixed classes, and a serializer that is not known.
  EXPECT_EQ(json_lines(setup, hex("f6 03 01 '1:2'  f7 03 01 01 01 'ab' 01 02 04")),
            (std::vector<std::string>{R"({"@class":"com.example.shop.HandWritten","text":"1:2"})",
                                      R"({"ab":{"@class":"com.example.shop.Point","x":1,"y":2}})"}));
  EXPECT_ERROR(unsupported, "com.example.shop.Circle is written by com.example.CircleSerializer",
               json_lines(setup, hex("f8 03 01 00")));
}

TEST(SetupFile, ASavedSetupReadsWhatItsOriginalDoes) {
  for (const char* group : {"order", "case-objects", "enum-bodies", "generic-classes", "inheritance"}) {
    for (const JvmStream& stream : jvm_streams({group})) {
      const kryopp::Setup original = stream.builder.build();
      const kryopp::Setup loaded = parse_setup(format_setup(original))
                                       .classes(classpath(data_path("app-2.13.jar") + ':' + class_folder()))
                                       .build();
      EXPECT_EQ(convert(loaded, stream.bytes, original), stream.bytes) << stream.file;
    }
  }
}

TEST(SetupFile, MayListEveryIdItself) {
  const kryopp::Setup setup = setup_with(
      R"("spark": "4.1", "baseRegistrations": false, "register": [{"class": "scala.Some", "id": 10,
         "serializer": "com.twitter.chill.SomeSerializer"}])");
  for (const kryopp::Setup& each : {setup, parse_setup(format_setup(setup)).build()}) {
    EXPECT_EQ(json_lines(each, hex("0c 01 03 01 'ab'")), std::vector<std::string>{"\"ab\""});
    EXPECT_ERROR(unknown_class, "id 11", json_lines(each, hex("0d 01")));
  }
}

TEST(SetupFile, IsTheSameWithCommentsLineEndingsAndAMark) {
  EXPECT_EQ(
      format_setup(
          parse_setup("\xef\xbb\xbf// Ours.\r\n{\"version\": 1,\r\n\r\n/* */ \"kryo\": 4}\r\n").build()),
      format_setup(kryo4().build()));
}

TEST(SetupFile, ABadFileNamesTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "not JSON"},
      {R"({"version": 1, "kryo": 4,})", "line 1"},
      {std::string("\xff\xfe{\0}\0", 6), "UTF-16"},
      {repeated("[", 100'000), "nested over"},
      {"[]", "expected an object"},
      {R"({"kryo": 4})", "'version' is missing"},
      {R"({"version": 2, "kryo": 4, "novel": true})", "newer kryopp"},
      {R"({"version": 1})", "exactly one of"},
      {R"({"version": 1, "kryo": 4, "kryo": 5})", "given twice"},
      {R"({"version": 1, "spark": 4.1})", "in quotes"},
  };
  for (const auto& [text, message] : cases) EXPECT_ERROR(bad_setup, message, parse_setup(text));
  EXPECT_ERROR(bad_setup, "missing.json", load_setup("missing.json"));
  EXPECT_ERROR(bad_setup, "cannot read", load_setup(class_folder()));
}

TEST(SetupFile, ABadKeyNamesItsPlace) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("kryo": 4, "referenes": true)", "'referenes' is not known"},
      {R"("kryo": 4, "unsafe": "yes")", "unsafe: expected true or false"},
      {R"("kryo": 4, "register": ["a.A", "a/B"])", "register[1]: "},
      {R"("kryo": 4, "register": [{"class": "a.A", "id": -1}])", "register[0].id: expected a number from 0"},
      {R"("kryo": 4, "register": [{"class": "int", "serializer": "field"}])", "another serializer"},
      {R"("kryo": 4, "serializers": {"a.S": "a.S"})", "another name"},
      {point_under(R"("a.Mine")"), "no serializer 'a.Mine'"},
      {point_under(R"({"type": "compatible", "chunkedEncoding": true})"), "only Kryo 5"},
      {point_under(R"({"type": "field", "elements": "a.A"})"), "'elements' is not known"},
      {point_under(R"({"steps": [{"writeAll": "x"}]})"), "steps[0]: this step names no method"},
      {point_under(R"({"steps": [{"writeVarInt": "x"}]})"), "'optimizePositive' is missing"},
      {point_under(R"({"steps": [{"writeInt": "x"}, {"writeByte": "x"}]})"), "name 'x' too"},
      {point_under(R"({"steps": [{"repeat": "x", "count": "writeInt", "steps": []}]})"), "needs a value"},
  };
  for (const auto& [keys, message] : cases) EXPECT_ERROR(bad_setup, message, setup_with(keys));
  EXPECT_ERROR(
      bad_setup, "the field 'z'",
      json_lines(setup_with(point_under(R"({"type": "field", "removeFields": ["z"]})")), hex("0c 01 02")));
}

TEST(SetupFile, StepsConvertToAndFromFieldsOfTheirNames) {
  const kryopp::Setup by_steps = setup_with(
      point_under(R"({"steps": [{"writeInt": "y"}, {"writeVarInt": "x", "optimizePositive": true}]})"));
  const kryopp::Setup by_fields = setup_with(point_under(R"("field")"));
  EXPECT_EQ(convert(by_steps, hex("0c 01 00 00 00 02 01"), by_fields), hex("0c 01 02 04"));
  EXPECT_EQ(convert(by_fields, hex("0c 01 02 04"), by_steps), hex("0c 01 00 00 00 02 01"));
}

}  // namespace
}  // namespace kryopp::test
