#include <gtest/gtest.h>

#include <filesystem>

#include <kryopp/classpath.hpp>
#include <kryopp/spark.hpp>

#include "doctor/examine.hpp"
#include "doctor/pattern.hpp"
#include "doctor/report.hpp"
#include "model/class_info.hpp"
#include "support/files.hpp"

namespace kryopp::test {
namespace {

const std::string mark = "\xef\xbb\xbf";
const std::string buffer = "spark.kryoserializer.buffer";
const std::string strict = use_kryo + "spark.kryo.registrationRequired true\n";

TEST(DoctorSettings, EachRuleKnowsItsOwn) {
  check_rules({
      {"settings.unknown-key",
       "spark.kryo.reference-tracker true",
       {"nearest real one is spark.kryo.referenceTracking"},
       "spark.shop.region eu"},
      {"settings.unknown-key",
       "spark.kyroserializer.buffer.max 1g",
       {"--conf spark.kryoserializer.buffer.max=1g"},
       "spark.hadoop.fs.s3a.x 1"},
      {"settings.unknown-key",
       "spark.kryo.buffer.max 1g",
       {"is spark.kryoserializer.buffer.max"},
       "spark.shuffle.io.maxRetries 9"},
      {"settings.unknown-key",
       "spark.executor.memoryoverhead 1g",
       {"Spell it spark.executor.memoryOverhead"},
       "spark.executor.resource.gpu.amount 1"},
      {"settings.unknown-key",
       "spark.sql.adaptive.join.enabled true",
       {"skewJoin.enabled"},
       "spark.sql.catalog.shop a.Catalog"},
      {"settings.unknown-key", buffer + ".maxx 2g", {"buffer.max=2047m"}, "spark.python.worker.memory 1g"},
      {"settings.unknown-key",
       "spark.closure.serializer a.B",
       {},
       "spark.databricks.delta.autoCompact.enabled true"},
      {"settings.unknown-key",
       "spark.kryopp.sample.dri /x",
       {"The add-on has no", "--conf spark.kryopp.sample.dir=/x"},
       "spark.kryopp.sample.dir /x"},
      {"settings.buffer-too-big",
       buffer + ".max.mb 2048",
       {"buffer.max.mb=2048", "buffer.max=2047m"},
       buffer + ".max.mb 2048\n" + buffer + ".max 1g"},
      {"settings.buffer-above-max",
       buffer + ".mb 100.5",
       {"buffer.mb=100.5", "max=99m"},
       buffer + ".mb 0.064"},
      {"settings.bad-size", buffer + ".mb 24m", {"buffer.mb=24m"}, buffer + ".mb 24"},
      {"settings.bad-size", "fs.a 1\nfs.b 2\n" + buffer + ".max -1", {}, buffer + ".max ${env:LIMIT}"},
      {"settings.bad-size", buffer + ".max 1.5g", {"max=1536m"}, buffer + ".max 1536MB"},
      {"settings.bad-size", buffer + ".max 128m # note", {"max=128m"}, "spark.driver.maxResultSize 0"},
      {"settings.bad-size", "spark.executor.memory 4 GiB", {"memory=4096m"}, "spark.executor.memory 4g"},
      {"settings.size-unit", buffer + ".max 67108864", {"counts MiB", "max=64m"}, buffer + ".max 512"},
      {"settings.size-unit", buffer + " 65536", {"counts KiB", "buffer=64k"}, buffer + " 64"},
      {"settings.size-unit", buffer + ".max 512k", {"counts as 0"}, buffer + " 512k"},
      {"settings.size-unit", "spark.driver.maxResultSize 4096", {"=4096m"}, "spark.driver.maxResultSize 0"},
      {"settings.buffer-too-big", buffer + ".max 2g", {"max=2047m"}, buffer + ".max 2047m"},
      {"settings.buffer-above-max", buffer + " 128m", {"buffer=64k", "max=128m"}, buffer + " 64m"},
      {"settings.buffer-memory",
       buffer + " 64m\nspark.executor.cores 8\nspark.executor.memory 4g",
       {"512 MiB", "8 tasks"},
       buffer + " 64m\nspark.executor.cores 2\nspark.executor.memory 4g"},
      {"settings.buffer-max-memory",
       buffer + ".max 1g\nspark.executor.cores 4\nspark.executor.memory 4g",
       {"reserves nothing"},
       buffer + ".max 1g\nspark.executor.memory 4g"},
      {"settings.bad-flag", "spark.kryo.unsafe yes", {"true or false"}, "spark.kryo.unsafe FALSE"},
      {"settings.add-on-missing",
       "spark.master yarn\nspark.serializer kryopp.spark.KryoSerializer",
       {"each executor dies", "spark.executor.extraClassPath"},
       "spark.master yarn\nspark.serializer kryopp.spark.KryoSerializer\nspark.executor.extraClassPath "
       "k.jar"},
      {"settings.serializer-name",
       "spark.serializer KryoSerializer",
       {"=org.apache.spark.serializer.KryoSerializer"},
       "spark.serializer a.MyKryoSerializer"},
      {"settings.serializer-name",
       "spark.serializer org.apache.spark.serializer.KyroSerializer",
       {},
       "spark.serializer org.apache.spark.serializer.JavaSerializer"},
      {"settings.class-spelling",
       "spark.kryo.classesToRegister a.B[], Array[a.C], a.D.class",
       {"=[La.B;,[La.C;,a.D'"},
       "spark.kryo.classesToRegister a.B, [La.B;,[[I,"},
      {"settings.loses-serializer",
       "spark.kryo.classesToRegister a.B,scala.reflect.ManifestFactory$LongManifest",
       {"registrator=AppRegistrator", "ManifestSerializer()"},
       "spark.kryo.classesToRegister a.B,scala.Tuple3"},
      {"settings.bad-size", buffer + ".max 64MiB", {"max=64m"}, buffer + ".max 64MB"},
      {"settings.kryo-not-chosen",
       "spark.kryo.registrator a.R",
       {"KryoSerializer"},
       use_kryo + "spark.kryo.registrator a.R"},
      {"settings.registration-not-required", use_kryo, {"registrationRequired=true"}, strict},
      {"settings.byte-order-mark",
       mark + use_kryo,
       {"ignores spark.serializer"},
       mark + "# note\r\n" + use_kryo},
      {"settings.encoding", std::string("\xff\xfes\0p\0a\0r\0k\0.\0x\0=\0", 18), {"UTF-16"}, "spark.x="},
      {"settings.given-twice",
       "spark.master a\n\nspark.master b",
       {"line 1"},
       "spark.master a\nspark.master a"},
  });
}

TEST(DoctorSettings, KeysFollowTheRelease) {
  const std::string file = "spark.log.structuredLogging.enabled true";
  check_rule({"settings.other-release", file, {"Spark 3.5"}, file}, examine({file}, {.release = "3.5.5"}),
             examine({file}, {.release = "4.1"}));
  EXPECT_EQ(rules_of(examine({file})), "");
}

TEST(DoctorSettings, EveryKeyOfTheAddOnIsKnown) {
  const detail::doctor::Pattern key(R"x("(spark\.kryopp\.[\w.]*\w)")x");
  std::string settings;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(data_path("../../spark-addon/src/main"))) {
    const std::string source = entry.is_regular_file() ? read_file(entry.path()).text() : "";
    std::string_view rest = source;
    while (const auto found = key.take(rest)) settings += found->front() + "=1\n";
  }
  EXPECT_EQ(rules_of(examine({settings})), "");
}

TEST(DoctorSettings, OptionsWinOverFiles) {
  EXPECT_EQ(rules_of(examine({strict + buffer + ".max 2g"}, {.settings = {buffer + ".max=1g"}})), "");
  const Diagnosis diagnosis = examine({strict + "\n" + buffer + ".max \\\n  2g"});
  ASSERT_EQ(rules_of(diagnosis), "settings.buffer-too-big");
  EXPECT_EQ(diagnosis.findings[0].place.line, 4U);
}

TEST(DoctorSettings, CommandsAndLogsShowSome) {
  const Diagnosis script =
      examine({"#!/bin/sh\n# spark-submit --conf spark.kryo.unsafe=no\nspark-submit \\\n"
               "  --conf spark.executor.memory=$MEMORY --conf 'spark.kryo.registrator=a.B$C' \\\n"
               "  --conf \"" +
               buffer + ".max=2g\" app.jar\n"});
  ASSERT_EQ(rules_of(script), "settings.buffer-too-big");
  EXPECT_EQ(script.findings[0].place.line, 5U);
  const Diagnosis log =
      examine({use_kryo + "spark.kryo.classesToRegister=a.First\n"
                          "java.lang.IllegalArgumentException: Class is not registered: a.Second"});
  ASSERT_EQ(rules_of(log), "log.not-registered");
  EXPECT_EQ(log.findings[0].paste,
            Texts{"--conf 'spark.kryo.classesToRegister=a.First,a.Second,[La.Second;'"});
}

TEST(DoctorSettings, ScriptsManifestsAndCodeShowSome) {
  for (std::string text :
       {"spark-submit -c KEY=2g a.jar", "bash -c \"spark-submit --conf KEY=2g a.jar\"",
        "spark-submit `\r\n  --conf KEY=2g `\r\n  a.jar", "spark-submit.cmd ^\r\n  -c \"KEY=2g\" a.jar",
        "sparkConf:\n  KEY: \"2g\"", "sparkConf:\n  KEY: 2g # more", "sparkConf:\n  \"KEY\": '2g'",
        R"({"conf": {"spark.master": "local", "KEY": "2g"}})", R"(builder.config("KEY", "2g").getOrCreate())",
        R"(Map("KEY" -> "2g"))"}) {
    detail::doctor::replace_all(text, "KEY", buffer + ".max");
    EXPECT_EQ(rules_of(examine({text})), "settings.buffer-too-big") << text;
  }
  for (std::string text :
       {R"(conf.get("KEY", "2g"))", R"(// conf.set("KEY", "2g"))", R"(conf.set("KEY", size))",
        R"(conf.set("KEY", "%dm" % size))", "sparkConf:\n  KEY: \"{{ size }}\""}) {
    detail::doctor::replace_all(text, "KEY", buffer + ".max");
    EXPECT_EQ(rules_of(examine({text})), "") << text;
  }
}

TEST(DoctorSettings, CodeWinsOverAPastedOption) {
  const auto said = [](const std::string& text) {
    return said_by(examine({text}), "settings.buffer-too-big");
  };
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "wins over --conf", said("conf.set('" + buffer + ".max', '2g')"));
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "wins over", said("{'" + buffer + ".max': '2g'}"));
}

