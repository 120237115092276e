// Which id a class gets, in plain Kryo and among Spark's own.

#include <kryopp/spark.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/jvm_streams.hpp"

namespace kryopp::test {
namespace {

const std::string events = "com.example.events.";

TEST(Registration, KryoBeginsWithPrimitivesAndString) {
  const auto setup = kryo4().build();
  std::int32_t id = 0;
  for (const std::string& name :
       split("int java.lang.String float boolean byte char short long double void", ' ')) {
    EXPECT_EQ(setup.class_with_id(id++), name);
  }
  EXPECT_EQ(setup.id_of("java.lang.Long"), 7);
  EXPECT_EQ(setup.class_with_id(10), std::nullopt);
  EXPECT_EQ(setup.id_of("a.A"), std::nullopt);
}

TEST(Registration, TakesTheLowestFreeIdAndStepsOverExplicitOnes) {
  const auto setup = kryo4().add("a.Explicit", 11).add("a.First").add("a.Second").build();
  EXPECT_EQ(setup.id_of("a.First"), 10);
  EXPECT_EQ(setup.id_of("a.Explicit"), 11);
  EXPECT_EQ(setup.id_of("a.Second"), 12);
}

TEST(Registration, ASecondOneDoesNotMoveAClass) {
  const auto setup =
      kryo4().add("a.A").add("a.A").add("a.A", 50).add("a.A", Serializer::field).add("a.B").build();
  EXPECT_EQ(setup.id_of("a.A"), 10);
  EXPECT_EQ(setup.id_of("a.B"), 11);
}

TEST(Registration, AnArrayIsAClassOfItsOwn) {
  const auto setup = kryo4().add("[La.A;").build();
  EXPECT_EQ(setup.id_of("[La.A;"), 10);
  EXPECT_EQ(setup.id_of("a.A"), std::nullopt);
  EXPECT_EQ(setup.id_of("[[La.A;"), std::nullopt);
}

TEST(Registration, AMisspelledNameIsRefusedWithTheRightSpelling) {
  EXPECT_ERROR(bad_setup, "Write [La.A;", kryo4().add("a.A[]").build());
  EXPECT_ERROR(bad_setup, "Write [[I", kryo4().add("int[][]").build());
  for (const char* name : {"", "a/A", "a..A", "a A", "[La.A", "[Q", "["}) {
    EXPECT_ERROR(bad_setup, "not a class name", kryo4().add(name).build()) << name;
  }
}

TEST(Registration, IdsRangeAsFarAsTheirVarint) {
  const auto setup = kryo4_job().add("com.example.shop.Empty", 2147483645).build();
  const Buffer record = hex("ff ff ff ff 07 01");
  EXPECT_EQ(convert(setup, record, setup), record);
  EXPECT_ERROR(bad_setup, "out of range", kryo4().add("a.A", 2147483646).build());
  EXPECT_ERROR(bad_setup, "out of range", kryo4().add("a.A", -1).build());
}

TEST(Registration, AClassThatLostItsIdIsNotWrittenAsAnother) {
  const auto robbed = kryo4_job().add("com.example.shop.Empty").add("com.example.shop.Point", 10).build();
  const Buffer empty = hex("01 00 'com.example.shop.Empty' 01");
  EXPECT_ERROR(bad_setup, "lost its id 10", convert(kryo4_job().build(), empty, robbed));
}

TEST(Registration, ABuiltSetupIgnoresLaterCalls) {
  SetupBuilder builder = kryo4();
  const auto before = builder.build();
  EXPECT_EQ(builder.add("a.A").references(false).build().id_of("a.A"), 10);
  EXPECT_EQ(before.id_of("a.A"), std::nullopt);
  EXPECT_TRUE(before.references());
}

TEST(SparkIds, AreThoseOfTheRealReleases) {
  for (const std::string release : {"3.5", "4.1"}) {
    const auto setup = spark(release).build();
    std::int32_t id = 0;
    for (const std::string& row : split(read_file(data_path("ids-spark-" + release + ".tsv")).text(), '\n')) {
      EXPECT_EQ(std::to_string(id) + '\t' + std::string(setup.class_with_id(id).value_or("")), row);
      ++id;
    }
    EXPECT_EQ(setup.class_with_id(id), std::nullopt);
  }
}

TEST(SparkIds, TheJobsClassesComeInTheMiddle) {
  const auto stock = spark("4.1").build();
  const auto job = spark("4.1", SparkSettings().set("spark.kryo.classesToRegister", "a.A, a.B"))
                       .registrator([](SetupBuilder& kryo) { kryo.add("a.C").add("a.A"); })
                       .build();
  EXPECT_EQ(job.class_with_id(43), stock.class_with_id(43));
  EXPECT_EQ(job.id_of("a.A"), 44);
  EXPECT_EQ(job.id_of("a.C"), 46);
  EXPECT_EQ(job.class_with_id(47), stock.class_with_id(44));
}

void expect_ids_of(std::string_view file, const SetupBuilder& job) {
  const Buffer by_name = jvm_file("spark41-ids-conf-then-registrator.to-defaults.bin");
  EXPECT_EQ(convert(spark_job().build(), by_name, job.build()), jvm_file(file));
}

TEST(SparkIds, ARepeatedClassTakesNoId) {
  expect_ids_of(
      "spark41-ids-conf-then-registrator.bin",
      spark_job().add(events + "User").add(events + "Click").add(events + "Item").add(events + "User"));
}

TEST(SparkIds, ExplicitOnesAreSteppedOver) {
  expect_ids_of("spark41-ids-explicit.bin",
                spark_job().add(events + "Click", 60).add(events + "User", 1000).add(events + "Item"));
}

TEST(SparkIds, ALibraryClassThatTheJobNamesTakesItsIdEarly) {
  SetupBuilder job = spark_job().add(events + "Click");
  for (const char* name :
       {"scala.Tuple2", "[I", "scala.None$", "scala.Some", "scala.collection.immutable.$colon$colon"}) {
    job.add(name);
  }
  EXPECT_EQ(convert(job.build(), jvm_file("spark41-ids-library-classes-first.bin"), spark_job().build()),
            jvm_file("spark41-ids-conf-then-registrator.to-defaults.bin"));
  EXPECT_EQ(convert(spark_job().build(), jvm_file("spark41-ids-conf-then-registrator.to-defaults.bin"),
                    job.build()),
            jvm_file("spark41-ids-library-classes-first.bin"));
}

}  // namespace
}  // namespace kryopp::test
