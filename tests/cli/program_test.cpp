// The program, from its command line to its exit status.

#include "support/program.hpp"

#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>

#include <kryopp/version.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace kryopp::test {
namespace {

const std::string register_click = "spark.kryo.classesToRegister=com.example.events.Click";

std::string stream_path(const std::string& name) { return data_path("streams/" + name); }
std::string json_of(const std::string& group) {
  return read_file(data_path("json/" + group + ".jsonl")).text();
}
Buffer clicks() { return jvm_file("spark41-click.bin"); }

Outcome run_under_spark(Arguments arguments, Bytes input = {}) {
  arguments.insert(arguments.end(), {"--spark", "4.1", "--classpath", data_path("app-2.13.jar")});
  return run_kryopp(std::move(arguments), input);
}

TEST(Program, HasAVersion) { EXPECT_TRUE(prints(run_kryopp({"--version"}), "kryopp " KRYOPP_VERSION "\n")); }

TEST(Program, CompletesCommandsOptionsAndTheirValues) {
  EXPECT_TRUE(prints(run_kryopp({"--complete", "d"}), "dump\ndoctor\n"));
  EXPECT_TRUE(prints(run_kryopp({"--complete", "convert", "in", "--to-s"}),
                     "--to-spark\n--to-setup\n--to-system-property\n"));
  EXPECT_TRUE(prints(run_kryopp({"--complete", "dump", "--framing", ""}), "hex\nbase64\nlength\n"));
  EXPECT_TRUE(prints(run_kryopp({"--complete", "dump", "--spark", "3.5"}), "3.5\n3.5_2.13\n"));
  EXPECT_TRUE(prints(run_kryopp({"--complete", "dump", "--classpath", ""}), ""));
  EXPECT_TRUE(prints(run_kryopp({"--complete", "dump", "--hex", ""}), ""));
}

TEST(Program, ReadsAPropertiesFileOnceSoThatItMayBeAPipe) {
  const std::string file = stream_path("spark41-article-1000-clicks-registered.bin");
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_GT(write(ends[1], register_click.data(), register_click.size()), 0);
  close(ends[1]);
  const Outcome outcome = run_under_spark(
      {"convert", file, "-o", "-", "--properties-file", "/dev/fd/" + std::to_string(ends[0])});
  close(ends[0]);
  EXPECT_TRUE(prints(outcome, read_file(file).text()));
}

TEST(Program, EachHelpHasExamples) {
  for (const Arguments& arguments : {Arguments{"--help"},
                                     {"dump", "--help"},
                                     {"convert", "-h"},
                                     {"encode", "-h"},
                                     {"gen", "-h"},
                                     {"setup", "-h"},
                                     {"profile", "-h"},
                                     {"check", "-h"}}) {
    const Outcome outcome = run_kryopp(arguments);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(contains(outcome.out, "Examples:"));
  }
}

TEST(Program, NeedsNoOptionsForJavaSerialization) {
  const Buffer java = jvm_file("spark41-click.to-java.bin");
  EXPECT_EQ(split(run_kryopp({"dump", "-"}, java).out, '\n').size(), split(json_of("click"), '\n').size());
  EXPECT_TRUE(prints(run_kryopp({"convert", "-", "-o", "-"}, java), java.text()));
}

TEST(Program, WritesWhatSparksSerializerSettingNames) {
  const Buffer java = jvm_file("spark41-click.to-java.bin");
  EXPECT_TRUE(prints(run_under_spark({"convert", "-", "-o", "-"}, java), clicks().text()));
  const std::string choose_java = "spark.serializer=org.apache.spark.serializer.JavaSerializer";
  EXPECT_TRUE(
      prints(run_under_spark({"convert", "-", "-o", "-", "--to-conf", choose_java}, clicks()), java.text()));
}

TEST(Program, WrongUsageExitsWith2) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "Usage"},
      {"dumb", "--help"},
      {"dump --spark 4.1", "INPUT"},
      {"dump - --register a.A", "--spark RELEASE"},
      {"setup", "--spark RELEASE"},
      {"gen --spark 4.1", "CLASS"},
      {"gen a.A --spark 4.1 --nulls some", "--nulls"},
      {"gen a.A --spark 4.1 --cpp a.cpp", "must each name a file"},
      {"gen a.A --spark 4.1 --cpp a.cpp -o ./a.cpp", "the same file"},
      {"dump - --spark 9", "4.0, 4.1, 4.2, 4.3"},
      {"dump - --spark 4.1 --kryo 4", "excludes"},
      {"dump - --spark 4.1 --unsafe false", "spark.kryo.unsafe"},
      {"dump - --spark 4.1 --conf spark.kryo.unsafe", "KEY=VALUE"},
      {"dump - --kryo 4 --conf a=b", "plain Kryo"},
      {"dump - --kryo 4 --references maybe", "--references"},
      {"dump - --kryo 4 --register a.A=x", "not an id"},
      {"dump - --kryo 4 --register a.A@json", "no serializer"},
      {"dump - --kryo 4 --root a/A", "not a class name"},
      {"dump - --kryo 4 --framing octal", "--framing"},
      {"dump - --kryo 4 --classpath missing.jar", "missing.jar"},
      {"dump - --kryo 4 --max-record-size lots", "a size"},
      {"dump - --kryo 4 --max-depth -1", "above 0"},
      {"dump - --preset jedis", "redisson"},
      {"dump - --setup a.json --kryo 4", "excludes"},
      {"setup --diff a.json", "--diff"},
      {"convert - --kryo 4", "--output"},
      {"convert - -o - --kryo 4 --to-root a/A", "not a class name"},
  };
  for (const auto& [line, message] : cases) {
    const Outcome outcome = run_kryopp(split(line, ' '), hex("00"));
    EXPECT_TRUE(fails(outcome, 2, message)) << line;
    EXPECT_EQ(outcome.out, "") << line;
  }
}

