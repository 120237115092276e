// Other systems than Spark 3.5 and 4, and than a plain Kryo with its defaults. tests/data/README.md says what
// wrote the bytes.

#include <kryopp/kryopp.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace kryopp::test {
namespace {

Arguments with_options(Arguments command, const Arguments& options) {
  command.insert(command.end(), options.begin(), options.end());
  return command;
}

// Also under the setup file that the options are saved as.
void expect_round_trip(const Arguments& options, const Buffer& bytes, const std::string& json) {
  const TemporaryFolder folder;
  ASSERT_EQ(run_kryopp(with_options({"setup", "-o", folder.path("saved.json")}, options)).status, 0);
  for (const Arguments& source : {options, {"--setup", folder.path("saved.json")}}) {
    EXPECT_TRUE(prints(run_kryopp(with_options({"dump", "-"}, source), bytes), json + '\n'));
    EXPECT_TRUE(prints(run_kryopp(with_options({"convert", "-", "-o", "-"}, source), bytes), bytes.text()));
  }
}

Arguments under_kryo4(const std::string& class_name, const Arguments& more) {
  Arguments options{"--kryo", "4", "--classpath", data_path("systems/systems.jar"), "--register", class_name};
  for (const char* name : {"ArrayList", "TreeMap", "TreeSet", "HashMap"})
    options.insert(options.end(), {"--register", std::string("java.util.") + name});
  return with_options(options, more);
}

TEST(FastOutput, HasFixedWidthsInBigEndianOrder) {
  expect_round_trip(
      under_kryo4("sys.Systems$Numbers", {"--fast-output", "true"}),
      hex("0c010103000000010000012c0000010000000000100100000001030161e10900000000000000053fe0000000000000ffff"
          "fffd"),
      R"({"@class":"sys.Systems$Numbers","ints":[1,300],"large":1099511627776,"map":{"aa":5},"real":0.5,"small":-3})");
  EXPECT_TRUE(fails(run_kryopp({"setup", "--kryo", "5", "--fast-output", "true"}), 2, "only Kryo 4"));
}

TEST(FastOutput, IsDetectedAndIsNotTakenForUnsafeOutput) {
  const Buffer numbers = hex("02 00 00 00 05  02 00 00 01 00  02 00 00 00 07");
  EXPECT_TRUE(fails(run_kryopp({"dump", "-", "--kryo", "4"}, numbers), 1,
                    "It reads cleanly with --fast-output true\n"));
  const Outcome detected = run_kryopp({"dump", "-"}, numbers);
  EXPECT_TRUE(fails(detected, 0, "the bytes fit --kryo 4 --fast-output true"));
  EXPECT_EQ(detected.out, "5\n256\n7\n");
  // Numbers in fields alone do not show it.
  const Buffer periods = hex(repeated("0c 01  00 00 00 02  00 00 00 03  00 00 00 1b", 5));
  EXPECT_TRUE(fails(run_kryopp({"dump", "-", "--register", "java.time.Period@field"}, periods), 2,
                    "a custom serializer would write the same"));
}

TEST(OptimizedGenerics, OfKryo4LeaveOutFinalClassesOneLevelDeep) {
  const Buffer route =
      hex("0c010d0101030163e30f010001010e0d01010d0101030162e20e0100010161e102020d0102014f6261ee00");
  expect_round_trip(
      under_kryo4("sys.Systems$Route", {"--optimized-generics", "true"}), route,
      R"({"@class":"sys.Systems$Route","bounded":["cc"],"ids":[7],"nested":[["bb"]],"notes":{"aa":1},"ports":["Oban",null]})");
  EXPECT_TRUE(fails(run_kryopp(with_options({"dump", "-"}, under_kryo4("sys.Systems$Route", {})), route), 1,
                    "It reads cleanly with --optimized-generics true"));
  EXPECT_TRUE(fails(run_kryopp(with_options({"dump", "-"},
                                            under_kryo4("sys.Systems$Box", {"--optimized-generics", "true"})),
                               hex("0c 01 00")),
                    1, "this sys.Systems$Box depend on the type arguments"));
}

TEST(OptimizedGenerics, OfKryo4TellAClassItsArguments) {
  const auto options = [](const char* name) { return under_kryo4(name, {"--optimized-generics", "true"}); };
  expect_round_trip(
      options("sys.Systems$Store"), hex("0c 01  01 00 'sys.Systems$Box' 01 01 0e  01 00 01 09 10"),
      R"({"@class":"sys.Systems$Store","count":{"@class":"sys.Systems$Box","value":7},"other":{"@class":"sys.Systems$Box","value":8}})");
  // The list does not tell its box anything, so that goes by what the array has told its own.
  const Buffer start = hex("0c 01  01 00 'sys.Systems$Shelf' 01  01 01 '[Lsys.Systems$Box;' 01");
  const Buffer depot =
      start +
      hex("02 01 02 'sys.Systems$Box' 01 01 'cc'  10 01 01 01 'aa' 01 'bb'  0d 01 01 01 02 01 01 'dd'");
  expect_round_trip(
      options("sys.Systems$Depot"), depot,
      R"({"@class":"sys.Systems$Depot","shelf":{"@class":"sys.Systems$Shelf","boxes":[{"@class":"sys.Systems$Box","value":"cc"}],)"
      R"("labels":{"aa":"bb"},"spare":[{"@class":"sys.Systems$Box","value":"dd"}]}})");
  // With an empty array it goes by an earlier record, which another Kryo may have written.
  const Buffer untold =
      start + hex("01  10 01 01 01 'aa' 01 'bb'  0d 01 01 01 02 'sys.Systems$Box' 01 01 'dd'");
  EXPECT_TRUE(fails(run_kryopp(with_options({"dump", "-"}, options("sys.Systems$Depot")), depot + untold), 1,
                    "depend on the type arguments of objects that were written before it"));
}

TEST(AVendorsTable, IsSavedAndComesAroundTheJobsClasses) {
  const std::string text =
      R"({"version": 1, "spark": "3.5", "register": ["java.util.UUID"], "baseRegistrations": {
      "before": [{"class": "[I", "serializer": "IntArraySerializer"}],
      "after": [{"class": "java.util.UUID", "serializer": "chill.java.UUIDSerializer", "replaces": true}, {"class": "[J"}]}})";
  const auto setup = parse_setup(format_setup(parse_setup(text).build())).build();
  EXPECT_EQ(setup.id_of("[I"), 10);
  EXPECT_EQ(setup.id_of("java.util.UUID"), 11);
  EXPECT_EQ(setup.id_of("[J"), 12);
  EXPECT_TRUE(contains(format_setup(setup), R"("replaces": true)"));
  EXPECT_FALSE(contains(format_setup(spark("3.5").build()), "baseRegistrations"));
}

