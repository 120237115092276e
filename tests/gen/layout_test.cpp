// The layout that gen writes for a hand-written serializer.

#include <gtest/gtest.h>

#include "gen/expected/flat.hpp"
#include "support/files.hpp"

namespace kryopp::test {
namespace {

TEST(GeneratedLayout, ReadsAndWritesTheJvmsBytes) {
  const std::string rows = read_file(data_path("serializers/expected.tsv")).text();
  const Buffer bytes = hex(split(rows.substr(rows.find("flat\t")), '\t').at(1));
  const kryopp::Setup setup =
      kryo4().add<ser::CasesFlat>(ser::cases_flat_layout, 20).add<ser::CasesTag>(35).build();
  const auto flat = decode<ser::CasesFlat>(setup, bytes);
  EXPECT_EQ(flat.id, 300);
  EXPECT_EQ(std::get<ser::CasesTag>(flat.extra).text, "both");
  Writer writer(setup);
  writer.write(flat);
  EXPECT_EQ(Buffer(writer.bytes()), bytes);
}

}  // namespace
}  // namespace kryopp::test
