#include "support/program.hpp"

#include "support/errors.hpp"
#include "support/files.hpp"

namespace kryopp::test {
namespace {

std::string jvm_stream_path(const std::string& name) { return data_path("streams/" + name); }
std::string click_json() { return read_file(data_path("json/click.jsonl")).text(); }

Outcome run_with_jar(Arguments arguments, Bytes input = {}) {
  arguments.insert(arguments.end(), {"--classpath", data_path("app-2.13.jar")});
  return run_kryopp(std::move(arguments), input);
}

TEST(WithNoWriterNamed, TheSettingsAreDetectedAndAnnounced) {
  for (const Outcome& outcome : {run_with_jar({"dump", jvm_stream_path("spark41-click.bin")}),
                                 run_with_jar({"dump", "-"}, jvm_file("spark41-click.bin"))}) {
    EXPECT_TRUE(fails(outcome, 0, "the bytes fit --spark 4.3"));
    EXPECT_EQ(outcome.out, click_json());
  }
}

TEST(WithNoWriterNamed, APipeLosesNothingToTheSample) {
  const std::string clicks = repeated(jvm_file("spark41-click.bin").text(), 2100);
  EXPECT_EQ(run_with_jar({"convert", "-", "-o", "-"}, bytes_of(clicks)).out, clicks);
  EXPECT_TRUE(
      contains(run_with_jar({"profile", "-", "--sample", "4k"}, bytes_of(clicks)).out, "10,500 records"));
}

TEST(WithNoWriterNamed, RegistrationsAloneAreEnough) {
  const Outcome outcome = run_with_jar({"dump", jvm_stream_path("spark41-click-registered-safe.bin"),
                                        "--conf", "spark.kryo.classesToRegister=com.example.events.Click"});
  EXPECT_TRUE(fails(outcome, 0, "--conf spark.kryo.unsafe=false"));
  EXPECT_EQ(outcome.out, click_json());
}

TEST(WithNoWriterNamed, AndNoJarTheClassNamesAreShown) {
  const Outcome outcome = run_kryopp({"dump", jvm_stream_path("spark41-order.bin")});
  EXPECT_TRUE(fails(outcome, 1, "com.example.events.Order, com.example.events.Item"));
  EXPECT_EQ(outcome.out, "");
}

TEST(WithNoWriterNamed, ASampleFolderBringsItsOwnSetupAndClasses) {
  const TemporaryFolder folder;
  folder.write("app/stage-0/part-00000", jvm_file("spark41-click-registered-safe.bin"));
  folder.write("app/stage-0/classes.jar", read_file(data_path("app-2.13.jar")));
  ASSERT_TRUE(
      prints(run_with_jar({"setup", "--spark", "4.1", "--conf", "spark.kryo.unsafe=false", "--register",
                           "com.example.events.Click", "-o", folder.path("app/stage-0/setup.json")}),
             ""));
  for (const char* input : {"app", "app/stage-0", "app/stage-0/part-00000"})
    EXPECT_TRUE(prints(run_kryopp({"dump", folder.path(input)}), click_json())) << input;
}

TEST(SetupOfAFile, IsPrintedAndCanBeSaved) {
  const std::string file = jvm_stream_path("spark41-click.to-no-references.bin");
  const std::string report = run_with_jar({"setup", file}).out;
  EXPECT_TRUE(report.starts_with("--spark 4.3 --conf spark.kryo.referenceTracking=false\n")) << report;
  EXPECT_TRUE(contains(report, "com.example.events.Click (by name)"));
  EXPECT_TRUE(contains(run_kryopp({"setup", jvm_stream_path("spark41-click.to-java.bin"), "--json"}).out,
                       "\"java\""));
  EXPECT_TRUE(fails(run_kryopp({"setup", "missing.bin"}), 1, "missing.bin"));

  const TemporaryFolder folder;
  ASSERT_EQ(run_with_jar({"setup", file, "-o", folder.path("found.json")}).status, 0);
  EXPECT_TRUE(prints(run_with_jar({"dump", file, "--setup", folder.path("found.json")}), click_json()));
  EXPECT_TRUE(prints(run_kryopp({"dump", file, "--setup", folder.path("found.json")}), click_json()));
}

TEST(AWrongSetting, IsRefusedBeforeAnythingIsPrinted) {
  Arguments arguments{"dump",   jvm_stream_path("spark41-click.bin"), "--spark", "4.1",
                      "--conf", "spark.kryo.referenceTracking=false"};
  const Outcome refused = run_with_jar(arguments);
  EXPECT_TRUE(fails(refused, 1, "It reads cleanly with --conf spark.kryo.referenceTracking=true\n"));
  EXPECT_EQ(refused.out, "");
  arguments.emplace_back("--as-given");
  EXPECT_TRUE(contains(run_with_jar(arguments).out, "\"itemId\":257"));
}

TEST(AWrongSetting, IsMendedByAddingTheSuggestedOptions) {
  const Buffer written = hex("03 01 'widget'  0a 40 23 00 00 00 00 00 00");
  EXPECT_TRUE(fails(run_kryopp({"dump", "-", "--kryo", "5"}, written), 1,
                    "It reads cleanly with --kryo 4 --references true\n"));
  EXPECT_TRUE(prints(run_kryopp({"dump", "-", "--kryo", "5", "--kryo", "4", "--references", "true"}, written),
                     "\"widget\"\n9.5\n"));
}

TEST(AWrongSetting, IsNoticedWhenRecordsFallApart) {
  const Buffer maps = hex(repeated("01 00 'java.util.HashMap' 01  03 82 6e  02 0e", 60));
  EXPECT_TRUE(fails(run_kryopp({"dump", "-", "--kryo", "5"}, maps), 1, "It reads cleanly with --kryo 4"));
}

TEST(AWrongSetting, ThatSpillsATinyMapIsRefused) {
  // Kryo 4 wrote {"n": 7} without references and with them, and an empty map with them.
  const std::vector<std::pair<const char*, std::string>> cases{
      {"01  03 82 6e  02 0e", "false"}, {"01 01  03 01 82 6e  02 0e", "true"}, {"01 00", "false"}};
  for (const auto& [body, references] : cases) {
    const Buffer map = hex("01 00 'java.util.HashMap'") + hex(body);
    const Outcome outcome = run_kryopp({"dump", "-", "--kryo", "5", "--references", references}, map);
    EXPECT_TRUE(fails(outcome, 1, "1 of one class under --kryo 4")) << body;
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_TRUE(
      prints(run_kryopp({"dump", "-", "--kryo", "5", "--as-given"}, hex("01 00 'java.util.HashMap' 01 00")),
             "{}\nnull\n"));
  // Without references, Kryo 5 finds an empty map there, and then fails.
  const Outcome failed =
      run_kryopp({"dump", "-", "--kryo", "5"}, hex("01 00 'java.util.HashMap' 01 01  03 01 82 6e  02 0e"));
  EXPECT_TRUE(fails(failed, 1, "Try --kryo 4 --references true,"));
  EXPECT_EQ(failed.out, "");
  // Kryo 5's own map, with one record after it.
  EXPECT_TRUE(prints(
      run_kryopp({"dump", "-", "--kryo", "5"}, hex("01 00 'java.util.HashMap' 02  03 82 6e 02 0e  02 02")),
      "{\"n\":7}\n1\n"));
}

TEST(AHeaderOfZeros, IsNotTakenForNullRecords) {
  const Buffer words = hex(repeated("03 'some words'", 40));
  for (const Arguments& arguments : {Arguments{"dump", "-"}, Arguments{"dump", "-", "--kryo", "5"}}) {
    for (const Buffer& bytes : {hex("00 00 00 00") + words, hex(repeated("00 00 00 00 03 'ab'", 3)),
                                hex("00 00 00 00") + words + hex("00") + words}) {
      const Outcome outcome = run_kryopp(arguments, bytes);
      EXPECT_TRUE(fails(outcome, 1, "begins with 4 zero bytes"));
      EXPECT_EQ(outcome.out, "");
    }
  }
  EXPECT_TRUE(
      prints(run_kryopp({"dump", "-", "--kryo", "5", "--skip-bytes", "2"}, hex("00 00 02 02")), "1\n"));
}

TEST(AHeaderOfZeros, IsNotSeenWhereNullsAreLikely) {
  const auto dump = [](const char* bytes) { return run_kryopp({"dump", "-", "--kryo", "5"}, hex(bytes)); };
  EXPECT_TRUE(prints(dump("00 02 02"), "null\n1\n"));
  EXPECT_TRUE(prints(dump("00 00 00"), "null\nnull\nnull\n"));
  EXPECT_TRUE(prints(dump("00 00 02 02 00 02 04"), "null\nnull\n1\nnull\n2\n"));
  EXPECT_TRUE(
      prints(run_kryopp({"dump", "-", "--kryo", "5", "--as-given"}, hex("00 00 02 02")), "null\nnull\n1\n"));
}

TEST(AWrongSetting, IsNotHiddenByALimit) {
  const Buffer bytes = hex("02 02  02 04  7f 7f 7f");
  EXPECT_TRUE(fails(run_kryopp({"dump", "-", "--kryo", "4", "--limit", "1"}, bytes), 1, "may be wrong too"));
  EXPECT_TRUE(prints(run_kryopp({"dump", "-", "--kryo", "4", "--limit", "1", "--as-given"}, bytes), "1\n"));
}

TEST(ACustomSerializer, IsNotTakenForUnsafeOutput) {
  const Buffer sizes = hex(repeated("01 00 'geo.Size'  80 07 00 00  38 04 00 00", 50));
  Arguments arguments{"dump", "-", "--classpath", data_path("size/size.jar")};
  EXPECT_TRUE(fails(run_kryopp(arguments, sizes), 1, "a custom serializer for geo.Size, geo.Size$Writer"));
  arguments.insert(arguments.end(), {"--kryo", "5"});
  EXPECT_TRUE(fails(run_kryopp(arguments, sizes), 1, "a custom serializer for geo.Size"));
}

Outcome dump_replies(const char* bytes) {
  return run_kryopp({"dump", "-", "--preset", "redisson"}, hex(bytes));
}

TEST(RedisReplies, EachEndsWithANewline) {
  EXPECT_TRUE(prints(dump_replies("03 'ab'"), "\"ab\"\n"));
  EXPECT_TRUE(prints(dump_replies("03 'ab' 0a"), "\"ab\"\n"));
  EXPECT_TRUE(prints(dump_replies("03 'ab' 0d 0a  03 'cd' 0d 0a"), "\"ab\"\n\"cd\"\n"));
  // A Double begins with the same byte, and the 5 ends with it.
  EXPECT_TRUE(prints(dump_replies("0a 00 00 00 00 00 00 04 40 0a  02 0a 0a"), "2.5\n5\n"));
  EXPECT_TRUE(prints(dump_replies("02 0a"), "5\n"));
}

TEST(RedisReplies, AMissingKeyIsNeverADouble) {
  EXPECT_TRUE(fails(dump_replies("0a"), 1, "a key that does not exist"));
  // The neighbour of each empty line takes eight bytes and a newline, as a Double would.
  for (const char* replies :
       {"03 'ab' 0a  0a  03 'charlie' 0a", "03 'ab' 0a  0a  03 'PRODUCA' 0a",
        "03 'ab' 0a  0a  03 'ab' 0a 03 'cde' 0a", "03 'ab' 0a  0a  03 'a longer one' 0a"}) {
    const Outcome outcome = dump_replies(replies);
    EXPECT_TRUE(fails(outcome, 1, "MGET")) << replies;
    EXPECT_EQ(outcome.out, "\"ab\"\n");
  }
}

TEST(RedisReplies, AValueMustBeUsedUp) {
  const Outcome outcome = dump_replies("03 'ab' 00 02 04");
  EXPECT_TRUE(fails(outcome, 1, "offset 3: the value ends here"));
  EXPECT_EQ(outcome.out, "");
  EXPECT_TRUE(prints(dump_replies("03 'ab' 03 'cd'"), "\"ab\"\n\"cd\"\n"));
}

TEST(RedisReplies, OfAFailedCommandAreAnError) {
  EXPECT_TRUE(fails(dump_replies(""), 1, "the input is empty"));
  const TemporaryFolder folder;
  EXPECT_TRUE(fails(run_kryopp({"profile", folder.write("empty.bin", Bytes()), "--preset", "redisson"}), 1,
                    "the input is empty"));
  EXPECT_TRUE(prints(run_kryopp({"dump", "-", "--preset", "redisson", "--as-given"}, Bytes()), ""));
  EXPECT_TRUE(fails(
      run_kryopp({"dump", "-", "--preset", "redisson"}, bytes_of("NOAUTH Authentication required.\n\n")), 1,
      "Redis has answered with an error: NOAUTH"));
}

TEST(RedisReplies, CountersAreNumbers) {
  const auto dump = [](std::string_view text) {
    return run_kryopp({"dump", "-", "--preset", "redisson"}, bytes_of(text));
  };
  EXPECT_TRUE(prints(dump("1\n-9223372036854775808\r\n3.0\n0.0000000010\n10000000000000000000000000"),
                     "1\n-9223372036854775808\n3.0\n1e-09\n1e+25\n"));
  EXPECT_TRUE(
      prints(dump_replies("03 'ab' 0a  0a 00 00 00 00 00 00 04 40 0a  34 32 0a"), "\"ab\"\n2.5\n42\n"));
  // A missing key, and then as many digits as a Double has bytes.
  EXPECT_TRUE(fails(dump("\n12345678\n"), 1, "a key that does not exist"));
  EXPECT_TRUE(fails(dump("7\n\n12345678\n"), 1, "a key that does not exist"));
  EXPECT_TRUE(fails(dump("12ab\n"), 1, "no class is registered"));
  EXPECT_TRUE(fails(
      run_kryopp({"dump", "-", "--preset", "redisson", "--register", "java.util.UUID=47"}, bytes_of("1\n")),
      1, "java.util.UUID"));
}

TEST(RedisReplies, ShortBlocksOfSnappyAreToldFromBareValues) {
  EXPECT_TRUE(prints(dump_replies("03 08 03 'hi' 0a"), "\"hi\"\n"));
  // These are also one block that holds a Double.
  EXPECT_TRUE(prints(dump_replies("09 20 0a  03 'charlie' 0a"), "16\n\"charlie\"\n"));
}

Outcome run_on_hash(Arguments arguments, const char* bytes) {
  arguments.insert(arguments.end(), {"-", "--preset", "redisson", "--kind", "hash"});
  return run_kryopp(std::move(arguments), hex(bytes));
}

TEST(ARedisHash, IsKeysWithTheirValues) {
  // An RMap, one under addAndGet, an RMapCache, one under addAndGet, and that with SnappyCodecV2.
  for (const char* replies : {"03 'bob' 0a  02 0a 0a", "03 'bob' 0a  35 0a",
                              "03 'bob' 0a  00000000804f2241 0200000000000000 020a 0a",
                              "03 'bob' 0a  0000000000000000 0100000000000000 35 0a",
                              "04 0c 03 'bob' 0a  0000000000000000 0400000000000000 0204020a 0a"}) {
    EXPECT_TRUE(prints(run_on_hash({"dump"}, repeated(replies, 2).c_str()), repeated("[\"bob\",5]\n", 2)))
        << replies;
    EXPECT_TRUE(prints(dump_replies(replies), "\"bob\"\n5\n")) << replies;
  }
  const char* two = "03 'en' 0a 03 'hello' 0a  03 'de' 0a 03 'hallo' 0a";
  EXPECT_TRUE(contains(run_on_hash({"profile"}, two).out, "2 records in 18 B"));
  EXPECT_TRUE(
      prints(run_on_hash({"convert", "-o", "-"}, two), hex("03 'en' 03 'hello' 03 'de' 03 'hallo'").text()));
}

TEST(ARedisHash, NeedsBothHalvesAndThePreset) {
  EXPECT_TRUE(fails(run_on_hash({"dump"}, "03 'en' 0a"), 1, "a key that has no value"));
  EXPECT_TRUE(fails(run_on_hash({"dump"}, "0a"), 1, "a key that does not exist"));
  EXPECT_TRUE(fails(run_kryopp({"dump", "-", "--kryo", "5", "--kind", "hash"}), 2, "--preset redisson"));
}

}  // namespace
}  // namespace kryopp::test
