#include "interp/arithmetic.hpp"

#include <cmath>
#include <limits>

#include "classfile/opcodes.hpp"

namespace kryopp::detail::interp {
namespace {

using namespace opcode;

// Opcodes come in runs, in this order.
enum Type : std::uint8_t { of_int, of_long, of_float, of_double };

Word integer_word(std::uint64_t bits, bool is_long) {
  return Word::of_integer(is_long ? static_cast<std::int64_t>(bits) : static_cast<std::int32_t>(bits));
}

// A double has over twice a float's digits, so rounding twice gives the float's own result.
Word real_word(double number, bool is_double) {
  return Word::of_real(is_double ? number : double{static_cast<float>(number)});
}

std::optional<Word> integer_result(int operation, bool is_long, std::int64_t left, std::int64_t right) {
  const auto a = static_cast<std::uint64_t>(left);
  const auto b = static_cast<std::uint64_t>(right);
  switch (operation) {
    case 0: return integer_word(a + b, is_long);
    case 1: return integer_word(a - b, is_long);
    case 2: return integer_word(a * b, is_long);
    case 5: return integer_word(0 - a, is_long);
    default: break;
  }
  if (right == 0) return std::nullopt;
  if (right == -1) return integer_word(operation == 3 ? 0 - a : 0, is_long);
  return Word::of_integer(operation == 3 ? left / right : left % right);
}

double real_result(int operation, double left, double right) {
  switch (operation) {
    case 0: return left + right;
    case 1: return left - right;
    case 2: return left * right;
    case 3: return left / right;
    case 4: return std::fmod(left, right);
    default: return -left;
  }
}

Word bit_result(int operation, bool is_long, std::int64_t left, std::int64_t right) {
  const auto a = static_cast<std::uint64_t>(left);
  const auto b = static_cast<std::uint64_t>(right);
  const std::uint64_t distance = b & (is_long ? 63 : 31);
  switch (operation) {
    case 0: return integer_word(a << distance, is_long);
    case 1: return Word::of_integer(left >> distance);
    case 2: return integer_word((is_long ? a : a & UINT32_MAX) >> distance, is_long);
    case 3: return integer_word(a & b, is_long);
    case 4: return integer_word(a | b, is_long);
    default: return integer_word(a ^ b, is_long);
  }
}

template <class Integer>
Word saturated(double number) {
  using Range = std::numeric_limits<Integer>;
  if (std::isnan(number)) return {};
  if (number >= static_cast<double>(Range::max())) return Word::of_integer(Range::max());
  return Word::of_integer(number <= static_cast<double>(Range::min()) ? Range::min()
                                                                      : static_cast<Integer>(number));
}

Word conversion(int offset, Word value) {
  const int from = offset / 3;
  const int to = offset % 3 + (offset % 3 >= from ? 1 : 0);
  if (from >= of_float) {
    if (to >= of_float) return real_word(value.real(), to == of_double);
    return to == of_long ? saturated<std::int64_t>(value.real()) : saturated<std::int32_t>(value.real());
  }
  if (to <= of_long) return integer_word(static_cast<std::uint64_t>(value.bits), to == of_long);
  return Word::of_real(to == of_double ? static_cast<double>(value.bits)
                                       : double{static_cast<float>(value.bits)});
}

Word order_of(auto left, auto right) { return Word::of_integer(left < right ? -1 : left > right ? 1 : 0); }

}  // namespace

std::optional<Word> calculate(std::uint8_t op, Word left, Word right) {
  if (op < ishl) {
    const int type = (op - iadd) % 4;
    const int operation = (op - iadd) / 4;
    if (type <= of_long) return integer_result(operation, type == of_long, left.bits, right.bits);
    return real_word(real_result(operation, left.real(), right.real()), type == of_double);
  }
  if (op <= lxor) return bit_result((op - ishl) / 2, (op - ishl) % 2 == 1, left.bits, right.bits);
  if (op < i2b) return conversion(op - i2l, left);
  if (op == i2b) return Word::of_integer(static_cast<std::int8_t>(left.bits));
  if (op == i2c) return Word::of_integer(static_cast<std::uint16_t>(left.bits));
  if (op == i2s) return Word::of_integer(static_cast<std::int16_t>(left.bits));
  if (op == lcmp) return order_of(left.bits, right.bits);
  if (std::isnan(left.real()) || std::isnan(right.real()))
    return Word::of_integer(op == fcmpl || op == dcmpl ? -1 : 1);
  return order_of(left.real(), right.real());
}

}  // namespace kryopp::detail::interp
