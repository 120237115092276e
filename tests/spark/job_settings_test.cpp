// A job's build of Spark and its settings, from each place that can give them.

#include <kryopp/compression.hpp>
#include <kryopp/setup_file.hpp>
#include <kryopp/spark.hpp>

#include "spark/releases.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace kryopp::test {
namespace {

const std::string redacted = "*********(redacted)";

class JobFiles : public testing::Test {
 protected:
  std::string log(const std::string& version, const std::string& scala,
                  const std::string& key = "spark.app.name", const std::string& value = "a") const {
    return folder_.write(
        "events.json", bytes_of(R"({"Event":"SparkListenerLogStart","Spark Version":")" + version + "\"}\n" +
                                R"({"Event":"SparkListenerEnvironmentUpdate","JVM Information":)" +
                                R"({"Scala Version":"version )" + scala + R"("},"Spark Properties":{")" +
                                key + "\":\"" + value + "\"}}\n"));
  }
  std::string properties(const std::string& text) const { return folder_.write("job.conf", bytes_of(text)); }

  static Outcome dump_null(Arguments options, const std::string& spark_home = {}) {
    options.insert(options.begin(), {"dump", "-"});
    return run_kryopp(options, hex("00"), spark_home);
  }

  TemporaryFolder folder_;
};

TEST_F(JobFiles, AVendorsBuildGetsAWarningUntilItsLineIsNamed) {
  for (const std::string version : {"3.5.1-amzn-0", "3.5.0.7.1.9", "3.5.0-preview1", "3.5.9-SNAPSHOT"}) {
    const std::string advice = "name the release 3.5";
    const std::string warning = "is read with the ids of Apache's 3.5";
    const TemporaryFolder home;
    home.write("jars/spark-core_2.12-" + version + ".jar", read_file(data_path("app-2.12.jar")));
    EXPECT_FALSE(detail::find_spark_table({version}));
    EXPECT_ERROR(bad_setup, advice, spark(version));
    EXPECT_ERROR(bad_setup, advice, parse_setup(R"({"version": 1, "spark": ")" + version + "\"}"));
    EXPECT_TRUE(fails(dump_null({"--spark", version}), 0, warning));
    EXPECT_TRUE(fails(dump_null({}, home.path()), 0, warning));
    EXPECT_TRUE(fails(dump_null({"--event-log", log(version, "2.12.18")}), 0, warning));
    EXPECT_TRUE(
        prints(dump_null({"--event-log", log(version, "2.12.18"), "--spark", "3.5"}, home.path()), "null\n"));
  }
  EXPECT_EQ(detail::find_spark_table({"3.5.10", "2.12"}), "3.5");
}

TEST_F(JobFiles, DatabricksIsKnownByItsSettingOrItsFirstEvent) {
  const std::string key(detail::databricks_runtime_key);
  EXPECT_TRUE(fails(dump_null({"--event-log", log("3.5.0", "2.12.15", key, "14.3.x-scala2.12")}), 0,
                    "3.5.0-databricks"));
  const std::string own = R"({"Event":"DBCEventLoggingListenerMetadata","Spark Version":"3.5.0"})"
                          "\n" +
                          read_file(log("3.5.0", "2.12.15")).text();
  EXPECT_TRUE(
      fails(dump_null({"--event-log", folder_.write("eventlog", bytes_of(own))}), 0, "3.5.0-databricks"));
}

TEST_F(JobFiles, AnotherScalaHasItsOwnTableEvenIfTheLineIsNamed) {
  const auto release_of = [](Arguments options, const std::string& spark_home = {}) {
    options.insert(options.begin(), {"setup", "-o", "-"});
    return run_kryopp(options, {}, spark_home).out;
  };
  const TemporaryFolder home;
  home.write("jars/spark-core_2.13-3.5.5.jar", read_file(data_path("app-2.13.jar")));
  const std::string path = log("3.5.5", "2.13.8");
  for (const std::string& saved :
       {release_of({"--event-log", path}), release_of({"--spark", "3.5", "--event-log", path}),
        release_of({"--spark", "3.5.5_2.13"}), release_of({}, home.path())})
    EXPECT_TRUE(contains(saved, R"("spark": "3.5_2.13")"));
  EXPECT_TRUE(contains(release_of({"--event-log", log("3.5.5", "2.12.18")}), R"("spark": "3.5",)"));
  EXPECT_TRUE(
      fails(dump_null({"--event-log", log("4.1.2", "2.12.18")}), 2, "events.json: kryopp has no table"));
}

