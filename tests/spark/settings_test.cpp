// From Spark's settings and properties files to a Setup.

#include <kryopp/spark.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace kryopp::test {
namespace {

Setup setup_with(std::string_view key, std::string_view value) {
  return spark("4.1", SparkSettings().set(key, value)).build();
}

std::size_t initial_size(std::string_view text) {
  return setup_with("spark.kryoserializer.buffer", text).buffer().initial;
}
std::size_t max_size(std::string_view text) {
  return setup_with("spark.kryoserializer.buffer.max", text).buffer().max;
}

std::string parsed(std::string_view properties, std::string_view key = "k") {
  return std::string(SparkSettings().parse(properties).get(key).value_or("(unset)"));
}

TEST(SparkSetup, HasSparksDefaultsInEveryRelease) {
  ASSERT_FALSE(spark_releases().empty());
  for (const std::string_view release : spark_releases()) {
    const auto setup = spark(release).build();
    EXPECT_TRUE(setup.format() == (release < "3.4" ? kryo4_safe : kryo4_unsafe));
    EXPECT_TRUE(setup.references());
    EXPECT_TRUE(setup.auto_reset());
    EXPECT_FALSE(setup.registration_required());
    EXPECT_EQ(setup.buffer().initial, 64U << 10);
    EXPECT_EQ(setup.buffer().max, 64U << 20);
  }
}

TEST(SparkSetup, AnUnknownReleaseListsTheKnownOnes) {
  for (const char* release : {"1.6", "4", "4.10", "4.", ".1", "14.3.x-scala2.12", ""}) {
    EXPECT_ERROR(bad_setup, "3.5, 3.5_2.13, 4.0, 4.1, 4.2, 4.3", spark(release)) << release;
  }
}

TEST(SparkSetup, BooleansIgnoreCaseAndBlanks) {
  EXPECT_TRUE(setup_with("spark.kryo.unsafe", " False ").format() == kryo4_safe);
  EXPECT_FALSE(setup_with("spark.kryo.referenceTracking", "false").references());
  EXPECT_TRUE(setup_with("spark.kryo.registrationRequired", "TRUE").registration_required());
  EXPECT_ERROR(bad_setup, "spark.kryo.unsafe='yes'", setup_with("spark.kryo.unsafe", "yes"));
}

TEST(SparkSetup, SizesTakeSuffixesAndEachHasItsOwnUnit) {
  EXPECT_EQ(initial_size("32"), 32U << 10);
  EXPECT_EQ(initial_size("1m"), 1U << 20);
  EXPECT_EQ(initial_size(" 8KB "), 8U << 10);
  EXPECT_EQ(initial_size("3000b"), 2U << 10);
  EXPECT_EQ(max_size("32"), 32U << 20);
  EXPECT_EQ(max_size("1g"), 1U << 30);
  EXPECT_EQ(max_size("2047mb"), 2047U << 20);
  EXPECT_EQ(max_size("1500k"), 1U << 20);
}

TEST(SparkSetup, SizesThatSparkRefusesAreRefused) {
  for (const char* text :
       {"", "m", "1.5g", "-1", "64 m", "1x", "1bb", "1mib", "99999999999999999999", "99999999p"}) {
    EXPECT_ERROR(bad_setup, "not a size", max_size(text)) << text;
  }
  for (const char* text : {"2048", "2g", "1t"}) EXPECT_ERROR(bad_setup, "2048 MiB", max_size(text)) << text;
  EXPECT_ERROR(bad_setup, "2048 MiB", initial_size("2097152"));
}

TEST(SparkSetup, ARegistratorMustBeStoodInFor) {
  SetupBuilder job = spark("4.1", SparkSettings().set("spark.kryo.registrator", "a.Registrator"));
  EXPECT_ERROR(bad_setup, "a.Registrator", job.build());
  EXPECT_EQ(job.registrator([](SetupBuilder& kryo) { kryo.add("a.A"); }).build().id_of("a.A"), 44);
}

TEST(Properties, TakeEverySeparatorAndLineEnd) {
  for (const char* text :
       {"k=v", "k:v", "k v", " \tk\t = \tv  \n", "a=b\rk=v\r", "a=b\r\nk=v\r\n", "k=old\nk=v"}) {
    EXPECT_EQ(parsed(text), "v") << text;
  }
  EXPECT_EQ(parsed("k"), "");
  EXPECT_EQ(parsed("k==a:b #c"), "=a:b #c");
}

TEST(Properties, CommentsDoNotContinue) {
  EXPECT_EQ(parsed("#k=v\n !k=v", "#k"), "(unset)");
  EXPECT_EQ(parsed("#k=v\n !k=v", "!k"), "(unset)");
  EXPECT_EQ(parsed("# comment \\\nk=v"), "v");
}

TEST(Properties, AnOddBackslashContinuesALine) {
  EXPECT_EQ(parsed("k=a,\\\r\n   b,\\\n#c"), "a,b,#c");
  EXPECT_EQ(parsed("k=a\\\\\nb"), "a\\");
  EXPECT_EQ(parsed("k=a\\"), "a");
}

TEST(Properties, EscapesFollowJava) {
  EXPECT_EQ(parsed(R"(k=a\tb\u00e9\q\ud83d\ude00)"), "a\tbéq😀");
  EXPECT_EQ(parsed(R"(a\ b\=c=v)", "a b=c"), "v");
  EXPECT_ERROR(bad_setup, "job.conf: line 2", SparkSettings().parse("\nk=C:\\users", "job.conf"));
}

TEST(Properties, EncodingsThatHideSettingsFromSparkAreRefused) {
  EXPECT_ERROR(bad_setup, "byte-order mark", parsed("\xef\xbb\xbfspark.kryo.unsafe=false"));
  EXPECT_ERROR(bad_setup, "UTF-16", parsed(hex("fffe 6b00 3d00").text()));
  EXPECT_EQ(parsed("\xef\xbb\xbf# comment\nk=v"), "v");
}

TEST(Properties, AFileIsLoadedAndLaterSettingsWin) {
  SparkSettings settings;
  settings.load(data_path("spark-defaults.conf")).set("spark.kryo.registrationRequired", "false");
  const auto setup = spark("4.1", settings).build();
  EXPECT_TRUE(setup.format() == kryo4_safe);
  EXPECT_FALSE(setup.registration_required());
  EXPECT_EQ(setup.id_of("[Lcom.example.events.Session;"), 47);
}

TEST(Properties, AMissingFileOrAFolderIsAnError) {
  EXPECT_ERROR(bad_setup, "missing.conf: cannot read", SparkSettings().load(data_path("missing.conf")));
  EXPECT_ERROR(bad_setup, "cannot read", SparkSettings().load(data_path("streams")));
}

}  // namespace
}  // namespace kryopp::test
