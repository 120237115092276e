// The values of library classes that kryopp.library.WriteSamples wrote, read with no classpath.

#include <cstdlib>
#include <fstream>
#include <set>

#include <kryopp/dynamic.hpp>
#include <kryopp/spark.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/typed_checks.hpp"

namespace kryopp::test {
namespace {

struct LibrarySample {
  std::string class_name;
  std::string json;
  /// Whether Spark's bytes and a plain Kryo's convert into each other.
  bool converts_across;
  /// In pairs: unsafe with references, and then safe without.
  std::vector<JvmStream> streams;
  /// Empty if the class is not serializable.
  Buffer java = {};
  bool is_rebuilt_by_field = false;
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
    if (cells.at(7) != "-") sample.java = hex(cells.at(7));
    sample.is_rebuilt_by_field = cells.at(1) == "JOB";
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

TEST(LibraryClasses, AreHeldByAnOpaque) {
  for_each_stream([](const LibrarySample& sample, std::size_t index) {
    const JvmStream& stream = sample.streams[index];
    const kryopp::Setup setup = stream.builder.build();
    EXPECT_EQ(encode(setup, decode<Opaque>(setup, stream.bytes)), stream.bytes);
  });
}

TEST(LibraryClasses, ComeBackFromTheExactView) {
  for_each_stream([](const LibrarySample& sample, std::size_t index) {
    const JvmStream& stream = sample.streams[index];
    const kryopp::Setup setup = stream.builder.build();
    EXPECT_EQ(bytes_of_json(setup, exact_view(setup, stream.bytes)), stream.bytes);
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

bool is_one_of(const LibrarySample& sample, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names,
                             [&](auto name) { return sample.class_name.find(name) != std::string::npos; });
}

template <class Check>
void for_each_java_stream(Check check) {
  const std::vector<LibrarySample> all = samples();
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].java.empty()) continue;
    SCOPED_TRACE(all[i].class_name + ", sample " + std::to_string(i));
    EXPECT_NO_THROW(check(all[i], i));
  }
}

const kryopp::Setup& spark_setup() {
  static const kryopp::Setup setup = spark(environment("KRYOPP_SPARK")).build();
  return setup;
}

// docs/classes.md lists these: one side lacks what the other needs.
bool has_other_java_form(const LibrarySample& sample) {
  return sample.json.ends_with("\"string\":null}") ||
         is_one_of(sample, {"InetSocketAddress", "ClassTypeManifest", "LazyList", "KeySet", "MapStatus",
                            "Roaring", "HashedRelation", "LazilyGeneratedOrdering"});
}

TEST(LibraryClassesInJava, AreWrittenAgainAsTheyCame) {
  for_each_java_stream([](const LibrarySample& sample, std::size_t /*index*/) {
    EXPECT_EQ(convert_to_java(spark_setup(), sample.java, spark_setup()), sample.java);
    EXPECT_EQ(bytes_of_json<JavaWriter>(spark_setup(), exact_view(spark_setup(), sample.java)), sample.java);
  });
}

TEST(LibraryClassesInJava, ShowAndConvertAsInKryo) {
  for_each_java_stream([](const LibrarySample& sample, std::size_t /*index*/) {
    const std::string shown = json_lines(spark_setup(), sample.java).at(0);
    if (has_other_java_form(sample)) return;
    if (!sample.json.empty()) {
      EXPECT_EQ(shown, sample.json);
    }
    const JvmStream& kryo = sample.streams.at(1);
    const kryopp::Setup target = kryo.builder.build();
    const Buffer converted = convert(spark_setup(), sample.java, target);
    EXPECT_EQ(json_lines(target, converted), json_lines(target, kryo.bytes));
    // The Java form lacks their spare room, and where a cut has left a Vector's arrays.
    const bool has_spare_room = sample.class_name == "java.util.BitSet" || sample.is_rebuilt_by_field;
    const bool is_long_vector = is_one_of(sample, {"immutable.Vector"}) && sample.json.size() > 1000;
    if (!has_spare_room && !is_long_vector) {
      EXPECT_EQ(converted, kryo.bytes);
    }
  });
}

// What is not the JVM's own stream goes to kryopp.library.ReadJavaSamples.
TEST(LibraryClassesInJava, AreMadeOfKryosBytes) {
  std::ofstream for_the_jvm(environment("KRYOPP_SAMPLES") + ".java-streams");
  for_each_java_stream([&](const LibrarySample& sample, std::size_t index) {
    const JvmStream& kryo = sample.streams.front();
    Buffer made;
    if (const std::optional<Error> error =
            error_from([&] { made = convert_to_java(kryo.builder.build(), kryo.bytes, spark_setup()); })) {
      EXPECT_EQ(error->kind(), ErrorKind::unsupported);
      EXPECT_TRUE(has_other_java_form(sample) ||
                  is_one_of(sample, {"ZoneInfo", "Calendar", "IterableWrapper"}))
          << error->what();
    } else if (made != sample.java) {
      for_the_jvm << index << '\t' << std::hex;
      for (const std::uint8_t byte : made) for_the_jvm << (byte >> 4) << (byte & 15);
      for_the_jvm << std::dec << '\n';
    }
  });
}

constexpr std::size_t longest_damaged = 2000;

TEST(LibraryClassesInJava, SurviveDamage) {
  const Consume consume = [](const kryopp::Setup& setup, Bytes bytes) {
    ValueReader reader(setup, bytes);
    JavaWriter writer(setup);
    for (Record record; reader.read(record); writer.write(record)) {
      error_from([&] { to_json(record.value(), setup.limits()); });
      error_from([&] { ValueWriter(setup).write(record); });
    }
  };
  std::set<std::string> tried;
  for_each_java_stream([&](const LibrarySample& sample, std::size_t /*index*/) {
    if (sample.java.size() > longest_damaged || !tried.insert(sample.class_name).second) return;
    expect_damage_is_survived({sample.class_name, spark(environment("KRYOPP_SPARK")), sample.java}, consume);
  });
}

TEST(LibraryClasses, SurviveCutsAndDamage) {
  const Consume consume = [](const kryopp::Setup& setup, Bytes bytes) {
    ValueReader reader(setup, bytes);
    ValueWriter writer(setup);
    for (Record record; reader.read(record); writer.write(record)) {
      error_from([&] { to_json(record.value(), setup.limits()); });
    }
  };
  std::set<std::string> tried;
  for_each_stream([&](const LibrarySample& sample, std::size_t index) {
    const JvmStream& stream = sample.streams[index];
    if (index > 1 || stream.bytes.size() > longest_damaged || !tried.insert(stream.file).second) return;
    expect_cuts_are_reported(stream, consume);
    expect_damage_is_survived(stream, consume);
  });
}

}  // namespace
}  // namespace kryopp::test
