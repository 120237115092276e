#include <bit>

#include "wire/number_loops.hpp"
#include "wire/unicode.hpp"

namespace kryopp::detail {
namespace portable {
namespace {

std::size_t ascii_prefix(std::string_view text) {
  const auto word = [&](std::size_t at) { return load<std::uint64_t>(text.data() + at); };
  std::size_t done = 0;
  while (done + 32 <= text.size() &&
         ((word(done) | word(done + 8) | word(done + 16) | word(done + 24)) & high_bits) == 0) {
    done += 32;
  }
  for (; done + 8 <= text.size(); done += 8) {
    const std::uint64_t marks = word(done) & high_bits;
    if (marks != 0) return done + (static_cast<std::size_t>(std::countr_zero(marks)) >> 3);
  }
  while (done < text.size() && static_cast<std::uint8_t>(text[done]) < 0x80) ++done;
  return done;
}

TextSize plain_prefix(std::string_view text, std::size_t most_units) {
  TextSize size;
  for (; size.units < most_units && size.bytes < text.size(); ++size.units) {
    const CodePoint point = decode(text.substr(size.bytes));
    if (point.size == 0 || point.size == 4 || is_surrogate(point.value)) break;
    size.bytes += point.size;
  }
  return size;
}

void copy_numbers(void* to, const void* from, std::size_t count, NumberCopy how) {
  copy_any_numbers(to, from, count, how);
}

std::uint8_t* put_varints(std::uint8_t* at, const void* values, std::size_t count, std::size_t width) {
  const auto* bytes = static_cast<const std::uint8_t*>(values);
  return width == 4 ? put_each_varint<std::uint32_t>(at, bytes, count)
                    : put_each_varint<std::uint64_t>(at, bytes, count);
}

}  // namespace
}  // namespace portable

constinit const Kernels portable_kernels{
    portable::ascii_prefix, portable::plain_prefix, portable::copy_numbers, portable::put_varints,
    take_by_width<take_each_varint<std::uint32_t>, take_each_varint<std::uint64_t>>};

#if !defined(__x86_64__) && !defined(__aarch64__)
const Kernels* simd_kernels() { return nullptr; }
#endif

}  // namespace kryopp::detail
