// tests/data/registrators has the code, and in expected.tsv what the JVM makes of it.

#include <kryopp/kryopp.hpp>

#include "interp/registrators.hpp"
#include "plan/plan.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace kryopp::test {
namespace {

const std::string java_cases = data_path("registrators/java.jar");

SetupBuilder job_with(const std::string& registrator, const std::string& release = "4.1") {
  const std::string scala =
      data_path(release == "3.5" ? "registrators/scala-2.12.jar" : "registrators/scala-2.13.jar");
  SparkSettings settings;
  settings.set("spark.kryo.registrator", registrator).set("spark.kryo.unsafe", "false");
  return spark(release, settings).classes(classpath(java_cases + ':' + scala));
}

Setup followed(const std::string& system, const std::string& name) {
  if (system != "5") {
    SetupBuilder job = job_with(name, system);
    run_registrators(job);
    return job.build();
  }
  SetupBuilder application = kryo5().classes(classpath(java_cases));
  run_configuration(application, "reg.Factories." + name);
  return application.build();
}

void expect_as_on_the_jvm(const Setup& setup, const Buffer& parcel, const std::string& ids) {
  for (const std::string& entry : split(ids, ' '))
    EXPECT_EQ(setup.class_with_id(std::stoi(entry)), entry.substr(entry.find('=') + 1));
  Record record;
  ASSERT_TRUE(ValueReader(setup, parcel).read(record));
  EXPECT_EQ(record.value()["id"].as_integer(), 300);
  EXPECT_EQ(record.value()["label"]["text"].as_string(), "fragile");
  EXPECT_EQ(to_json(record.value()["tags"]), R"(["aa","bb"])");
  ValueWriter writer(setup);
  writer.write(record);
  EXPECT_EQ(Buffer(writer.bytes()), parcel);
}

Buffer parcel_of(const std::string& name) {
  for (const std::string& row : split(read_file(data_path("registrators/expected.tsv")).text(), '\n')) {
    if (const std::vector<std::string> cells = split(row, '\t'); cells.at(1) == name) return hex(cells.at(2));
  }
  throw std::out_of_range(name);
}

Arguments under_registrator(const std::string& name, Arguments arguments) {
  arguments.insert(arguments.end(), {"--spark", "4.1", "--classpath", java_cases, "--conf",
                                     "spark.kryo.unsafe=false", "--conf", "spark.kryo.registrator=" + name});
  return arguments;
}

TEST(Registrators, GiveTheIdsAndBytesOfTheJvmAndCanBeSaved) {
  const std::vector<std::string> rows = split(read_file(data_path("registrators/expected.tsv")).text(), '\n');
  ASSERT_GT(rows.size(), 20U);
  for (const std::string& row : rows) {
    const std::vector<std::string> cells = split(row, '\t');
    SCOPED_TRACE(cells.at(0) + ' ' + cells.at(1));
    const kryopp::Setup setup = followed(cells[0], cells[1]);
    expect_as_on_the_jvm(setup, hex(cells.at(2)), cells.at(3));
    expect_as_on_the_jvm(parse_setup(format_setup(setup)).classes(classpath(java_cases)).build(),
                         hex(cells[2]), cells[3]);
  }
}

TEST(Registrators, AreRefusedWhereTheirCallsAreNotKnown) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"Environment", "reads the environment"},
      {"Files", "calls java.io.File.delete"},
      {"HashOrder", "java.util.HashSet, whose order"},
      {"MissingHelper", "calls reg.Absent.use, but reg.Absent is not on the classpath"},
      {"SetByTheJob", "can have set reg.Refused$SetByTheJob.type"},
      {"FilledByTheJob", "can have filled reg.Refused$FilledByTheJob.TYPES"},
      {"FilledByACallback", "calls java.util.ServiceLoader.load"},
      {"FilledInABranch", "calls java.lang.System.nanoTime"},
      {"Probe", "calls java.lang.Class.getMethod"},
      {"Bundled", "whether there is a class org.apache.avro.util.Utf8"},
      {"Throwing", "throws java.lang.IllegalStateException: not \\x1b today"}};
  for (const auto& [name, reason] : cases) {
    const Outcome outcome = run_kryopp(under_registrator("reg.Refused$" + name, {"setup"}));
    EXPECT_TRUE(fails(outcome, 1, reason));
    EXPECT_TRUE(contains(outcome.err, "reg.Refused$" + name + ".registerClasses "));
    EXPECT_TRUE(contains(outcome.err, "export the job's setup with kryopp-spark.jar"));
  }
  EXPECT_ERROR(unsupported, "reg.Model$A before it is registered",
               followed("4.1", "reg.Refused$AskedForTooEarly"));
  EXPECT_TRUE(fails(run_kryopp(under_registrator("no.Such", {"setup"})), 2,
                    "no.Such, which is not on the classpath"));
}