TEST(OptimizedGenerics, ThatAreOffInKryo5AreDetected) {
  const Outcome outcome = run_kryopp(
      {"dump", "-", "--classpath", data_path("registrators/java.jar")},
      hex("01 00 'reg.Model$Parcel' d804 00 'box' 80 01 01 'java.util.ArrayList' 83 03 00 'aa' 'bb'"));
  EXPECT_TRUE(contains(outcome.err, "--optimized-generics false"));
  EXPECT_TRUE(contains(outcome.out, R"("tags":["aa","bb"])"));
}

TEST(OptimizedGenerics, OtherThanTheDefaultAreRefusedByTypedCodeAndBreakOldBytes) {
  const std::string text = R"({"version": 1, "kryo": 5, "optimizedGenerics": false})";
  EXPECT_ERROR(unsupported, "setOptimizedGenerics",
               Writer(parse_setup(text).build()).write<jvm::ArrayList<>>(std::vector<std::string>{"aa"}));
  const TemporaryFolder folder;
  const Outcome compared = run_kryopp({"setup", "--diff", folder.write("old.json", bytes_of(text)),
                                       folder.write("new.json", bytes_of(R"({"version": 1, "kryo": 5})"))});
  EXPECT_EQ(compared.status, 1);
  EXPECT_TRUE(contains(compared.out, "optimizedGenerics has changed"));
}

