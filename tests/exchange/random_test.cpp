// The case of kryopp.exchange.RandomCases, which draws the same numbers.

#include <array>

#include "checks.hpp"
#include "model.hpp"

namespace exchange {
namespace {

struct Mixed {
  std::int32_t medium = 0;
  std::int64_t large = 0;
  std::string text;
  std::vector<std::int64_t> longs;
  std::vector<Color> colors;
  std::vector<Mixed> children;
  bool operator==(const Mixed&) const = default;
};

constexpr auto kryopp_describe(Tag<Mixed>) {
  return kryopp::object("kryopp.exchange.Model$Mixed", field<"medium", &Mixed::medium>,
                        field<"large", &Mixed::large>, field<"text", &Mixed::text>,
                        field<"longs", &Mixed::longs, jvm::Array<>>,
                        field<"colors", &Mixed::colors, jvm::ArrayList<>>,
                        field<"children", &Mixed::children, jvm::ArrayList<>>);
}

class RandomRecords {
 public:
  Mixed mixed(std::size_t depth) {
    constexpr std::array colors{Color::red, Color::green, Color::blue};
    Mixed made{static_cast<std::int32_t>(number()), number(), text(), {}, {}, {}};
    for (std::size_t left = below(12); left != 0; --left) made.longs.push_back(number());
    for (std::size_t left = below(5); left != 0; --left) made.colors.push_back(colors[below(3)]);
    for (std::size_t left = below(depth); left != 0; --left) made.children.push_back(mixed(depth - 1));
    return made;
  }

 private:
  std::uint64_t next() { return state_ = state_ * 6364136223846793005U + 1442695040888963407U; }
  std::size_t below(std::size_t bound) { return (next() >> 33) % bound; }

  std::int64_t number() {
    const std::size_t shift = below(64);
    return static_cast<std::int64_t>(next()) >> shift;
  }

  std::string text() {
    constexpr std::array letters{"a", "Z", "7", "é", "中", "😀"};
    const std::size_t alphabet = 1 + below(letters.size());
    std::string made;
    for (std::size_t left = below(80); left != 0; --left) made += letters[below(alphabet)];
    return made;
  }

  std::uint64_t state_ = 2024;
};

TEST(RandomExchange, SeededRecords) {
  std::vector<Mixed> records(60);
  RandomRecords random;
  for (Mixed& record : records) record = random.mixed(3);
  expect_same_bytes("random", records);
}

}  // namespace
}  // namespace exchange
