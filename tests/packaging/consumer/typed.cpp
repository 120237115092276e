#include <kryopp/kryopp.hpp>

int main() {
  const kryopp::Setup setup = kryopp::spark("4.1").build();
  const std::pair<std::string, int> written{"key", 1};
  kryopp::Writer writer(setup);
  writer.write(written);
  std::pair<std::string, int> read;
  return kryopp::Reader(setup, writer.bytes()).read(read) && read == written ? 0 : 1;
}