TEST(DoctorSettings, AMemoryOptionIsMendedAsItself) {
  const Diagnosis diagnosis = examine(
      {"spark-submit --driver-memory $SIZE --executor-memory 4Gi --conf spark.executor.memory=1g a.jar"});
  ASSERT_EQ(rules_of(diagnosis), "settings.bad-size");
  EXPECT_EQ(diagnosis.findings[0].paste, Texts{"--executor-memory 4096m"});
}

TEST(DoctorSettings, OptionsArePastedAsOneLine) {
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "    --conf " + buffer + "=64k --conf " + buffer + ".max=128m\n",
                      report_text(examine({buffer + " 128m"}), 60));
}

// Short for the settings that register these classes of com.example.shop.
std::string registering(std::string names) {
  detail::doctor::replace_all(names, "~", "com.example.shop.");
  return strict + "spark.kryo.classesToRegister " + names + '\n';
}

TEST(DoctorClasses, EachRuleKnowsItsOwn) {
  const Request request{.class_path = data_path("app-java.jar")};
  for (const RuleCase& each : std::vector<RuleCase>{
           {"classes.missing", "~Pointt", {"Pointt"}, "~Point,org.apache.spark.sql.Other"},
           {"classes.missing",
            "[L~Outer.Nested;",
            {"Write [Lcom.example.shop.Outer$Nested;"},
            "[L~Outer$Nested;"},
           {"classes.missing", "~Point\nspark.kryo.registrator a.R", {"a.R is the registrator"}, "~Point"},
           {"classes.record", "~Invoice", {"Invoice is a Java record", "JavaSerializer"}, "~Point"},
           {"classes.skipped-methods",
            "~Archive",
            {"Archive.first holds", "writeObject and readObject", "secret"},
            "~Drawing"},
           {"classes.outer", "~Outer$Inner", {"drags a whole com.example.shop.Outer"}, "~Outer$Nested"},
           {"classes.unregistered", "~Lists", {"Lists.points", ",com.example.shop.Point"}, "~Point"},
           {"classes.unregistered", "~Grids", {"[["}, "~Grids\nspark.kryo.registrator a.R"},
           {"classes.array-left-out", "~Point", {"Point,[Lcom.example.shop.Point;'"}, "~Point,[L~Point;"},
       }) {
    check_rule(each, examine({registering(each.fires)}, request),
               examine({registering(each.spared)}, request));
  }
}

