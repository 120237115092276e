// libFuzzer's entry points. It passes over arguments that begin with two dashes, so those are ours.

#include "support.hpp"
#include "target.hpp"

namespace {
const kryopp::fuzz::Target* fuzzed = nullptr;
}

extern "C" int LLVMFuzzerInitialize(int* count, char*** values) {
  using namespace kryopp::fuzz;
  const std::span arguments(*values, static_cast<std::size_t>(*count));
  fuzzed = &chosen_target(arguments);
  if (const std::filesystem::path corpus = option(arguments, "--seeds-to="); !corpus.empty()) {
    create_directories(corpus);
    int number = 0;
    for (const std::string& seed : seeds_of(*fuzzed, arguments))
      write_file(corpus / ("seed-" + std::to_string(++number)), kryopp::bytes_of(seed));
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  accepts(*fuzzed, {data, size});
  return 0;
}
