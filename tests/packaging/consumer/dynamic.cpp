#include <kryopp/kryopp.hpp>

int main(int count, char** arguments) {
  if (count != 2) return 2;
  const kryopp::Setup setup =
      kryopp::kryo4().classes(kryopp::classpath(arguments[1])).add("com.example.shop.Point").build();
  kryopp::Record record;
  kryopp::ValueReader(setup, kryopp::bytes_of("\x0c\x01\x02\x04")).read(record);
  return kryopp::to_json(record.value()) == R"({"@class":"com.example.shop.Point","x":1,"y":2})" ? 0 : 1;
}
