#include <gtest/gtest.h>

#include <kryopp/kryopp.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace kryopp::test {
namespace {

SourceOptions clicks() { return {.writer = {.spark = "4.1"}, .class_path = data_path("app-2.13.jar")}; }

TEST(SourceOptions, NameExactlyOneSystem) {
  SourceOptions options = clicks();
  options.writer.settings = {"spark.kryo.referenceTracking=false"};
  EXPECT_FALSE(make_setup(options).references());
  options.writer.kryo = "5";
  EXPECT_ERROR(bad_setup, "several systems", make_setup(options));
  EXPECT_ERROR(bad_setup, "no system", make_setup({}));
}

TEST(SourceOptions, LeaveTheWriterToBeDetectedAndTellOfIt) {
  std::string told;
  FileReader reader = FileReader::open(
      {.class_path = data_path("app-2.13.jar"), .warn = [&told](const std::string& text) { told += text; }},
      {.paths = {data_path("streams/spark41-click.bin")}});
  Record record;
  ASSERT_TRUE(reader.read(record));
  EXPECT_EQ(record.value().class_name(), "com.example.events.Click");
  EXPECT_FALSE(reader.is_java());
  EXPECT_TRUE(contains(told, "the bytes fit --spark"));
}

TEST(StoredValues, ComeBackWithTheirHeaderAndWithoutTheirClass) {
  StoredValueReader reader =
      StoredValueReader(clicks(), {.root_class = "java.lang.String", .skipped_bytes = 2}).clone();
  const std::string bytes = "v1\x01\x61\xe2";
  StoredValue value = reader.read(bytes_of(bytes));
  EXPECT_EQ(value.record.value().as_string(), "ab");
  EXPECT_TRUE(value.setup.is_same(*reader.named_setup()));
  StoredValueWriter writer;
  EXPECT_EQ(writer.write(value), bytes);
  value.record = RecordBuilder(value.setup).build(RecordBuilder::integer(7));
  EXPECT_ERROR(mismatch, "is not a java.lang.String", writer.write(value));
  EXPECT_ERROR(truncated, "nothing follows", reader.read(bytes_of("v1")));
}

}  // namespace
}  // namespace kryopp::test