TEST(Program, AFileThatCannotBeReadExitsWith1) {
  for (const char* line : {"dump missing.file --kryo 4", "dump - --setup missing.file",
                           "dump - --spark 4.1 --properties-file missing.file"})
    EXPECT_TRUE(fails(run_kryopp(split(line, ' ')), 1, "missing.file")) << line;
}

TEST(SetupCommand, PrintsTheTableOfIds) {
  const Outcome outcome = run_kryopp({"setup", "--spark", "4.1"});
  const std::vector<std::string> lines = split(outcome.out, '\n');
  const std::vector<std::string> rows = split(read_file(data_path("ids-spark-4.1.tsv")).text(), '\n');
  ASSERT_GT(lines.size(), rows.size());
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const std::vector<std::string> cells = split(rows[rows.size() - i], '\t');
    const std::string& line = lines[lines.size() - i];
    EXPECT_TRUE(line.starts_with(cells.at(0) + ' ') && contains(line, ' ' + cells.at(1) + ' ')) << line;
  }
  EXPECT_TRUE(contains(run_kryopp({"setup", "--kryo", "5", "--json"}).out,
                       R"({"id": 1, "class": "java.lang.String")"));
}

TEST(SetupCommand, SavesAFileThatNeedsNoJarAndComparesIt) {
  const TemporaryFolder folder;
  const std::string plain = folder.path("plain.json"), small = folder.path("small.json");
  ASSERT_TRUE(prints(run_under_spark({"setup", "-o", plain, "--record", "com.example.events.Click"}), ""));
  ASSERT_TRUE(prints(
      run_under_spark({"setup", "-o", small, "--conf", register_click, "--conf", "spark.kryo.unsafe=false"}),
      ""));
  const std::string small_clicks = jvm_file("spark41-click-registered-safe.bin").text();
  EXPECT_TRUE(prints(run_kryopp({"dump", "-", "--setup", plain}, clicks()), json_of("click")));
  EXPECT_TRUE(prints(run_kryopp({"convert", "-", "-o", "-", "--setup", plain, "--to-setup", small}, clicks()),
                     small_clicks));
  EXPECT_TRUE(prints(run_kryopp({"convert", "-", "-o", "-", "--setup", plain, "--to-conf", register_click,
                                 "--to-conf", "spark.kryo.unsafe=false"},
                                clicks()),
                     small_clicks));

  EXPECT_TRUE(prints(run_kryopp({"setup", "--diff", small, small, "--classpath", data_path("app-2.13.jar")}),
                     "Bytes that the old setup wrote will still read.\n"));
  const Outcome moved = run_kryopp({"setup", "--diff", plain, small});
  EXPECT_EQ(moved.status, 1);
  EXPECT_TRUE(contains(moved.out, "have moved up by 1"));
  EXPECT_EQ(run_kryopp({"setup", "--diff", small, small, "--classpath", class_folder()}).status, 1);
}

// The model's jar stands in for Spark's own.
void install_spark(const TemporaryFolder& home, const std::string& build) {
  home.write("jars/spark-core_" + build + ".jar", read_file(data_path("app-2.13.jar")));
}

