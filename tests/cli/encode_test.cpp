// dump --exact and encode, as commands.

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace kryopp::test {
namespace {

Outcome run_on_events(Arguments arguments, std::string_view input = {}) {
  arguments.insert(arguments.end(), {"--spark", "4.1", "--classpath", data_path("app-2.13.jar")});
  return run_kryopp(std::move(arguments), bytes_of(input));
}

const std::string two_texts = "{\"@class\":\"java.lang.String\",\"@value\":\"ab\"}\n{\"@value\":null}\n";

TEST(Encode, GivesWhatConvertGives) {
  const std::string classes = "--classpath=" + data_path("spark/app.jar") + ':' + data_path("app-java.jar");
  for (const Arguments& source : std::vector<Arguments>{
           {"../../examples/sample/shuffle_0_0_0.data", "--spark", "4.1", "--partition", "3"},
           {"spark/objects", "--spark", "4.1"},
           {"streams/javaser-shared.bin"},
           {"streams/javaser-spark41-reset-every-3.bin", "--spark", "4.1", "--conf",
            "spark.serializer=org.apache.spark.serializer.JavaSerializer"}}) {
    const auto run = [&](Arguments arguments, std::string_view input = {}) {
      arguments.insert(arguments.end(), source.begin() + 1, source.end());
      arguments.push_back(classes + ':' + data_path("app-2.13.jar") + ':' +
                          source_path("examples/sample/orders.jar"));
      return run_kryopp(std::move(arguments), bytes_of(input));
    };
    const Outcome converted = run({"convert", data_path(source[0]), "-o", "-"});
    ASSERT_EQ(converted.status, 0) << converted.err;
    EXPECT_TRUE(prints(run({"encode", "-", "-o", "-"}, run({"dump", data_path(source[0]), "--exact"}).out),
                       converted.out));
  }
}

TEST(Encode, NeedsLeaveToLoseWhatTheClasspathLacks) {
  const Arguments options{"--kryo",      "4",
                          "--register",  "com.example.shop.Account@compatible",
                          "--classpath", data_path("app-java.jar")};
  const auto run = [&](Arguments arguments, std::string_view input = {}) {
    arguments.insert(arguments.end(), options.begin(), options.end());
    return run_kryopp(std::move(arguments), bytes_of(input));
  };
  const std::string json =
      run({"dump", data_path("streams/kryo4-compatible-older-class.bin"), "--exact"}).out;
  EXPECT_TRUE(fails(run({"encode", "-", "-o", "-"}, json), 1, "--allow-loss"));
  EXPECT_EQ(run({"encode", "-", "-o", "-", "--allow-loss"}, json).out,
            jvm_file("kryo4-compatible-older-class.upgraded.bin").text());
}

TEST(Encode, WritesEachValueInItsFraming) {
  const auto framed = [](const char* framing) {
    return run_on_events({"encode", "-", "-o", "-", "--to-framing", framing}, two_texts);
  };
  EXPECT_TRUE(prints(framed("hex"), "030161e2\n00\n"));
  // That option describes what dump has read, as it does for convert.
  EXPECT_TRUE(prints(run_on_events({"encode", "-", "-o", "-", "--framing", "hex"}, two_texts),
                     hex("030161e2 00").text()));
  EXPECT_TRUE(prints(framed("base64"), "AwFh4g==\nAA==\n"));
  EXPECT_TRUE(prints(framed("length"), hex("00000004 030161e2 00000001 00").text()));
}

TEST(Encode, TakesTextAsEditorsSaveIt) {
  std::string utf16 = "\xff\xfe";
  for (const char c : two_texts) utf16 += {c, '\0'};
  for (const std::string& text : {"\xef\xbb\xbf\r\n" + two_texts + "\r\n", utf16})
    EXPECT_TRUE(prints(run_on_events({"encode", "-", "-o", "-"}, text), hex("030161e2 00").text()));
}

TEST(Encode, WritesNothingUnlessAllIsGood) {
  const TemporaryFolder folder;
  const std::string json = repeated(two_texts, 3000) + "5\n";
  const Outcome piped = run_on_events({"encode", "-", "-o", "-"}, json);
  EXPECT_TRUE(fails(piped, 1, "standard input, line 6001"));
  EXPECT_EQ(piped.out, "");
  EXPECT_EQ(run_on_events({"encode", "-", "-o", folder.path("out")}, json).status, 1);
  EXPECT_TRUE(fails(run_on_events({"encode", "-", "-o", folder.path("out")}, "\n"), 1, "no records"));
  EXPECT_TRUE(folder.names().empty());
}

TEST(Encode, WritesAnEmptyStreamOnlyForOneThatWasDumped) {
  const TemporaryFolder folder;
  const std::string json = run_on_events({"dump", "-", "--exact"}).out;
  const Outcome empty = run_on_events({"encode", "-", "-o", folder.path("new")}, json);
  EXPECT_EQ(empty.status, 0);
  EXPECT_TRUE(contains(empty.err, "no records"));
  EXPECT_TRUE(
      fails(run_on_events({"encode", "-", "-o", folder.write("old", hex("00"))}, json), 1, "left as it was"));
  EXPECT_TRUE(fails(run_on_events({"encode", "-", "-o", "-"}, R"({"@version":1,"@empty":true,"a":1})"), 1,
                    "no record"));
}

TEST(Encode, AsksHowThePlainViewIsToBeWritten) {
  const Bytes json = bytes_of(two_texts);
  EXPECT_TRUE(fails(run_kryopp({"encode", "-", "-o", "-"}, json), 2, "--java"));
  EXPECT_TRUE(
      prints(run_kryopp({"encode", "-", "-o", "-", "--java"}, json), hex("aced0005 7400026162 70").text()));
  EXPECT_TRUE(
      prints(run_kryopp({"encode", "-", "-o", "-", "--kryo", "5", "--root", "int"}, bytes_of("7")), "\x0e"));
}

}  // namespace
}  // namespace kryopp::test
