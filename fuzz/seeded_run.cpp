// Stands in for libFuzzer under any compiler: runs a target on its seeds, and on the same `--runs=N` blind
// changes of them each time.

#include <algorithm>
#include <cstdio>
#include <random>

#include "support.hpp"
#include "target.hpp"

namespace kryopp::fuzz {
namespace {

void mutate(std::string& input, const std::string& other, std::mt19937& random) {
  const std::size_t place = random() % (input.size() + 1);
  // Small numbers are marks, lengths and class ids, and so lead deeper than arbitrary bytes do.
  const auto byte = static_cast<char>(random() % 2 == 0 ? random() % 12 : random());
  const std::size_t length = 1 + random() % 16;
  switch (random() % 8) {
    case 0: input.insert(place, 1, byte); break;
    case 1: input.replace(place, 4, 4, '\xff'); break;
    case 2: input.erase(place, length); break;
    case 3: input.insert(place, other, random() % (other.size() + 1), length); break;
    default: input.replace(place, 1, 1, byte);
  }
}

bool accepts_copy(const Target& target, const std::string& input) {
  // Of the exact size, so that AddressSanitizer sees a read past its end.
  return accepts(target, std::vector<std::uint8_t>(input.begin(), input.end()));
}

int run_seeded(std::span<char*> arguments) {
  const Target& target = chosen_target(arguments);
  const Seeds seeds = seeds_of(target, arguments);
  const auto sound =
      std::ranges::count_if(seeds, [&](const auto& seed) { return accepts_copy(target, seed); });
  const int runs = std::stoi('0' + std::string(option(arguments, "--runs=")));
  std::mt19937 random;
  int accepted = 0;
  for (int run = 0; run < runs; ++run) {
    std::string input = seeds.at(random() % seeds.size());
    for (int change = 0; change <= run % 3; ++change) mutate(input, seeds[random() % seeds.size()], random);
    accepted += accepts_copy(target, input) ? 1 : 0;
  }
  std::printf("Accepted %td of %zu seeds, and %d of %d changed ones.\n", sound, seeds.size(), accepted, runs);
  // A target that refuses everything tests nothing.
  return sound > std::ssize(seeds) / 2 ? 0 : 1;
}

}  // namespace
}  // namespace kryopp::fuzz

int main(int count, char** values) {  // NOLINT(bugprone-exception-escape): one that escapes is a finding.
  return kryopp::fuzz::run_seeded({values, static_cast<std::size_t>(count)});
}
