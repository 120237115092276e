// Each system that makes a Kryo gets its own fix.

#include <gtest/gtest.h>

#include "doctor/examine.hpp"
#include "doctor/traces.hpp"

namespace kryopp::test {
namespace {

using testing::IsNotSubstring;
using testing::IsSubstring;

const std::string in_kryo = "\n>K.Kryo.readClassAndObject";
const std::string in_flink = "\n>org.apache.flink.api.java.typeutils.runtime.kryo.KryoSerializer.deserialize";
const std::string in_storm = "\n>org.apache.storm.serialization.KryoValuesSerializer.serializeInto";
const std::string in_hive = "\n>org.apache.hadoop.hive.ql.exec.SerializationUtilities.deserializePlan";
const std::string in_pekko = "\n>io.altoo.serialization.kryo.pekko.PekkoKryoSerializer.fromBinary";
const std::string in_akka = "\n>io.altoo.akka.serialization.kryo.KryoSerializer.fromBinary";
const std::string in_application = "\n>a.Cache.load";

const std::string missing_hat = unregistered + "a.Hat" + in_kryo;
const std::string lost_hat = "K.KryoException: Unable to find class: a.Hat" + in_kryo;
const std::string shifted = unknown_id + "77" + in_cart + in_kryo;
const std::string closed_package =
    R"(java.lang.reflect.InaccessibleObjectException: module java.base does not "opens java.text")" + in_kryo;
const std::string protobuf =
    "K.KryoException: java.lang.UnsupportedOperationException\nSerialization trace:\ntags_ (a.Note)" +
    in_kryo;
const std::string no_constructor = "K.KryoException: Class cannot be created (missing no-arg constructor): ";

std::string said_of(const std::string& log) {
  const Diagnosis diagnosis = examine({trace(log)});
  return said_by(diagnosis, rules_of(diagnosis));
}

TEST(DoctorSystems, TheAddOnsKryoIsSparks) {
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "classesToRegister=a.Hat",
                      said_of(missing_hat + "\n>kryopp.spark.codec.Codecs.writeByKryo" + in_task));
}

TEST(DoctorSystems, TheFramesSayWhoseFixItIs) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {missing_hat + in_flink, "pipeline.serialization-config:\n  - \"a.Hat\": {type: kryo}\n"},
      {missing_hat + in_storm, "conf.registerSerialization(Class.forName(\"a.Hat\"));"},
      {missing_hat + in_redisson, "references);\n    kryo.register(Class.forName(\"a.Hat\"));"},
      {missing_hat + in_pekko, "pekko-kryo-serialization.classes += \"a.Hat\""},
      {missing_hat + in_akka, "akka-kryo-serialization.classes += \"a.Hat\""},
      {missing_hat + in_application, "kryo.register(Class.forName(\"a.Hat\"));"},
      {missing_hat + "\n>org.apache.hudi.Codec.serialize" + in_task, "not Spark's own"},
      {"ERROR o.a.s.e.Worker: " + unregistered + "a.Hat", "topology.kryo.register"},
      {lost_hat + in_hive + in_task, "ADD JAR"},
      {"K.KryoException: java.lang.NullPointerException" + in_cart +
           "\n>K.Kryo.readObject\n>S.sql.hive.HiveShim$HiveFunctionWrapper.deserializePlan" + in_task,
       "initialize method"},
      {"WARN akka.remote.artery.Deserializer: serializer id [123454323]. " + unregistered + "a.Hat",
       "akka-kryo-serialization.classes"},
      {"WARN org.apache.pekko.remote.artery.Deserializer: serializer id [123454323]. " + unregistered +
           "a.Hat",
       "pekko-kryo-serialization.classes"},
      {lost_hat + in_flink, "Flink's lib folder"},
      {shifted + in_flink, "State Processor"},
      {shifted + in_redisson, "let them expire"},
      {shifted + in_pekko, "incremental"},
      {closed_package + in_flink, "env.java.opts.all"},
      {closed_package + in_application + "\n>org.apache.flink.runtime.taskmanager.Task.run",
       "env.java.opts.all"},
      {closed_package + in_storm, "topology.worker.childopts"},
      {closed_package + in_application, "java command"},
      {protobuf + in_flink, "class: org.apache.flink.api.java.typeutils.runtime.kryo.JavaSerializer}"},
      {protobuf + in_storm, "SerializableSerializer.class);"},
      {protobuf + in_pekko, "postInit"},
      {protobuf + in_redisson, "class AppCodec"},
      {deep + in_akka, "akka-kryo-serialization.type = graph"},
      {deep + in_storm, "topology.kryo.decorators names:\nkryo.setReferences(true);"},
      {"K.KryoException: Buffer overflow. Available: 0" + in_kryo + in_pekko, "max-buffer-size = -1"},
  };
  for (const auto& [log, part] : cases) {
    EXPECT_PRED_FORMAT2(IsSubstring, part, said_of(log));
    EXPECT_PRED_FORMAT2(IsNotSubstring, "spark.", said_of(log));
  }
}

TEST(DoctorSystems, SparksKryoWithinHiveIsSparks) {
  EXPECT_PRED_FORMAT2(IsSubstring, "spark.kryo.classesToRegister=a.Hat",
                      said_of(missing_hat + reading + "\n>org.apache.hadoop.hive.ql.exec.Task.execute"));
}

TEST(DoctorSystems, AMessageAloneGetsBothFixesUnlessOtherInputsTell) {
  const std::string log = unregistered + "a.Hat";
  EXPECT_PRED_FORMAT2(IsSubstring, "kryo.register(", said_of(log));
  EXPECT_PRED_FORMAT2(IsSubstring, "--conf", said_of(log));
  EXPECT_PRED_FORMAT2(IsNotSubstring, "kryo.register(", said_of("Running Spark version 3.5.5\n" + log));
}

TEST(DoctorSystems, NothingIsSaidOfSparkWithoutASignOfIt) {
  EXPECT_PRED_FORMAT2(IsNotSubstring, "Spark", said_of("K.KryoException: Buffer underflow."));
}

TEST(DoctorSystems, CodeNamesTheKryoThatFailed) {
  EXPECT_PRED_FORMAT2(
      IsSubstring, "new com.esotericsoftware.kryo.Kryo.DefaultInstantiatorStrategy(",
      said_of(no_constructor + "a.Hat\n>K.Kryo$DefaultInstantiatorStrategy.newInstantiatorOf" + own_kryo));
  EXPECT_PRED_FORMAT2(IsSubstring, "new com.esotericsoftware.kryo.kryo5.objenesis.strategy.Std",
                      said_of("K.kryo5." + no_constructor.substr(2) + "a.Hat"));
}

TEST(DoctorSystems, NoFallbackIsGivenWhereItWouldThrow) {
  for (const std::string& log :
       {no_constructor + "java.util.Arrays$ArrayList", no_constructor + "java.util.UUID",
        no_constructor + "a.Hats\n>K.serializers.CollectionSerializer.create",
        std::string("K.KryoException: Class cannot be created (non-static member class): a.Shop$Hat")}) {
    EXPECT_EQ(rules_of(examine({trace(log)})), "log.constructor");
    EXPECT_PRED_FORMAT2(IsNotSubstring, "InstantiatorStrategy", said_of(log));
  }
}

}  // namespace
}  // namespace kryopp::test
