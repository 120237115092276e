#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <kryopp/detail/wire/numbers.hpp>

#include "wire/message.hpp"

namespace kryopp::detail {

/// Gives the numbers of a Roaring bitmap's portable format, which `walk_roaring` has checked before.
class PortableRoaring {
 public:
  explicit PortableRoaring(std::string_view bytes) : at_(bytes.data()) {}

  template <class T>
  T operator()(T /*zero*/) {
    at_ += sizeof(T);
    return load<T>(at_ - sizeof(T));
  }

 private:
  const char* at_;
};

/// Roaring reverses each number for a big-endian `DataOutput`, so `UnsafeOutput` leaves it big-endian.
template <class T>
T reversed(T number) {
  return in_byte_order(number, false);
}

/// The Roaring format specification, for 32-bit numbers. `next(T{})` gives the next unsigned T of the
/// format, and `found(first, count)` gets each run of members in order.
template <class Next, class Found>
void walk_roaring(Next&& next, Found&& found) {
  constexpr std::uint32_t cookie_without_runs = 12346;
  constexpr std::uint32_t cookie_with_runs = 12347;
  constexpr std::uint32_t container_size = 1 << 16;
  constexpr std::uint32_t largest_array = 4096;
  constexpr std::uint32_t fewest_with_offsets = 4;
  const auto require = [](bool condition, const char* problem) {
    if (!condition) throw Error(ErrorKind::damaged, concat("a RoaringBitmap ", problem), check_the_setup);
  };
  const auto next_short = [&next] { return std::uint32_t{next(std::uint16_t{})}; };

  const std::uint32_t cookie = next(std::uint32_t{});
  const bool has_runs = cookie % container_size == cookie_with_runs;
  require(has_runs || cookie == cookie_without_runs, "does not start with its cookie");
  const std::uint32_t count = has_runs ? cookie / container_size + 1 : next(std::uint32_t{});
  require(count <= container_size, "has too many containers");
  std::vector<std::uint8_t> run_flags;
  while (has_runs && run_flags.size() * 8 < count) run_flags.push_back(next(std::uint8_t{}));

  struct Container {
    std::uint32_t base;
    std::uint32_t members;
  };
  std::vector<Container> containers;
  while (containers.size() < count) containers.push_back({next_short() * container_size, next_short() + 1});
  if (!has_runs || count >= fewest_with_offsets) {
    for (std::uint32_t i = 0; i < count; ++i) next(std::uint32_t{});
  }

  for (std::uint32_t i = 0; i < count; ++i) {
    const auto [base, members] = containers[i];
    if (has_runs && (run_flags[i / 8] >> (i % 8) & 1) != 0) {
      for (std::uint32_t runs = next_short(); runs > 0; --runs) {
        const std::uint32_t first = next_short();
        const std::uint32_t length = next_short() + 1;
        require(first + length <= container_size, "has a run that leaves its container");
        found(base + first, length);
      }
    } else if (members <= largest_array) {
      for (std::uint32_t member = 0; member < members; ++member) found(base + next_short(), 1);
    } else {
      for (std::uint32_t bit = 0; bit < container_size; bit += 64) {
        for (std::uint64_t word = next(std::uint64_t{}); word != 0; word &= word - 1) {
          found(base + bit + static_cast<std::uint32_t>(std::countr_zero(word)), 1);
        }
      }
    }
  }
}

}  // namespace kryopp::detail