TEST(DoctorClasses, TheAddOnIsNoRegistratorOfTheJobs) {
  const std::string add_on = "spark.kryo.registrator kryopp.spark.Insight\nspark.kryopp.warn.size 5m\n";
  const Request request{.class_path = data_path("app-java.jar")};
  EXPECT_EQ(rules_of(examine({add_on}, request)), "");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "classes.unregistered",
                      rules_of(examine({registering("~Lists") + add_on}, request)));
  SparkSettings settings;
  settings.parse(add_on + "spark.kryo.classesToRegister a.A");
  EXPECT_EQ(spark("4.1", settings).build().id_of("a.A"), 44);
}

Request with_setup(const SetupBuilder& builder) {
  return {.class_path = ".",
          .names_own_setup = true,
          .make_setup = [builder](const std::string&, const Texts&) { return builder.build(); }};
}

TEST(DoctorClasses, RulesFollowTheSerializer) {
  const auto found = [](SetupBuilder builder, const std::string& name,
                        std::optional<Serializer> serializer = {}) {
    serializer ? builder.add("com.example.shop." + name, *serializer)
               : builder.add("com.example.shop." + name);
    return examine(
        {}, with_setup(builder.registration_required(false).classes(classpath(data_path("app-java.jar")))));
  };
  check_rule({"classes.untagged", "", {"leaves out untagged of"}, ""},
             found(kryo4(), "TaggedUser", Serializer::tagged),
             found(kryo4(), "TaggedAccount", Serializer::tagged));
  EXPECT_EQ(rules_of(found(kryo5(), "Invoice")), "");
  EXPECT_EQ(rules_of(found(kryo4(), "LegacyThing", Serializer::java)), "");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "null after reading",
                      said_by(found(kryo4(), "Outer$Inner"), "classes.outer"));
}