TEST(SparkHome, SuppliesTheReleaseAndItsJars) {
  const TemporaryFolder home;
  install_spark(home, "2.13-4.1.2");
  EXPECT_TRUE(prints(run_kryopp({"dump", "-"}, clicks(), home.path()), json_of("click")));
  EXPECT_TRUE(prints(run_kryopp({"dump", "-", "--spark", "4.1.4"}, clicks(), home.path()), json_of("click")));
  EXPECT_TRUE(prints(run_kryopp({"convert", "-", "-o", "-"}, clicks(), home.path()), clicks().text()));
  EXPECT_TRUE(
      fails(run_kryopp({"dump", "-", "--spark", "4.2"}, clicks(), home.path()), 1, "not on the classpath"));
}

TEST(SparkHome, ThatCannotServeMattersOnlyIfItIsNeeded) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "no jars/spark-core"}, {"2.12-2.4.8", "known releases"}, {"2.13-3.1.3", "built for Scala 2.13"}};
  for (const auto& [build, message] : cases) {
    const TemporaryFolder home;
    if (!build.empty()) install_spark(home, build);
    EXPECT_TRUE(fails(run_kryopp({"dump", "-"}, hex("00"), home.path()), 2, message));
    EXPECT_TRUE(prints(run_kryopp({"dump", "-", "--spark", "3.5"}, hex("00"), home.path()), "null\n"));
    EXPECT_TRUE(prints(run_kryopp({"dump", "-", "--kryo", "4"}, hex("00"), home.path()), "null\n"));
  }
}

TEST(Dump, ReadsFilesAndStandardInputInOrder) {
  EXPECT_TRUE(prints(run_under_spark({"dump", stream_path("spark41-session.bin"), "-"}, clicks()),
                     json_of("session") + json_of("click")));
  EXPECT_TRUE(prints(run_under_spark({"dump", "-"}), ""));
}

TEST(Dump, ReadsThePartsOfAFolderInOrder) {
  const TemporaryFolder folder;
  folder.write("part-10", clicks());
  folder.write("part-9.bin", jvm_file("spark41-session.bin"));
  folder.write("_SUCCESS", hex("ff"));
  folder.write(".part-9.crc", hex("ff"));
  EXPECT_TRUE(prints(run_under_spark({"dump", folder.path()}), json_of("session") + json_of("click")));
}

TEST(Dump, TakesAPropertiesFileThatConfOverrides) {
  const std::string file = data_path("spark-defaults.conf");
  const Buffer bytes = jvm_file("spark41-properties-file.bin");
  EXPECT_TRUE(prints(run_under_spark({"dump", "-", "--properties-file", file}, bytes), json_of("session")));
  EXPECT_TRUE(fails(
      run_under_spark({"dump", "-", "--conf", "spark.kryo.unsafe=true", "--properties-file", file}, bytes), 1,
      "record 1"));
}

TEST(Dump, ACutLastRecordIsAnErrorAfterTheWholeOnes) {
  const Outcome outcome = run_under_spark({"dump", "-"}, clicks().first(255));
  EXPECT_TRUE(fails(outcome, 1, "kryopp: standard input: record 5, offset 252, field userId"));
  const std::string all = json_of("click");
  EXPECT_EQ(outcome.out, all.substr(0, all.rfind('{')));
}

TEST(Dump, BadInputExitsWith1) {
  EXPECT_TRUE(fails(run_under_spark({"dump", data_path("missing.bin")}), 1, "missing.bin"));
  EXPECT_TRUE(fails(run_kryopp({"dump", "-", "--spark", "4.1"}, clicks()), 1, "com.example.events.Click"));
  EXPECT_TRUE(fails(run_under_spark({"dump", "-", "--max-depth", "1"}, jvm_file("spark41-session.bin")), 1,
                    "--max-depth"));
  EXPECT_TRUE(
      fails(run_under_spark({"dump", "-", "--max-record-size", "20"}, clicks()), 1, "--max-record-size"));
}

TEST(Dump, NamesAnotherKindOfFileOnlyOnceItHasFailed) {
  EXPECT_TRUE(fails(run_under_spark({"dump", data_path("app-java.jar")}), 1, "--classpath"));
  EXPECT_TRUE(fails(run_under_spark({"dump", stream_path("spark41-hex.txt")}), 1, "--framing hex"));
  EXPECT_TRUE(fails(run_under_spark({"dump", "-"}, bytes_of("LZ4Block")), 1, "LZ4"));
  EXPECT_TRUE(prints(run_kryopp({"dump", "-", "--kryo", "4", "--root", "float"}, bytes_of("SEQ\6")),
                     "847467905024.0\n"));
}

