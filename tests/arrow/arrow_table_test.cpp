// The C interface and its memory. tests/python/test_arrow.py compares the values, with Arrow's own reader.

#include <gtest/gtest.h>

#include <algorithm>
#include <cerrno>
#include <string>
#include <vector>

#include <kryopp/arrow.hpp>
#include <kryopp/classpath.hpp>
#include <kryopp/spark.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/jvm_streams.hpp"

namespace kryopp::test {
namespace {

template <class Exported>
struct Received : Exported {
  Received() : Exported{} {}
  Received(const Received&) = delete;
  Received& operator=(const Received&) = delete;
  ~Received() {
    if (this->release != nullptr) this->release(this);
  }
};

ArrowTable table_of(const std::string& stream, TableOptions options = {}) {
  return ArrowTable(FileReader(spark_job().build(), {{data_path("streams/" + stream)}}), std::move(options));
}

std::string schema_text(const ArrowSchema& schema) {
  std::string text = schema.format;
  for (std::int64_t i = 0; i < schema.n_children; ++i)
    text +=
        (i == 0 ? "<" : " ") + std::string(schema.children[i]->name) + ':' + schema_text(*schema.children[i]);
  return schema.n_children > 0 ? text + '>' : text;
}

std::string schema_text(const ArrowTable& table) {
  Received<ArrowSchema> schema;
  table.export_schema(&schema);
  return schema_text(schema);
}

void expect_sound(const ArrowSchema& schema, const ArrowArray& array, std::int64_t length) {
  ASSERT_EQ(array.length, length) << schema.name;
  ASSERT_EQ(array.n_children, schema.n_children);
  std::int64_t nulls = 0;
  const auto* validity = static_cast<const std::uint8_t*>(array.buffers[0]);
  for (std::int64_t i = 0; validity != nullptr && i < length; ++i)
    nulls += (validity[i / 8] >> i % 8 & 1) ^ 1;
  EXPECT_EQ(array.null_count, nulls) << schema.name;
  const std::string_view format = schema.format;
  if (format == "u" || format == "z" || format == "+l" || format == "+m") {
    const auto* offsets = static_cast<const std::int32_t*>(array.buffers[1]);
    EXPECT_TRUE(offsets[0] == 0 && std::is_sorted(offsets, offsets + length + 1)) << schema.name;
    length = offsets[length];
  }
  for (std::int64_t i = 0; i < array.n_children; ++i)
    expect_sound(*schema.children[i], *array.children[i], length);
}

/// Throws the message of a stream that fails.
std::vector<std::int64_t> batch_sizes(const ArrowTable& table) {
  Received<ArrowArrayStream> stream;
  table.export_stream(&stream);
  Received<ArrowSchema> schema;
  EXPECT_EQ(stream.get_schema(&stream, &schema), 0);
  for (std::vector<std::int64_t> sizes;;) {
    Received<ArrowArray> batch;
    if (stream.get_next(&stream, &batch) != 0)
      throw Error(ErrorKind::mismatch, stream.get_last_error(&stream));
    if (batch.release == nullptr) return sizes;
    expect_sound(schema, batch, sizes.emplace_back(batch.length));
  }
}

TEST(ArrowTable, HasARowForEachRecordThatTheJvmWrote) {
  const TemporaryFolder folder;
  for (const std::string& group : jvm_groups()) {
    const JvmStream stream = jvm_streams({group}).front();
    SCOPED_TRACE(stream.file);
    const kryopp::Setup setup = stream.builder.build();
    const InputFiles files{.paths = {folder.write("records", stream.bytes)}, .is_as_given = true};
    const std::vector<std::int64_t> ones(split_records(setup, stream.bytes).size(), 1);
    EXPECT_EQ(batch_sizes(ArrowTable(FileReader(setup, files), {.batch_records = 1})), ones);
  }
}

TEST(ArrowTable, HasTheColumnsOfTheClasses) {
  EXPECT_EQ(
      schema_text(table_of("spark41-user-session.bin")),
      "+s<userId:u sessionId:u events:+l<item:+s<name:u at:l attributes:+m<entries:+s<key:u value:u>>>> "
      "metadata:+m<entries:+s<key:u value:u>> "
      "profile:+s<name:u age:i tags:+l<item:u> avatar:z score:g> createdAt:tsu:UTC expiredAt:tsu:UTC>");
}

TEST(ArrowTable, TakesTheSchemaOfAnother) {
  const ArrowTable first = table_of("spark41-map-fields.bin");
  Received<ArrowSchema> schema;
  first.export_schema(&schema);
  const ArrowTable second = table_of("spark41-map-fields.bin", {.schema = &schema});
  EXPECT_EQ(schema_text(second), schema_text(first));
  EXPECT_EQ(batch_sizes(second), batch_sizes(first));
  EXPECT_ERROR(mismatch, "the table has the fields of com.example.shop.Maps",
               batch_sizes(table_of("spark41-click.bin", {.schema = &schema})));
}

ArrowTable sample_orders(TableOptions options) {
  return ArrowTable(FileReader(source_path("examples/sample/orders.jar"),
                               {{source_path("examples/sample/shuffle_0_0_0.data")}}),
                    std::move(options));
}

TEST(ArrowTable, EndsABatchAtEitherLimit) {
  EXPECT_EQ(batch_sizes(sample_orders({.batch_records = 1500})), (std::vector<std::int64_t>{1500, 500}));
  EXPECT_GT(batch_sizes(sample_orders({.batch_bytes = 64 << 10})).size(), 4U);
}

TEST(ArrowTable, LetsAColumnOutliveItsBatchAndStream) {
  Received<ArrowArray> column;
  {
    Received<ArrowArrayStream> stream;
    sample_orders({}).export_stream(&stream);
    Received<ArrowArray> batch;
    ASSERT_EQ(stream.get_next(&stream, &batch), 0);
    ArrowArray& ids = *batch.children[1]->children[0];
    static_cast<ArrowArray&>(column) = ids;
    ids.release = nullptr;
  }
  const auto* ids = static_cast<const std::int64_t*>(column.buffers[1]);
  const auto [least, most] = std::minmax_element(ids, ids + column.length);
  EXPECT_EQ(*most - *least, 1999);
}

TEST(ArrowTable, StaysFailedAfterAValueThatDoesNotFit) {
  Received<ArrowArrayStream> stream;
  sample_orders({.types = {{"value.items[].priceCents", "int32"}}}).export_stream(&stream);
  Received<ArrowArray> batch;
  EXPECT_EQ(stream.get_next(&stream, &batch), EINVAL);
  EXPECT_EQ(stream.get_next(&stream, &batch), EINVAL);
  EXPECT_TRUE(contains(stream.get_last_error(&stream), "value.items[0].priceCents"));
  EXPECT_TRUE(
      contains(stream.get_last_error(&stream), "has the type int32, and cannot hold a java.lang.Long"));
}

}  // namespace
}  // namespace kryopp::test