TEST_F(JobFiles, JavaSerializationNeedsNoTable) {
  const Buffer java = hex("ac ed 00 05  74 00 02 68 69");
  const TemporaryFolder home;
  home.write("jars/spark-core_2.11-2.4.8.jar", read_file(data_path("app-2.12.jar")));
  EXPECT_TRUE(prints(run_kryopp({"dump", "-"}, java, home.path()), "\"hi\"\n"));
  EXPECT_TRUE(prints(run_kryopp({"dump", "-", "--event-log", log("2.4.8", "2.11.12")}, java), "\"hi\"\n"));
  EXPECT_TRUE(contains(run_kryopp({"profile", "-", "--spark", "2.4"}, java).out, "1 record"));
  EXPECT_TRUE(prints(run_kryopp({"convert", "-", "-o", "-", "--spark", "2.4", "--to-kryo", "5"}, java),
                     hex("03 'hi'").text()));
  // These would read or write that release's Kryo.
  EXPECT_TRUE(
      fails(run_kryopp({"convert", "-", "-o", "-", "--spark", "2.4"}, java), 2, "no table for Spark '2.4'"));
  EXPECT_TRUE(fails(dump_null({"--spark", "2.4"}), 2, "no table for Spark '2.4'"));
}

TEST_F(JobFiles, TheLogNamesTheJdk) {
  std::string text = read_file(log("3.3.4", "2.12.15")).text();
  text.insert(text.find(R"("Scala Version")"), R"json("Java Version":"1.8.0_292 (Oracle Corporation)",)json");
  Arguments arguments{"setup", "-o", "-", "--event-log", folder_.write("eventlog", bytes_of(text))};
  EXPECT_TRUE(contains(run_kryopp(arguments).out, R"("jdk": 8)"));
  arguments.insert(arguments.end(), {"--jdk", "11"});
  EXPECT_TRUE(contains(run_kryopp(arguments).out, R"("jdk": 11)"));
}

TEST_F(JobFiles, ARedactedSettingMustBeGivenAgain) {
  const std::vector<std::pair<std::string, std::string>> settings{
      {"spark.kryo.classesToRegister", "a.Token"}, {"spark.kryo.registrator", ""},
      {"spark.serializer", "a.TokenSerializer"},   {"spark.kryo.unsafe", "true"},
      {"spark.kryoserializer.buffer.max", "1g"},   {"spark.serializer.objectStreamReset", "1"}};
  for (const auto& [key, value] : settings) {
    const std::string path = log("4.1.2", "2.13.17", key, redacted);
    const std::string real = std::string(key).append("=").append(value);
    const Outcome refused = dump_null({"--event-log", path});
    EXPECT_TRUE(fails(refused, 1, "events.json: " + key));
    EXPECT_TRUE(contains(refused.err, "--conf " + key + "=VALUE"));
    EXPECT_TRUE(prints(dump_null({"--event-log", path, "--conf", real}), "null\n"));
    EXPECT_TRUE(prints(dump_null({"--event-log", path, "--properties-file", properties(real)}), "null\n"));
  }
  EXPECT_ERROR(bad_setup, "Spark hid that",
               spark_compression("4.1", SparkSettings().set("spark.io.compression.codec", redacted)));
}

