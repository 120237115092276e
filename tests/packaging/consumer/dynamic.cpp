#include <fstream>
#include <sstream>

#include <kryopp/kryopp.hpp>

int main(int count, char** arguments) {
  if (count != 2) return 2;
  const std::string sample = arguments[1];
  std::ostringstream file;
  file << std::ifstream(sample + "/orders.bin", std::ios::binary).rdbuf();
  const kryopp::Bytes from_spark = kryopp::bytes_of(file.view());
  kryopp::SetupBuilder job = kryopp::spark("4.1", kryopp::SparkSettings().load(sample + "/spark.conf"));
  const kryopp::Setup setup = job.classes(kryopp::classpath(sample + "/orders.jar")).build();
  kryopp::ValueReader reader(kryopp::parse_setup(kryopp::format_setup(setup)).build(), from_spark);
  kryopp::ValueWriter writer(setup);
  for (kryopp::Record record; reader.read(record);) writer.write(record);
  return !from_spark.empty() && std::ranges::equal(writer.bytes(), from_spark) ? 0 : 1;
}