class OneClass final : public ClassSource {
 public:
  explicit OneClass(detail::FieldInfo field) {
    info_.name = "a.Holder";
    info_.superclass = "java.lang.Object";
    info_.fields = {std::move(field)};
  }
  std::optional<detail::ClassInfo> find(std::string_view name) const override {
    return name == info_.name ? std::optional(info_) : std::nullopt;
  }

 private:
  detail::ClassInfo info_;
};

TEST(DoctorClasses, FieldsAreJudgedUnlessTransient) {
  const auto holding = [](const std::string& type, std::uint16_t modifiers) {
    const auto classes = std::make_shared<OneClass>(detail::FieldInfo{"held", type, modifiers, {}, {}});
    return examine({}, with_setup(spark("4.1").add("a.Holder").classes(classes)));
  };
  for (const RuleCase& each : std::vector<RuleCase>{
           {"classes.live-resource",
            "org.apache.spark.SparkContext",
            {"a.Holder.held"},
            "org.apache.spark.SparkConf"},
           {"classes.immutable-collection",
            "com.google.common.collect.ImmutableList",
            {"ArrayList"},
            "java.util.List"},
           {"classes.closed-module",
            "java.text.DecimalFormat",
            {"java.base/java.text="},
            "java.util.concurrent.atomic.AtomicLong"},
       }) {
    check_rule(each, holding(each.fires, 0), holding(each.spared, 0));
    EXPECT_EQ(rules_of(holding(each.fires, detail::modifier::is_transient)), "");
  }
}

}  // namespace
}  // namespace kryopp::test
