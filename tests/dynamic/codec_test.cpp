// ValueReader and ValueWriter.

#include <algorithm>

#include <kryopp/dynamic.hpp>
#include <kryopp/spark.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/jvm_streams.hpp"

namespace kryopp::test {
namespace {

class JvmGroup : public testing::TestWithParam<std::string> {};

TEST_P(JvmGroup, ConvertsToTheJvmsBytesUnderEachSetting) {
  const std::vector<JvmStream> streams = jvm_streams({GetParam()});
  const JvmStream& first = streams.front();
  for (const JvmStream& stream : streams) {
    const auto setup = stream.builder.build();
    EXPECT_EQ(convert(first.builder.build(), first.bytes, setup), stream.bytes) << stream.file;

    TrickleSource source(stream.bytes);
    MemorySink sink;
    ValueReader reader(setup, source);
    ValueWriter writer(SetupBuilder(stream.builder).buffer({.initial = 1, .max = 16}).build(), sink);
    for (Record record; reader.read(record); writer.write(record))
      ASSERT_EQ(source.handed_over, reader.total());
    writer.flush();
    EXPECT_EQ(sink.received, stream.bytes) << stream.file;
  }
}

TEST_P(JvmGroup, SurvivesCutsAndDamage) {
  const Consume consume = [](const kryopp::Setup& setup, Bytes bytes) {
    ValueReader reader(setup, bytes);
    ValueWriter writer(setup);
    for (Record record; reader.read(record); writer.write(record)) {
      // A view knows no record number, and may refuse what makes no sense as a value.
      error_from([&] { to_json(record.value(), setup.limits()); });
    }
  };
  for (const JvmStream& stream : jvm_streams({GetParam()})) {
    SCOPED_TRACE(stream.file);
    expect_cuts_are_reported(stream, consume);
    expect_damage_is_survived(stream, consume);
  }
}

INSTANTIATE_TEST_SUITE_P(Dynamic, JvmGroup, testing::ValuesIn(jvm_groups()), [](const auto& group) {
  std::string name = group.param;
  std::ranges::replace_if(name, [](char c) { return c == '-' || c == '.'; }, '_');
  return name;
});

TEST(DynamicCodec, ACycleWithTrackingOffIsAClearError) {
  const Buffer cycles = jvm_file("spark41-cycles.bin");
  EXPECT_ERROR(cycle, "record 1, field next",
               convert(spark_job().build(), cycles, spark_job().references(false).build()));
}

TEST(DynamicCodec, AMissingClassIsNamed) {
  EXPECT_ERROR(unknown_class, "com.example.events.Click",
               json_lines(spark("4.1").build(), jvm_file("spark41-click.bin")));
}

TEST(DynamicCodec, AFailedWriteLeavesNoBytes) {
  const Buffer bytes = jvm_file("spark41-session.bin");
  ValueReader reader(spark_job().build(), bytes);
  ValueWriter writer(spark_job().registration_required(true).add("com.example.events.Session").build());
  Record record;
  ASSERT_TRUE(reader.read(record));
  EXPECT_ERROR(not_registered, "[Lcom.example.events.Click;", writer.write(record));
  EXPECT_EQ(writer.total(), 0U);
}

TEST(DynamicCodec, RecordsWithoutAClass) {
  const Buffer bytes = jvm_file("kryo4-root-refs-flipped.bin");
  ValueReader reader(kryo4_job().references(false).build(), bytes);
  ValueWriter writer(kryo4_job().build());
  for (Record record; reader.read_object("com.example.shop.Point", record);) writer.write_object(record);
  EXPECT_EQ(Buffer(writer.bytes()), jvm_file("kryo4-root-refs-flipped.to-flipped.bin"));
}

TEST(DynamicCodec, RecordsOfNoBytesDoNotGoOnForever) {
  const Buffer bytes = hex("00");
  ValueReader reader(kryo4_job().references(false).build(), bytes);
  Record record;
  EXPECT_ERROR(damaged, "takes no bytes", reader.read_object("com.example.shop.Empty", record));
}

TEST(DynamicCodec, WithAutoResetOffRecordsShareNamesAndObjects) {
  const auto setup = kryo4_job().auto_reset(false).build();
  const Buffer point = hex("01 00 'com.example.shop.Point' 01 02 04");
  const Buffer bytes = point + hex("01 00 02");
  EXPECT_EQ(convert(setup, bytes, setup), bytes);
  EXPECT_EQ(convert(setup, bytes, kryo4_job().build()), point + point);
  EXPECT_EQ(convert(kryo4_job().build(), point + point, setup), point + hex("01 00 01 02 04"));
  EXPECT_ERROR(truncated, "record 2", json_lines(kryo4_job().build(), bytes));
}

SetupBuilder with_lists() { return kryo4().add("java.util.ArrayList"); }

TEST(DynamicLimits, NestingNeedsNoCallStack) {
  constexpr std::size_t depth = 100'000;
  const Buffer bytes = hex(repeated("0c 01 01", depth) + "00");
  const auto setup = with_lists().build();
  EXPECT_TRUE(json_lines(setup, bytes).at(0) == repeated("[", depth) + "null" + repeated("]", depth));
  EXPECT_EQ(convert(setup, bytes, setup), bytes);
  EXPECT_ERROR(limit, "nested over 50 deep", json_lines(with_lists().limits({.depth = 50}).build(), bytes));
}

TEST(DynamicLimits, MemoryIsBounded) {
  const auto setup = with_lists().limits({.record_bytes = 10'000}).build();
  EXPECT_ERROR(limit, "10000", json_lines(setup, hex("0c 01 88 27" + repeated("00", 5000))));
}

TEST(DynamicLimits, SharingCannotMultiplyWithoutBound) {
  // Each of 40 lists holds the next one twice.
  Buffer bytes = hex(repeated("0c 01 02", 40) + "0c 01 00");
  for (std::uint8_t number = 40; number > 0; --number) {
    bytes.push_back(0x0c);
    bytes.push_back(number + 2);
  }
  const auto untracked = with_lists().references(false).limits({.record_bytes = 100'000}).build();
  EXPECT_ERROR(limit, "shared objects are repeated", convert(with_lists().build(), bytes, untracked));
}

}  // namespace
}  // namespace kryopp::test