TEST(Jdk, SaysWhichFieldsItsClassesHave) {
  expect_round_trip(
      {"--spark", "3.5", "--jdk", "8"},
      hex("01 00 'java.lang.StackTraceElement' 01 01 'a.B' 01 'B.java' 07000000 01 'run'"),
      R"({"@class":"java.lang.StackTraceElement","declaringClass":"a.B","fileName":"B.java","lineNumber":7,"methodName":"run"})");
  EXPECT_TRUE(
      fails(run_kryopp({"dump", "-", "--spark", "3.3"},
                       hex("01 00 'java.lang.StackTraceElement' 01 01 'Main' 01 'Main.java' 0e 01 'run'")),
            1, "It reads cleanly with --jdk 8\n"));
  EXPECT_TRUE(fails(run_kryopp({"setup", "--kryo", "4", "--jdk", "9"}), 2, "8, 11, 17, 21 and 25"));
}

TEST(Pekko, ReadsAndWritesScalasValues) {
  Buffer bytes = hex("01 00 'org.apache.pekko.util.ByteString$ByteString1C' 01 02 01 02");
  std::string json = "[1,2]";
  for (const std::string& row : split(read_file(data_path("systems/pekko.tsv")).text(), '\n')) {
    bytes = bytes + hex(split(row, '\t').at(0));
    json += '\n' + split(row, '\t').at(1);
  }
  expect_round_trip({"--preset", "pekko"}, bytes, json);
  EXPECT_TRUE(prints(run_kryopp({"dump", "-", "--preset", "akka"}, bytes), json + '\n'));
}

Outcome dump_replies(const Buffer& bytes) { return run_kryopp({"dump", "-", "--preset", "redisson"}, bytes); }

TEST(Redisson, ValuesAreUnwrapped) {
  const std::string json = '"' + repeated("ab", 15) + "\"\n7\n";
  // A string and a number, from LZ4Codec, LZ4CodecV2, ZStdCodec and SnappyCodecV2.
  for (const char* replies :
       {"0000001f3f0361620200045062616261e2 0a 0000000220020e 0a",
        "0000001f3c0361620200c06162616261626162616261e2 0a 0000000220020e",
        "0000001f28b52ffd201f55000020036162e20100856e08 0d0a 0000000228b52ffd2002110000020e 0d0a",
        "1f080361626a020000e2 0a 0204020e 0a"}) {
    EXPECT_TRUE(prints(dump_replies(hex(replies)), json)) << replies;
  }
  // Entries of an RMapCache: one with an idle time, and one that is compressed.
  EXPECT_TRUE(prints(
      dump_replies(hex(
          "00000000 40775b41 0200000000000000 020e 0a  0000000000000000 0700000000000000 0000000220020e 0a")),
      "7\n7\n"));
  EXPECT_TRUE(prints(dump_replies(hex("00 0a 020e 0a")), "null\n7\n"));
  EXPECT_TRUE(fails(dump_replies(hex("0000000220020e 0a 0000001f3f0361")), 1, "is cut off"));
  EXPECT_TRUE(fails(dump_replies(hex("0000001f3f0361620900045062616261e2 0a")), 1, "does not decompress"));
}

TEST(Redisson, ValuesAreUnwrappedUnderFramingToo) {
  // Under LZ4, under Snappy, in an RMapCache, as a counter, and bare.
  const char* lines = "0000000220020e\n03080368e9\n00000000000000000200000000000000020e\n3432\n0920\n";
  EXPECT_TRUE(prints(run_kryopp({"dump", "-", "--preset", "redisson", "--framing", "hex"}, bytes_of(lines)),
                     "7\n\"hi\"\n7\n42\n16\n"));
}

TEST(LengthFraming, TakesOneValueAfterEachLength) {
  const Arguments dump{"dump", "-", "--kryo", "5", "--framing", "length"};
  EXPECT_TRUE(
      prints(run_kryopp(dump, hex("00000002 020e  ffffffff  00000000  00000003 03'aa'")), "7\n\"aa\"\n"));
  EXPECT_TRUE(prints(run_kryopp(with_options(dump, {"--skip-bytes", "1"}), hex("00000003 ff 020e")), "7\n"));
  EXPECT_TRUE(fails(run_kryopp(dump, hex("00000003 020e00")), 1, "the value ends before"));
  EXPECT_TRUE(fails(run_kryopp(dump, hex("00100000 020e")), 1, "ends after 2 of 1048576 bytes"));
  EXPECT_TRUE(fails(run_kryopp(dump, hex("7fffffff 020e")), 1, "--max-record-size"));
}

}  // namespace
}  // namespace kryopp::test
