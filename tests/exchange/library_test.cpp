// The values of library classes that kryopp.library.WriteSamples wrote, read with no classpath.

#include <cstdlib>

#include <kryopp/dynamic.hpp>
#include <kryopp/spark.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/jvm_streams.hpp"

namespace kryopp::test {
namespace {

struct LibrarySample {
  std::string class_name;
  std::string json;
  /// Whether Spark's bytes and a plain Kryo's convert into each other.
  bool converts_across;
  /// In pairs: unsafe with references, and then safe without.
  std::vector<JvmStream> streams;
};

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) throw std::runtime_error(std::string(name) + " is not set: run this through ctest");
  return value;
}

std::vector<LibrarySample> samples() {
  std::vector<LibrarySample> all;
  for (const std::string& line : split(read_file(environment("KRYOPP_SAMPLES")).text(), '\n')) {
    const std::vector<std::string> cells = split(line, '\t');
    LibrarySample& sample =
        all.emplace_back(LibrarySample{cells.at(0), cells.at(2), cells.at(1) == "BOTH", {}});
    for (std::size_t column = 0; column < 4; ++column) {
      const std::string& spelling = cells.at(3 + column);
      if (spelling == "-") continue;
      SetupBuilder builder = column < 2 ? spark(environment("KRYOPP_SPARK")) : kryo4();
      if (cells.at(1) == "JOB") builder.add(sample.class_name);
      builder.unsafe(column % 2 == 0).references(column % 2 == 0);
      sample.streams.push_back(
          {sample.class_name + ", encoding " + std::to_string(column), builder, hex(spelling)});
    }
  }
  if (all.empty()) throw std::runtime_error("there are no samples");
  return all;
}

template <class Check>
void for_each_stream(Check check) {
  for (const LibrarySample& sample : samples()) {
    for (std::size_t i = 0; i < sample.streams.size(); ++i) {
      SCOPED_TRACE(sample.streams[i].file);
      EXPECT_NO_THROW(check(sample, i));
    }
  }
}

TEST(LibraryClasses, ShowAsOnTheJvm) {
  for_each_stream([](const LibrarySample& sample, std::size_t index) {
    const JvmStream& stream = sample.streams[index];
    const std::vector<std::string> lines = json_lines(stream.builder.build(), stream.bytes);
    ASSERT_EQ(lines.size(), 1U);
    if (!sample.json.empty()) {
      EXPECT_EQ(lines.front(), sample.json);
    }
  });
}

TEST(LibraryClasses, ConvertToTheJvmsBytes) {
  for_each_stream([](const LibrarySample& sample, std::size_t from) {
    const JvmStream& source = sample.streams[from];
    for (std::size_t to = 0; to < sample.streams.size(); ++to) {
      // Bytes without references do not say what was shared.
      const bool adds_references = from % 2 > to % 2;
      if (adds_references || (from / 2 != to / 2 && !sample.converts_across)) continue;
      const JvmStream& target = sample.streams[to];
      EXPECT_EQ(convert(source.builder.build(), source.bytes, target.builder.build()), target.bytes)
          << target.file;
    }
  });
}

TEST(LibraryClasses, SurviveCutsAndDamage) {
  constexpr std::size_t longest_damaged = 2000;
  const Consume consume = [](const kryopp::Setup& setup, Bytes bytes) {
    ValueReader reader(setup, bytes);
    ValueWriter writer(setup);
    for (Record record; reader.read(record); writer.write(record)) {
      error_from([&] { to_json(record.value(), setup.limits()); });
    }
  };
  for_each_stream([&](const LibrarySample& sample, std::size_t index) {
    const JvmStream& stream = sample.streams[index];
    if (index > 1 || stream.bytes.size() > longest_damaged) return;
    expect_cuts_are_reported(stream, consume);
    expect_damage_is_survived(stream, consume);
  });
}

}  // namespace
}  // namespace kryopp::test
