// tests/data/serializers has the code, and in expected.tsv the bytes that the JVM writes with it.

#include <kryopp/kryopp.hpp>

#include "plan/plan.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace kryopp::test {
namespace {

enum class Written : std::uint8_t { by_default = 1, unsafe, without_references };

const std::string serializers_jar = data_path("serializers/java.jar");

Buffer bytes_of_case(const std::string& name, Written how = Written::by_default) {
  for (const std::string& row : split(read_file(data_path("serializers/expected.tsv")).text(), '\n')) {
    if (const std::vector<std::string> cells = split(row, '\t'); cells.at(0) == name)
      return hex(cells.at(static_cast<std::size_t>(how)));
  }
  throw std::out_of_range(name);
}

Outcome with_serializers(Arguments arguments, const Buffer& input, const std::string& scala = "") {
  arguments.insert(
      arguments.end(),
      {"-", "--kryo", "4", "--configured-by", scala.empty() ? "ser.Cases.newKryo" : "ser.Routes.newKryo",
       "--classpath",
       serializers_jar + (scala.empty() ? "" : ':' + data_path("serializers/scala-" + scala + ".jar"))});
  return run_kryopp(arguments, input);
}

Setup serializers_setup() {
  SetupBuilder builder = kryo4().classes(classpath(serializers_jar));
  run_configuration(builder, "ser.Cases.newKryo");
  return builder.build();
}

const std::string crate_json =
    R"({"@class":"ser.Cases$Crate","size":"LARGE","isOpen":true,"slots":[5,3,900],"labels":{")" +
    std::string(70, 'k') + R"(":{"@class":"ser.Cases$Tag","text":"both"}}})";

