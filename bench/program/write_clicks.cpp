// Writes registered clicks to standard output, as Spark would, for scripts/bench-program.
// usage: kryopp-write-clicks COUNT
#include <iostream>

#include "descriptions.hpp"

int main(int argc, char** argv) {
  try {
    const std::int64_t count = argc == 2 ? std::stoll(argv[1]) : 0;
    kryopp::StreamSink sink(std::cout);
    kryopp::Writer writer(kryopp::spark("4.1").add<bench::Click>().build(), sink);
    for (std::int64_t i = 1; i <= count; ++i) writer.write(bench::click_number(i));
    writer.flush();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "kryopp-write-clicks: " << error.what() << '\n';
    return 1;
  }
}
