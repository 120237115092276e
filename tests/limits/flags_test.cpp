// Each limit names the flag that raises it, and the defaults let real data through.

#include "limits/packed.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace kryopp::test {
namespace {

void expect_limit(Arguments arguments, const Buffer& input, const std::string& flag, const std::string& low,
                  const std::string& high) {
  arguments.insert(arguments.end(), {"-", flag, low});
  EXPECT_TRUE(fails(run_kryopp(arguments, input), 1, flag)) << arguments[0];
  arguments.back() = high;
  EXPECT_EQ(run_kryopp(arguments, input).status, 0) << arguments[0] << ' ' << flag;
}

TEST(LimitFlags, RaiseWhatOneRecordMayTake) {
  const Arguments dump{"dump", "--kryo", "5", "--register", "java.util.ArrayList"};
  const Buffer nulls = hex("0b e5 01 00"), nested = hex("0b 82 0b 00 01");
  expect_limit(dump, nulls, "--max-empty-elements", "90", "100");
  expect_limit(dump, nulls, "--max-record-size", "1k", "1m");
  expect_limit(dump, nested, "--max-depth", "1", "2");
}

TEST(LimitFlags, RaiseTheCountOfClasses) {
  expect_limit({"dump", "--kryo", "5", "--classpath", class_folder()}, jvm_file("kryo5-java-collections.bin"),
               "--max-classes", "3", "100");
  expect_limit({"dump"}, jvm_file("javaser-shared.bin"), "--max-classes", "1", "100");
}

TEST(LimitFlags, RaiseWhatAnInputMayUnpackTo) {
  const Buffer zeros = packed_repeats(hex("01 00 '[B' 01 81 80 40"), hex("00"), 1);
  expect_limit({"convert", "-o", "-", "--kryo", "4", "--kind", "stream"}, zeros, "--max-unpacked-size", "1k",
               "1m");
  const Buffer log = packed_repeats({}, Buffer(bytes_of("a line of a log\n")), 1);
  EXPECT_TRUE(contains(run_kryopp({"doctor", "-", "--json", "--max-unpacked-size", "1k"}, log).out,
                       "--max-unpacked-size"));
  EXPECT_FALSE(contains(run_kryopp({"doctor", "-", "--json"}, log).out, "--max-unpacked-size"));
}

TEST(LimitFlags, RaiseWhatAllRecordsMayExpandTo) {
  const Buffer nulls = hex(repeated("0b d1 9c 02 00", 3));
  for (Arguments arguments : {Arguments{"dump"}, {"convert", "-o", "-"}}) {
    arguments.insert(arguments.end(), {"--kryo", "5", "--register", "java.util.ArrayList"});
    expect_limit(arguments, nulls, "--max-expansion", "200k", "2m");
  }
}

TEST(LimitFlags, AreNotHiddenByAdviceOnSettings) {
  const Outcome outcome = run_kryopp({"dump", "-", "--hex", "--kryo", "4", "--max-expansion", "1"},
                                     packed_repeats({}, hex("00"), 1));
  EXPECT_TRUE(fails(outcome, 1, "--max-expansion"));
  EXPECT_FALSE(contains(outcome.err, "reads cleanly"));
}

TEST(LimitFlags, OnlyCutTheSampleOfAWhatIf) {
  const Buffer records = packed_repeats({}, hex("03 01 'abcdef'"), 1);
  const Outcome outcome = run_kryopp({"profile", "-", "--spark", "4.1", "--max-expansion", "8m"}, records);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(contains(outcome.out, "what if (sampled)"));
}

TEST(LongList, OfRealSparkReadsAndConverts) {
  const Arguments job{"--spark", "4.1", "--classpath", class_folder()};
  const auto run = [&job](Arguments arguments) {
    arguments.insert(arguments.end(), job.begin(), job.end());
    return run_kryopp(arguments);
  };
  const std::string kryo = data_path("long-list/kryo.zstd"), java = data_path("long-list/java.zstd");
  const std::string start = R"({"@class":"com.example.shop.Node","back":null,"children":null,"name":)";
  const std::string json = repeated(start + R"(null,"next":)", 99'999) + start + R"("last","next":null)" +
                           repeated("}", 100'000) + '\n';
  EXPECT_TRUE(run({"dump", kryo}).out == json);

  const Buffer packed = read_file(kryo);
  TrickleSource source(packed, packed.size());
  DecompressingSource unpacked(source);
  std::string plain;
  std::array<std::uint8_t, 4096> piece{};
  for (std::size_t size = unpacked.read(piece); size > 0; size = unpacked.read(piece))
    plain.append(piece.begin(), piece.begin() + size);
  EXPECT_TRUE(run({"convert", java, "-o", "-"}).out == plain);
  EXPECT_TRUE(contains(run({"profile", kryo, "--json"}).out, "\"bytes\": " + std::to_string(plain.size())));
}

}  // namespace
}  // namespace kryopp::test