TEST(Registrators, EndWithinTheLimits) {
  for (const auto& [name, limit] :
       {std::pair{"Endless", "steps"}, {"Recursive", "calls"}, {"Greedy", "bytes of memory"}}) {
    SetupBuilder job = job_with(std::string("reg.Refused$") + name);
    EXPECT_ERROR(limit, limit,
                 detail::interp::run_registrators(detail::BuilderAccess::recipe(job), {},
                                                  {.steps = 200'000, .memory = 1 << 20}));
  }
}

TEST(Registrators, SayWhatIsAssumed) {
  SetupBuilder job = job_with("reg.Followed$ByName,reg.Followed$Property");
  const std::vector<std::string> assumed = run_registrators(job);
  ASSERT_EQ(assumed.size(), 2U);
  EXPECT_TRUE(
      contains(assumed[0], "java.util.NoSuch, no.Other, no.Such, org.apache.spark.util.NoSuch, reg.Absent"));
  EXPECT_TRUE(contains(assumed[1], "reg.audit and reg.first, which kryopp takes as unset"));
}

TEST(Registrators, ReadTheSystemPropertiesThatAreGiven) {
  const Outcome outcome = run_kryopp(under_registrator(
      "reg.Followed$Property", {"setup", "-o", "-", "--system-property", "reg.first=77", "--conf",
                                "spark.executor.extraJavaOptions=-Xss4m -Dreg.audit=true -Dreg.first=5"}));
  EXPECT_EQ(outcome.err, "");
  const kryopp::Setup saved = parse_setup(outcome.out).build();
  EXPECT_EQ(saved.id_of("reg.Model$A"), 44);
  EXPECT_EQ(saved.id_of("reg.Model$B"), 77);
}

TEST(Registrators, LeaveASerializerThatIsNotKnownToTheRecordsOfItsClass) {
  const Arguments in_doubt = under_registrator("reg.Refused$SerializerInDoubt", {"dump", "-"});
  EXPECT_TRUE(prints(run_kryopp(in_doubt, hex("02 04")), "2\n"));
  EXPECT_TRUE(fails(run_kryopp(in_doubt, parcel_of("reg.Followed$GlobalConfig")), 1,
                    "whose layout kryopp does not know"));
}

TEST(Registrators, RunAgainForTheTarget) {
  const auto converted = [](const char* name, const char* option, const char* value) {
    return run_kryopp(under_registrator(name, {"convert", "-", "-o", "-", option, value}), parcel_of(name));
  };
  // Its setReferences wins over the setting.
  EXPECT_TRUE(
      prints(converted("reg.Followed$ReferencesLater", "--to-conf", "spark.kryo.referenceTracking=false"),
             parcel_of("reg.Followed$ReferencesLater").text()));
  EXPECT_TRUE(
      prints(converted("reg.Followed$Lambdas", "--to-conf", "spark.kryo.registrator=reg.Followed$Loops"),
             parcel_of("reg.Followed$Loops").text()));
  EXPECT_TRUE(prints(converted("reg.Followed$Lambdas", "--to-register", "reg.Model$Colour"),
                     parcel_of("reg.Followed$Lambdas").text()));
}

TEST(ConfiguredBy, TakesAnInitialiserAndSaysWhatElseItNeeds) {
  const auto run = [](const char* method, const char* system = "--kryo=5") {
    return run_kryopp(
        {"convert", "-", "-o", "-", system, "--classpath", java_cases, "--configured-by", method},
        parcel_of("referencesLater"));
  };
  EXPECT_TRUE(prints(run("reg.Factories$Holder.<clinit>"), parcel_of("referencesLater").text()));
  EXPECT_TRUE(fails(run("reg.Factories.byArgument"), 1, "reg.Factories.byArgument is given a boolean"));
  EXPECT_TRUE(fails(run("reg.Factories.newKryo"), 2, "reg.Factories has no method newKryo"));
  EXPECT_TRUE(fails(run("reg.Model$Parcel.sample"), 2, "it makes no Kryo"));
  EXPECT_TRUE(fails(run("reg.Factories"), 2, "Write CLASS.METHOD"));
  EXPECT_TRUE(fails(run("reg.Factories.ofInstance", "--spark=4.1"), 2, "is for a plain Kryo"));
}

}  // namespace
}  // namespace kryopp::test