TEST_F(JobFiles, ARedactedSettingThatIsNotNeededDoesNoHarm) {
  EXPECT_TRUE(
      prints(dump_null({"--event-log", log("4.1.2", "2.13.17", "spark.my.token", redacted)}), "null\n"));
  EXPECT_TRUE(prints(dump_null({"--event-log", log("4.1.2", "2.13.17", "spark.kryo.registrator", redacted),
                                "--register", "a.A"}),
                     "null\n"));
}

TEST_F(JobFiles, AnInvalidValueNamesItsFile) {
  for (const char* line :
       {"spark.kryo.unsafe no", "spark.kryoserializer.buffer.max.mb 4096", "spark.kryo.classesToRegister a/B",
        "spark.kryo.classesToRegister ${env:CLASSES}"}) {
    EXPECT_TRUE(fails(dump_null({"--spark", "4.1", "--properties-file", properties(line)}), 1,
                      "job.conf: spark.kryo"));
  }
  const std::string path = log("4.1.2", "2.13.17", "spark.kryo.unsafe", "no");
  EXPECT_TRUE(fails(dump_null({"--event-log", path}), 1, "events.json: spark.kryo.unsafe='no'"));
  EXPECT_TRUE(fails(dump_null({"--event-log", path, "--conf", "spark.kryo.unsafe=0"}), 2,
                    "kryopp: spark.kryo.unsafe='0'"));
}

TEST_F(JobFiles, AMisspeltKeyInAFileIsPointedOut) {
  const auto with = [&](const std::string& text) {
    return dump_null({"--spark", "4.1", "--properties-file", properties(text)});
  };
  EXPECT_TRUE(contains(with("\nspark.kyro.unsafe false").err,
                       "job.conf: line 2: Spark has no setting spark.kyro.unsafe"));
  EXPECT_TRUE(contains(with("\"spark.kryo.unsafe\": false").err, "Spark has no setting"));
  EXPECT_TRUE(contains(with("--conf spark.kryo.unsafe=false").err, "begins with --conf"));
  EXPECT_TRUE(prints(with("spark.kryoserializer.buffer.mb 1\nspark.kryopp.a b\nspark.hadoop.spark.kryo.a b"),
                     "null\n"));
}

BufferSizes buffer_under(std::string_view release, std::string_view text) {
  return spark(release, SparkSettings().parse(text)).build().buffer();
}

TEST(SparkSizes, BinarySuffixesBeginWithRelease42) {
  EXPECT_EQ(buffer_under("4.2", "spark.kryoserializer.buffer.max 512MiB").max, 512U << 20);
  EXPECT_EQ(buffer_under("4.3.0", "spark.kryoserializer.buffer.max 1Gi").max, 1U << 30);
  EXPECT_ERROR(bad_setup, "before 4.2", buffer_under("4.1", "spark.kryoserializer.buffer.max 1Gi"));
  for (const std::string size : {"1i", "1ib", "1bi", "1mbi", "1mibb"})
    EXPECT_ERROR(bad_setup, "not a size", buffer_under("4.2", "spark.kryoserializer.buffer " + size));
}

TEST(SparkSizes, ADeprecatedKeyAppliesIfTheNewOneIsAbsent) {
  EXPECT_EQ(buffer_under("4.1", "spark.kryoserializer.buffer.mb 0.064").initial, 64U << 10);
  EXPECT_EQ(buffer_under("4.1", "spark.kryoserializer.buffer.mb 2").initial, 2000U << 10);
  EXPECT_EQ(buffer_under("3.5", "spark.kryoserializer.buffer.max.mb 128").max, 128U << 20);
  EXPECT_EQ(
      buffer_under("4.1", "spark.kryoserializer.buffer.max 1\nspark.kryoserializer.buffer.max.mb 2").max,
      1U << 20);
  EXPECT_EQ(
      spark_compression("4.1", SparkSettings().set("spark.io.compression.lz4.block.size", "4k")).block_size,
      4096U);
  EXPECT_ERROR(bad_setup, "buffer.mb='2m'", buffer_under("4.1", "spark.kryoserializer.buffer.mb 2m"));
}

}  // namespace
}  // namespace kryopp::test
