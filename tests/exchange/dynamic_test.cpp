// The dynamic API on every case, with nothing but the class files.

#include <gtest/gtest.h>
#include <kryopp/dynamic.hpp>

#include "streams.hpp"

namespace exchange {
namespace {

void rewrite(const JvmStream& stream) {
  kryopp::ValueReader reader(stream.setup, stream.bytes());
  kryopp::ValueWriter writer(stream.setup);
  kryopp::Record record;
  if (stream.file.stem() == "clicks-without-class") {
    while (reader.read_object("kryopp.exchange.Model$Click", record)) writer.write_object(record);
  } else {
    while (reader.read(record)) writer.write(record);
  }
  stream.expect_same_bytes(writer.bytes(), "dynamic values");
}

TEST(DynamicExchange, RewritesEveryStreamIdentically) {
  const std::vector<std::string> names = case_names();
  ASSERT_FALSE(names.empty());
  for (const std::string& name : names) for_each_setting(name, rewrite);
}

}  // namespace
}  // namespace exchange