TEST(Convert, WarnsOfNamesThatWouldHaveNoEffect) {
  const Arguments convert{"convert", "-", "-o", "-", "--to-conf"};
  for (const auto& [setting, message] :
       {std::pair("spark.kyro.unsafe=false", "no setting spark.kyro.unsafe"),
        {"spark.kryo.classesToRegister=com.example.Clik", "com.example.Clik, which is not on"}}) {
    Arguments arguments = convert;
    arguments.emplace_back(setting);
    EXPECT_TRUE(fails(run_under_spark(arguments, clicks()), 0, message));
  }
}

TEST(Convert, KeepsTheModeOfTheFileThatItReplaces) {
  namespace fs = std::filesystem;
  const TemporaryFolder folder;
  const std::string file = folder.write("data", clicks());
  const fs::perms shared = fs::perms::owner_all | fs::perms::group_all;
  fs::permissions(file, shared);
  EXPECT_TRUE(prints(run_under_spark({"convert", file, "-o", file}), ""));
  EXPECT_EQ(fs::status(file).permissions(), shared);
  EXPECT_TRUE(prints(run_under_spark({"convert", file, "-o", "/dev/stdout"}), clicks().text()));
}

TEST(Framing, LinesBecomeOneStream) {
  EXPECT_TRUE(
      prints(run_under_spark({"convert", stream_path("spark41-hex.txt"), "-o", "-", "--framing", "hex"}),
             jvm_file("spark41-hex.to-unframed.bin").text()));
  EXPECT_TRUE(prints(run_under_spark({"convert", stream_path("spark41-base64.txt"), "-o", "-", "--framing",
                                      "base64", "--conf", register_click}),
                     jvm_file("spark41-base64.to-unframed.bin").text()));
}

Outcome dump_hex(std::string_view text) {
  return run_kryopp({"dump", "-", "--kryo", "4", "--framing", "hex"}, bytes_of(text));
}

TEST(Framing, HexMayBeSpelledAsDatabasesDo) {
  EXPECT_TRUE(prints(dump_hex("0x020A\r\n\n\\x020c\n02 0e"), "5\n6\n7\n"));
}

TEST(Framing, OnlyZerosMayFollowAJavaStream) {
  EXPECT_TRUE(prints(dump_hex("aced0005 74000161 000000\naced0005 74000162"), "\"a\"\n\"b\"\n"));
  EXPECT_TRUE(fails(dump_hex("aced0005 74000161 0001"), 1, "the last 2 bytes of its line"));
}

TEST(Framing, TextMayHaveAnyLineEndsAndByteOrderMarks) {
  for (const char* text : {"30323061 0d 30323063 0d", "efbbbf 30323061 0d0a efbbbf 30323063"})
    EXPECT_TRUE(prints(dump_hex(hex(text).text()), "5\n6\n")) << text;
  EXPECT_TRUE(prints(dump_hex(hex("fffe 3000 3200 3000 6100 0d00 0a00").text()), "5\n"));
  EXPECT_TRUE(prints(dump_hex(hex("feff 0030 0032 0030 0061").text()), "5\n"));
  EXPECT_TRUE(fails(dump_hex("0202\r\n\r02zz"), 1, "standard input:3"));
}

TEST(Framing, ALineHoldsExactlyOneValue) {
  EXPECT_TRUE(fails(dump_hex("0202\n02zz\n"), 1, "standard input:2"));
  EXPECT_TRUE(fails(dump_hex("02\t02\n"), 1, "other columns"));
  EXPECT_TRUE(fails(dump_hex("020\n"), 1, "middle of a byte"));
  EXPECT_TRUE(fails(dump_hex("02\n02\n"), 1, "the input ends"));
  EXPECT_TRUE(fails(dump_hex("02020202\n"), 1, "last 2 bytes"));
}

TEST(Framing, BadLinesCanBePassedOver) {
  const Bytes lines = bytes_of("value\n020a\n02\n02020202\n7f\n020c\n");
  const auto run = [&](Arguments arguments) {
    arguments.insert(arguments.end(), {"-", "--kryo", "4", "--framing", "hex", "--skip-bad-lines"});
    const Outcome outcome = run_kryopp(arguments, lines);
    EXPECT_EQ(outcome.status, 1);
    const std::vector<std::string> messages = split(outcome.err, '\n');
    EXPECT_EQ(messages.size(), 5U) << outcome.err;
    for (const char* part : {"input:1", "input:3", "input:4", "input:5", "4 bad lines were passed over"})
      EXPECT_NE(outcome.err.find(part), std::string::npos) << outcome.err;
    return outcome.out;
  };
  EXPECT_EQ(run({"dump"}), "5\n6\n");
  EXPECT_EQ(run({"convert", "-o", "-"}), hex("020a 020c").text());
  EXPECT_NE(run({"profile"}).find("2 records in 4 B"), std::string::npos);
  EXPECT_TRUE(prints(
      run_kryopp({"dump", "-", "--kryo", "4", "--framing", "hex", "--skip-bad-lines"}, bytes_of("020a")),
      "5\n"));
  EXPECT_TRUE(fails(run_kryopp({"dump", "-", "--kryo", "4", "--skip-bad-lines"}), 2, "--framing"));
}

