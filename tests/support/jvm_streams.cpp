#include "support/jvm_streams.hpp"

#include <algorithm>
#include <random>
#include <set>

#include <kryopp/classpath.hpp>
#include <kryopp/dynamic.hpp>
#include <kryopp/spark.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace kryopp::test {
namespace {

struct Row {
  std::string group, file, system, unsafe, references, registered;
};

std::vector<Row> manifest() {
  std::vector<Row> rows;
  for (const std::string& line : split(read_file(data_path("streams.tsv")).text(), '\n')) {
    const std::vector<std::string> cells = split(line, '\t');
    rows.push_back({cells.at(0), cells.at(1), cells.at(2), cells.at(3), cells.at(4), cells.at(5)});
  }
  rows.erase(rows.begin());
  return rows;
}

SetupBuilder builder_of(const Row& row) {
  SetupBuilder builder = row.system == "kryo4"   ? kryo4_job()
                         : row.system == "kryo5" ? kryo5_job()
                                                 : spark_job(row.system);
  if (row.registered != "-") {
    for (const std::string& name : split(row.registered, ',')) builder.add(name);
  }
  return builder.unsafe(row.unsafe == "true").references(row.references == "true");
}

void damage(Buffer& bytes, std::mt19937& random) {
  const auto place = bytes.begin() + static_cast<std::ptrdiff_t>(random() % bytes.size());
  // Small numbers are marks, lengths and class ids, and so lead deeper than arbitrary bytes do.
  const auto byte = static_cast<std::uint8_t>(random() % 2 == 0 ? random() % 12 : random());
  switch (random() % 6) {
    case 0: bytes.insert(place, byte); break;
    case 1: bytes.insert(place, 4, 0xff); break;
    case 2: std::rotate(place, place + 1, bytes.end()); break;
    default: *place = byte;
  }
}

}  // namespace

SetupBuilder spark_job(std::string_view release) {
  const std::string scala_jar = data_path(release == "3.5" ? "app-2.12.jar" : "app-2.13.jar");
  return spark(release).classes(classpath(scala_jar + ':' + data_path("app-java.jar")));
}

SetupBuilder kryo4_job() { return kryo4().classes(classpath(data_path("app-java.jar"))); }

SetupBuilder kryo5_job() {
  return kryo5().registration_required(false).classes(classpath(data_path("app-java.jar")));
}

std::vector<std::string> jvm_groups() {
  std::set<std::string> groups;
  for (const Row& row : manifest()) groups.insert(row.group);
  return {groups.begin(), groups.end()};
}

std::vector<JvmStream> jvm_streams(const Sample& sample) {
  std::vector<JvmStream> streams;
  for (const Row& row : manifest()) {
    if (row.group != sample.group) continue;
    JvmStream& stream = streams.emplace_back(JvmStream{row.file, builder_of(row), jvm_file(row.file)});
    if (sample.records.empty()) continue;
    const std::vector<Buffer> records = split_records(stream.builder.build(), stream.bytes);
    stream.bytes.clear();
    for (const std::size_t index : sample.records) stream.bytes = stream.bytes + records.at(index);
  }
  if (streams.empty()) throw std::invalid_argument("streams.tsv has no group " + sample.group);
  return streams;
}

Buffer convert(const Setup& from, Bytes bytes, const Setup& to) {
  ValueReader reader(from, bytes);
  ValueWriter writer(to);
  for (Record record; reader.read(record);) writer.write(record);
  return Buffer(writer.bytes());
}

Buffer convert_to_java(const Setup& from, Bytes bytes, const Setup& to) {
  ValueReader reader(from, bytes);
  JavaWriter writer(to);
  for (Record record; reader.read(record);) writer.write(record);
  return Buffer(writer.bytes());
}

std::vector<std::string> json_lines(const Setup& setup, Bytes bytes) {
  std::vector<std::string> lines;
  ValueReader reader(setup, bytes);
  for (Record record; reader.read(record);) lines.push_back(to_json(record.value(), setup.limits()));
  return lines;
}

std::vector<Buffer> split_records(const Setup& setup, Bytes bytes) {
  std::vector<Buffer> records;
  ValueReader reader(setup, bytes);
  Record record;
  for (std::size_t start = 0; reader.read(record); start = reader.total()) {
    records.emplace_back(bytes.subspan(start, reader.total() - start));
  }
  return records;
}

void expect_cuts_are_reported(const JvmStream& stream, const Consume& consume) {
  const Setup setup = stream.builder.build();
  for (const Buffer& record : split_records(setup, stream.bytes)) {
    const std::size_t step = 1 + record.size() / 100;
    for (std::size_t size = 1; size < record.size(); size += step) {
      // A copy of the exact size, so that AddressSanitizer sees a read past its end.
      const Buffer cut(record.first(size));
      ASSERT_TRUE(
          is_error(error_from([&] { consume(setup, cut); }), ErrorKind::truncated, "record 1, offset"))
          << testing::PrintToString(cut);
    }
    consume(setup, record);
  }
}

void expect_damage_is_survived(const JvmStream& stream, const Consume& consume) {
  constexpr std::uint32_t rounds = 60;
  const Setup setup = SetupBuilder(stream.builder).limits({.record_bytes = 1 << 20}).build();
  for (std::uint32_t seed = 0; seed < rounds; ++seed) {
    std::mt19937 random(seed);
    Buffer bytes = stream.bytes;
    for (std::uint32_t change = 0; change <= seed % 3; ++change) damage(bytes, random);
    bytes.shrink_to_fit();
    if (const std::optional<Error> error = error_from([&] { consume(setup, bytes); })) {
      ASSERT_TRUE(error->where().record) << "seed " << seed << ": " << error->what();
      ASSERT_LE(error->where().offset.value_or(0), bytes.size()) << "seed " << seed << ": " << error->what();
    }
  }
}

}  // namespace kryopp::test
