// A record with pages gives what its whole tree gives. Here every record has them, as small as they can be.

#include <kryopp/dynamic.hpp>
#include <kryopp/output.hpp>
#include <kryopp/record_builder.hpp>

#include "dynamic/access.hpp"
#include "model/page.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/jvm_streams.hpp"
#include "support/program.hpp"

namespace kryopp::test {
namespace {

std::string paged_json(const Setup& setup, Bytes bytes, const detail::Paging& paging) {
  ValueReader reader(setup, bytes);
  detail::ReaderAccess::page_with(reader, &paging);
  std::string text;
  for (Record record; reader.read(record);) text += to_json(record.value()) + '\n';
  return text;
}

Buffer paged_conversion(const Setup& from, Bytes bytes, const Setup& to, const detail::Paging& paging) {
  ValueReader reader(from, bytes);
  detail::ReaderAccess::page_with(reader, &paging);
  ValueWriter writer(to);
  for (Record record; reader.read(record);) writer.write(record);
  return Buffer(writer.bytes());
}

TEST(Paging, ChangesNeitherTheJsonNorTheBytesOfTheJvmsRecords) {
  for (const std::string& group : jvm_groups()) {
    const std::vector<JvmStream> streams = jvm_streams({group});
    for (const JvmStream& stream : streams) {
      SCOPED_TRACE(stream.file);
      const kryopp::Setup setup = stream.builder.build();
      for (const std::uint64_t page_bytes : {1U, 30U}) {
        const detail::Paging paging{1, page_bytes};
        ASSERT_EQ(paged_json(setup, stream.bytes, paging), paged_json(setup, stream.bytes, {}));
        for (const kryopp::Setup& target :
             {setup, streams.front().builder.build(), streams.back().builder.build()}) {
          Buffer whole;
          error_from([&] { whole = paged_conversion(setup, stream.bytes, target, {}); });
          if (whole.empty()) continue;
          ASSERT_EQ(paged_conversion(setup, stream.bytes, target, paging), whole);
        }
      }
    }
  }
}

// The JVM's records in one list, some of them twice.
TEST(Paging, ChangesNothingUnderJavaSerializationEither) {
  std::size_t with_pages = 0;
  for (const std::string& group : jvm_groups()) {
    const JvmStream stream = jvm_streams({group}).front();
    SCOPED_TRACE(stream.file);
    const kryopp::Setup setup = stream.builder.build();
    ValueReader reader(setup, stream.bytes);
    std::vector<Record> records;
    for (Record record; records.size() < 20 && reader.read(record);)
      records.push_back(std::exchange(record, {}));
    JavaWriter writer(setup);
    bool is_written = false;
    error_from([&] {
      RecordBuilder builder(setup);
      std::vector<Value> elements(30);
      for (std::size_t i = 0; i < elements.size(); ++i)
        elements[i] = i % 7 == 6 ? elements[i / 2] : builder.edit(records[i % records.size()]);
      writer.write(builder.build(builder.sequence("java.util.ArrayList", elements)));
      is_written = true;
    });
    if (!is_written) continue;
    for (const std::uint64_t page_bytes : {1U, 60U}) {
      const detail::Paging paging{1, page_bytes, 0, true};
      ASSERT_EQ(paged_json(setup, writer.bytes(), paging), paged_json(setup, writer.bytes(), {}));
      Buffer whole;
      error_from([&] { whole = paged_conversion(setup, writer.bytes(), setup, {}); });
      if (whole.empty()) continue;
      ASSERT_EQ(paged_conversion(setup, writer.bytes(), setup, paging), whole);
    }
    with_pages += static_cast<std::size_t>(paged_json(setup, writer.bytes(), {1, 1, 100, true}) !=
                                           paged_json(setup, writer.bytes(), {}));
  }
  EXPECT_GT(with_pages, 10U);
}

// A list of a string, a list with that string, the string again, another list, the first list again, and
// null.
const char* const shared_list =
    "01 00 'java.util.ArrayList' 01 06  03 01 'ab'  01 00 01 01 03 03  03 03  01 00 01 01 03 01 'cd'  01 00 "
    "04  00";

TEST(Paging, KeepsOnlyThePagesThatLaterObjectsPointInto) {
  const kryopp::Setup setup = kryo4_job().build();
  const Buffer bytes = hex(shared_list);
  const detail::Paging paging{1, 1};
  ValueReader reader(setup, bytes);
  detail::ReaderAccess::page_with(reader, &paging);
  Record record;
  ASSERT_TRUE(reader.read(record));
  std::string kinds;
  for (const Value element : detail::node_of(record.value())->elements())
    kinds += detail::page_of(element) != nullptr ? 'p' : '-';
  EXPECT_EQ(kinds, "p-ppp-");
  EXPECT_EQ(to_json(record.value()), R"(["ab",["ab"],"ab",["cd"],{"@ref":"/1"},null])");
  EXPECT_EQ(paged_conversion(setup, bytes, setup, paging), bytes);
}

TEST(Paging, LeavesElementsOutOfASample) {
  EXPECT_EQ(paged_json(kryo4_job().build(), hex(shared_list), {1, 1, 100}), "[\"ab\",[\"ab\"],null]\n");
}

TEST(Paging, WritesASamplesReferenceAsOneThoughItsStringIsLeftOut) {
  const kryopp::Setup setup = kryo4_job().build();
  const Buffer bytes = hex("01 00 'java.util.ArrayList' 01 03  03 01 'ab'  03 01 'cd'  03 04");
  EXPECT_EQ(paged_conversion(setup, bytes, setup, {1, 1, 100}),
            hex("01 00 'java.util.ArrayList' 01 02  03 01 'ab'  03 04"));
  EXPECT_EQ(paged_conversion(setup, bytes, kryo4_job().references(false).build(), {1, 1, 100}),
            hex("01 00 'java.util.ArrayList' 02  03 'ab'  03 'cd'"));
}

TEST(Paging, KeepsTheProgramsMemoryNearALargeRecordsSize) {
#if defined(__SANITIZE_ADDRESS__) || !defined(NDEBUG)
  GTEST_SKIP() << "This needs an optimised program.";
#endif
  constexpr std::int32_t entries = 1'500'000;
  Output output(kryo4_safe, {.max = 1 << 30});
  output.write_bytes(hex("01 00 'java.util.HashMap' 01"));
  output.write_int(entries, IntegerForm::positive);
  for (std::int32_t i = 0; i < 2 * entries; ++i) {
    output.write_bytes(bytes_of("\3\1"));
    output.write_string("the-item-" + std::to_string(i));
  }
  const TemporaryFolder folder;
  const std::string path = folder.write("broadcast_0", output.bytes());
  const Outcome outcome = run_kryopp({"convert", path, "--kryo", "4", "-o", folder.path("copy")});
  EXPECT_TRUE(prints(outcome, ""));
  EXPECT_TRUE(read_file(folder.path("copy")) == Buffer(output.bytes()));
  EXPECT_LT(static_cast<std::size_t>(outcome.peak_kibibytes) << 10,
            4 * output.bytes().size() + detail::Paging().largest_tree);
}

}  // namespace
}  // namespace kryopp::test