TEST(Framing, BadLinesDoNotHinderDetection) {
  const std::string good = read_file(stream_path("spark41-hex.txt")).text();
  const auto dump_lines = [](const std::string& text) {
    return run_kryopp(
        {"dump", "-", "--framing", "hex", "--skip-bad-lines", "--classpath", data_path("app-2.13.jar")},
        bytes_of(text));
  };
  const Outcome outcome = dump_lines(good.substr(0, 20) + '\n' + good);
  EXPECT_EQ(outcome.out, dump_lines(good).out);
  EXPECT_FALSE(outcome.out.empty()) << outcome.err;
  EXPECT_EQ(dump_lines("aced000574000161\n1234\naced000574000162\n").out, "\"a\"\n\"b\"\n");
}

TEST(Convert, WritesSparksBytesUnderTheTargetsSettings) {
  const TemporaryFolder folder;
  EXPECT_TRUE(prints(run_under_spark({"convert", "-", "-o", folder.path("out"), "--to-conf", register_click,
                                      "--to-conf", "spark.kryo.unsafe=false"},
                                     clicks()),
                     ""));
  EXPECT_EQ(read_file(folder.path("out")), jvm_file("spark41-click-registered-safe.bin"));
  EXPECT_EQ(folder.names(), Arguments{"out"});
}

TEST(Convert, NamingASystemStartsFromItsDefaultsEvenInPlace) {
  const TemporaryFolder folder;
  const std::string file = folder.write("data", jvm_file("spark41-click-registered-safe.bin"));
  EXPECT_TRUE(
      prints(run_under_spark({"convert", file, "-o", file, "--register", "com.example.events.Click=44@field",
                              "--conf", "spark.kryo.unsafe=false", "--to-spark", "4.1"}),
             ""));
  EXPECT_EQ(read_file(file), clicks());
}

TEST(Convert, KeepsRecordsWithoutAClass) {
  EXPECT_TRUE(prints(run_kryopp({"convert", stream_path("kryo4-root-refs-flipped.bin"), "-o", "-", "--kryo",
                                 "4", "--classpath", class_folder(), "--root", "com.example.shop.Point",
                                 "--references", "false", "--to-references", "true"}),
                     jvm_file("kryo4-root-refs-flipped.to-flipped.bin").text()));
}

TEST(Convert, NeverLeavesAPartialFile) {
  const TemporaryFolder folder;
  const std::string existing = folder.write("existing", bytes_of("precious"));
  const Buffer large = jvm_file("spark41-article-1000-clicks-unregistered.bin");
  for (const std::string& out : {existing, folder.path("new")}) {
    EXPECT_TRUE(
        fails(run_under_spark({"convert", "-", "-o", out}, large + large + hex("01")), 1, "record 2001"));
  }
  EXPECT_EQ(folder.names(), Arguments{"existing"});
  EXPECT_EQ(read_file(existing).text(), "precious");
  EXPECT_TRUE(
      fails(run_under_spark({"convert", "-", "-o", folder.path("missing/out")}, large), 1, "cannot write"));
}

TEST(Program, MemoryDoesNotGrowWithTheInput) {
  const TemporaryFolder folder;
  const Buffer record = hex("03 01 e9 0f" + repeated("78", 1000));
  std::ofstream file(folder.path("large"), std::ios::binary);
  for (int i = 0; i < 50'000; ++i) StreamSink(file).write(record);
  file.close();
  // A child's peak starts from its parent's, so dump, whose output this process then holds, comes last.
  const long baseline = run_under_spark({"dump", "-"}, record).peak_kibibytes;
  for (const Arguments& arguments : {Arguments{"convert", folder.path("large"), "-o", folder.path("out")},
                                     {"dump", folder.path("large")}}) {
    const Outcome outcome = run_under_spark(arguments);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_LT(outcome.peak_kibibytes, baseline + 20'000) << arguments[0];
  }
}

}  // namespace
}  // namespace kryopp::test
