// The JDK's functions of numbers.

#include <algorithm>
#include <array>
#include <bit>

#include "interp/models/model.hpp"

namespace kryopp::detail::interp {
namespace {

template <class T>
T bits_in(const Call& call, std::size_t index = 0) {
  return static_cast<T>(call.integer(index));
}
Action give_bits(std::unsigned_integral auto bits) {
  return give_integer(static_cast<std::make_signed_t<decltype(bits)>>(bits));
}

constexpr auto number_rows = std::to_array<ModelRow>({
    {"java.lang.Math", "max(II) max(JJ)",
     [](const Call& call) { return give_integer(std::max(call.integer(0), call.integer(1))); }},
    {"java.lang.Math", "min(II) min(JJ)",
     [](const Call& call) { return give_integer(std::min(call.integer(0), call.integer(1))); }},
    {"java.lang.Math", "abs(I)",
     [](const Call& call) {
       const auto bits = bits_in<std::uint32_t>(call);
       return give_bits(call.integer(0) < 0 ? 0 - bits : bits);
     }},
    {"java.lang.Math", "toIntExact",
     [](const Call& call) {
       return std::in_range<std::int32_t>(call.integer(0))
                  ? give_integer(call.integer(0))
                  : call.machine().raise_new("java.lang.ArithmeticException");
     }},
    {"java.lang.Integer", "rotateLeft",
     [](const Call& call) {
       return give_bits(
           std::rotl(bits_in<std::uint32_t>(call), static_cast<int>(bits_in<std::uint32_t>(call, 1) % 32)));
     }},
    {"java.lang.Integer", "highestOneBit",
     [](const Call& call) { return give_bits(std::bit_floor(bits_in<std::uint32_t>(call))); }},
    {"java.lang.Integer", "numberOfLeadingZeros",
     [](const Call& call) { return give_integer(std::countl_zero(bits_in<std::uint32_t>(call))); }},
    {"java.lang.Integer", "bitCount",
     [](const Call& call) { return give_integer(std::popcount(bits_in<std::uint32_t>(call))); }},
    {"java.lang.Long", "bitCount",
     [](const Call& call) { return give_integer(std::popcount(bits_in<std::uint64_t>(call))); }},
    {"java.lang.Integer", "hashCode()", [](const Call& call) { return give_integer(call.integer(0)); }},
    {"java.lang.Byte", "toUnsignedInt toUnsignedLong",
     [](const Call& call) { return give_integer(bits_in<std::uint8_t>(call)); }},
    {"java.lang.Short", "toUnsignedInt toUnsignedLong",
     [](const Call& call) { return give_integer(bits_in<std::uint16_t>(call)); }},
    {"java.lang.Integer", "toUnsignedLong",
     [](const Call& call) { return give_integer(bits_in<std::uint32_t>(call)); }},
    {"java.lang.Double", "longBitsToDouble", [](const Call& call) { return give_integer(call.integer(0)); }},
    {"java.lang.Float", "intBitsToFloat",
     [](const Call& call) {
       return give(Word::of_real(double{std::bit_cast<float>(bits_in<std::uint32_t>(call))}));
     }},
});

}  // namespace

std::span<const ModelRow> number_models() { return number_rows; }

}  // namespace kryopp::detail::interp