const std::map<std::string, std::string> shown_cases{
    {"flat",
     R"({"@class":"ser.Cases$Flat","name":"flat","id":300,"count":-2,"tag":{"@class":"ser.Cases$Tag","text":"both"},"extra":{"@ref":"/tag"}})"},
    {"stamp",
     R"({"@class":"ser.Cases$Stamp","id":"00000000-0000-0001-0000-000000000002","at":"1970-01-02T00:00:00.123Z","digest":"AQID"})"},
    {"crate", "\"before\"\n" + crate_json + "\n[\"within\"," + crate_json + ']'},
    {"link",
     R"({"@class":"ser.Cases$Link","number":200,"next":{"@class":"ser.Cases$Link","number":0,"next":null}})"},
    {"ring", R"({"@class":"ser.Cases$Link","number":0,"next":{"@ref":""}})"},
    {"report",
     R"({"@class":"ser.Cases$Report","first":null,"second":{"@class":"ser.Cases$Grade","value":4}})"},
    {"pass", R"({"@class":"ser.Cases$Pass","zones":["north","süd"]})"},
    {"note", R"({"@class":"ser.Cases$Note","text":"größer"})"
             "\n"
             R"({"@class":"ser.Cases$Note","text":"ab"})"},
    // A number that is not known is left out, and nothing that was read is.
    {"packed",
     R"({"@class":"ser.Cases$Packed","home":"file:/a","@parts":{"weight":"P/gAAAAAAAA=","readByte#2":7}})"},
    {"ranking",
     R"({"@class":"ser.Cases$Ranking","ranks":{"@parts":{"readObject":[1,2]}},"seen":{"@parts":{"readBytes":"AAEA"}}})"},
    {"tick", R"({"@class":"ser.Cases$Tick","time":1000})"
             "\n"
             R"({"@class":"ser.Cases$Tick","@parts":{"readVarLong#1":5}})"}};

TEST(Serializers, ShowWhatTheyReadUnderTheNamesOfFields) {
  for (const auto& [name, json] : shown_cases) {
    EXPECT_TRUE(prints(with_serializers({"dump"}, bytes_of_case(name)), json + '\n'));
    EXPECT_TRUE(prints(with_serializers({"dump", "--unsafe", "true"}, bytes_of_case(name, Written::unsafe)),
                       json + '\n'));
  }
}

TEST(Serializers, PointBackToAnObjectThatIsStillBeingRead) {
  EXPECT_TRUE(prints(with_serializers({"dump"}, hex("19 01 07 01 01 08 01 02")),
                     R"({"@class":"ser.Cases$Link","number":7,"next":)"
                     R"({"@class":"ser.Cases$Link","number":8,"next":{"@ref":""}}})"
                     "\n"));
}

TEST(Serializers, ConvertToTheBytesOfTheJvm) {
  for (const auto& [name, json] : shown_cases) {
    SCOPED_TRACE(name);
    const auto converts = [&input = name](const char* option, const char* value, Written how) {
      return prints(with_serializers({"convert", "-o", "-", option, value}, bytes_of_case(input)),
                    std::string(bytes_of_case(input, how).text()));
    };
    EXPECT_TRUE(converts("--to-unsafe", "false", Written::by_default));
    EXPECT_TRUE(converts("--to-unsafe", "true", Written::unsafe));
    if (name == "ring" || name == "report") continue;
    EXPECT_TRUE(converts("--to-references", "false", Written::without_references));
  }
}

TEST(Serializers, FollowScalasLoopsAndCollections) {
  for (const char* scala : {"2.12", "2.13"}) {
    EXPECT_TRUE(
        prints(with_serializers({"dump"}, bytes_of_case("route"), scala),
               R"({"@class":"ser.Route","stops":["Aue","Bonn"],"minutes":[4,700],"fares":{"in":2,"out":3},)"
               R"("spans":[[1,9]],"notes":{"k":"v"},"last":"end"})"
               "\n"));
  }
}

TEST(Serializers, ThatAcceptNullWriteItOnlyAsItWasRead) {
  const Buffer bare = bytes_of_case("report", Written::without_references);
  EXPECT_TRUE(
      prints(with_serializers({"dump", "--references", "false"}, bare), shown_cases.at("report") + '\n'));
  EXPECT_TRUE(prints(with_serializers({"convert", "-o", "-", "--references", "false"}, bare),
                     std::string(bare.text())));
  EXPECT_TRUE(prints(
      with_serializers({"convert", "-o", "-", "--references", "false", "--to-references", "true"}, bare),
      std::string(bytes_of_case("report").text())));
  EXPECT_TRUE(
      fails(with_serializers({"convert", "-o", "-", "--to-references", "false"}, bytes_of_case("report")), 1,
            "only the serializer of ser.Cases$Grade knows how to write null"));
}

TEST(Serializers, WithoutBranchesBecomeStepsThatASetupFileKeeps) {
  const kryopp::Setup setup = serializers_setup();
  const detail::Plan& plan = detail::Plan::of(setup);
  for (const char* name : {"ser.Cases$Flat", "ser.Cases$Stamp"})
    EXPECT_EQ(plan.layout(plan.registration(name)).shape, detail::Shape::steps) << name;
  const Buffer bytes = bytes_of_case("flat");
  Record record;
  ASSERT_TRUE(ValueReader(parse_setup(format_setup(setup)).build(), bytes).read(record));
  EXPECT_EQ(to_json(record.value()), shown_cases.at("flat"));
}

TEST(Serializers, AreFoundAgainFromASetupFileAndTheJar) {
  const kryopp::Setup saved =
      parse_setup(format_setup(serializers_setup())).classes(classpath(serializers_jar)).build();
  const Buffer bytes = bytes_of_case("pass");
  Record record;
  ASSERT_TRUE(ValueReader(saved, bytes).read(record));
  EXPECT_EQ(to_json(record.value()), shown_cases.at("pass"));
}

TEST(Serializers, ConvertToFieldsOnlyIfAllOfThoseAreKnown) {
  const auto to_fields = [](const char* name, const std::string& type) {
    return with_serializers({"convert", "-o", "-", "--to-kryo", "4", "--to-register", type + "@field"},
                            bytes_of_case(name));
  };
  const Outcome crate = to_fields("crate", "ser.Cases$Crate");
  const Outcome again = run_kryopp(
      {"dump", "-", "--kryo", "4", "--register", "ser.Cases$Crate@field", "--classpath", serializers_jar},
      Buffer(bytes_of(crate.out)));
  EXPECT_TRUE(contains(again.out, R"("size":"LARGE","slots":[5,3,900]})"));
  EXPECT_TRUE(fails(to_fields("packed", "ser.Cases$Packed"), 1, "is not just its fields"));
}

TEST(Serializers, AreProfiledByTheSameNames) {
  // The first record needs no code, so the second is taken over in its middle.
  const Buffer bytes = bytes_of_case("crate");
  const Outcome profile = with_serializers({"profile", "--json"}, bytes);
  EXPECT_TRUE(contains(profile.out, "\"bytes\": " + std::to_string(bytes.size())));
  EXPECT_TRUE(contains(profile.out, "\"records\": 3"));
  EXPECT_TRUE(contains(profile.out, "Cases$Crate.labels[].value.text"));
  EXPECT_TRUE(contains(with_serializers({"dump", "--hex"}, bytes).out, "Cases$Crate.slots"));
}

TEST(Serializers, TakeLargeArraysMapsAndChains) {
  constexpr int count = 50'000;
  Output crate(kryo4_safe);
  crate.write_bytes(hex("18 01 03 00"));
  crate.write_int(count, IntegerForm::positive);
  for (int i = 0; i < count; ++i) crate.write_int(1, IntegerForm::any_sign);
  crate.write_int(count / 10, IntegerForm::positive);
  for (int i = 0; i < count / 10; ++i) {
    crate.write_string("key" + std::to_string(i));
    crate.write_bytes(hex("01 00"));
  }
  crate.write_bytes(hex("19 01"));
  for (int i = 0; i < count / 10; ++i) crate.write_bytes(hex("07 01 01"));
  crate.write_bytes(hex("08 00"));
  ValueReader reader(serializers_setup(), crate.bytes());
  Record record;
  ASSERT_TRUE(reader.read(record));
  EXPECT_EQ(record.value()["slots"][count - 1].as_integer(), count);
  EXPECT_EQ(record.value()["labels"].size(), count / 10U);
  ASSERT_TRUE(reader.read(record));
  EXPECT_EQ(record.value()["next"]["next"]["number"].as_integer(), 7);
}

TEST(Serializers, SayWhatTheirCodeThrowsAndThatLengthsAreClaims) {
  EXPECT_TRUE(
      fails(with_serializers({"dump", "--as-given"}, hex("18 01 04")), 1,
            "ser.Cases$Crate$Codec.read throws com.esotericsoftware.kryo.KryoException: unknown version 4"));
  const Outcome claim = with_serializers({"dump", "--as-given"}, hex("18 01 03 00 f0 ff ff ff 07 02"));
  EXPECT_TRUE(fails(claim, 1, "the input ends"));
  EXPECT_LT(claim.peak_kibibytes, 200 << 10);
}

TEST(Serializers, AreRefusedIfTheyKeepNothingOfWhatTheyRead) {
  EXPECT_TRUE(fails(with_serializers({"dump"}, bytes_of_case("stub")), 1, "keeps nothing of what it reads"));
}

TEST(Serializers, AreRefusedWhereTheirCallsAreNotKnown) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"20", "ser.Cases$Foreign.read calls java.util.Scanner.<init>"},
      {"21", "ser.Cases$ByEnvironment.read reads the environment"},
      {"22", "reads ser.Cases$BySetting.isWide, which the job can change"},
      {"23", "ser.Cases$Twice.read calls com.esotericsoftware.kryo.Kryo.readClassAndObject"},
      {"24", "ser.Cases$Endless.read works for a long time without reading"}};
  for (const auto& [id, reason] : cases) {
    const Outcome outcome = with_serializers({"dump"}, hex(id + " 01 01 02 03 04 05 06 07 08"));
    EXPECT_TRUE(fails(outcome, 1, reason));
    EXPECT_TRUE(contains(outcome.err, "kryopp-spark.jar"));
  }
}

}  // namespace
}  // namespace kryopp::test
